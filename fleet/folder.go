package fleet

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/kube/yamlread"
)

// folder is the files that WriteYAML is to write. Each starts with a line that names the fleet and the file, and
// only a file with its own such line counts as written by it. So a copy, or another fleet's file, is the user's.
type folder struct {
	dir, fleet string
	// files holds the texts by their paths, with slashes.
	files map[string]string
}

func (f *folder) mark(name string) string {
	return fmt.Sprintf("# fleetcdk writes %s for the fleet %s. Change the program, and not this file.", name, f.fleet)
}

func (f *folder) add(name, text string) { put(&f.files, name, f.mark(name)+"\n"+text) }

func (f *folder) at(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

// own gives the text of a file that is the fleet's, and "" for any other. A link is never one.
func (f *folder) own(name string) (string, error) {
	info, err := os.Lstat(f.at(name))
	if err != nil || !info.Mode().IsRegular() {
		return "", err
	}
	data, err := os.ReadFile(f.at(name))
	if err != nil {
		return "", err
	}
	text, _ := yamlread.Text(name, data) // What is not text has no mark.
	if first, _, _ := strings.Cut(string(text), "\n"); strings.TrimSpace(first) != f.mark(name) {
		return "", nil
	}
	return string(data), nil
}

func (f *folder) write() error {
	var changed []string
	var failures []error
	for _, name := range slices.Sorted(maps.Keys(f.files)) {
		switch text, err := f.own(name); {
		case errors.Is(err, fs.ErrNotExist), text != "" && text != f.files[name]:
			changed = append(changed, name)
		case err != nil:
			failures = append(failures, err)
		case text == "":
			failures = append(failures, fmt.Errorf("%s was not written for the fleet %s; move it away, or choose another folder", f.at(name), f.fleet))
		}
	}
	if err := errors.Join(failures...); err != nil {
		return err
	}
	for _, name := range changed {
		if err := f.replace(name); err != nil {
			return err
		}
	}
	return f.removeStale()
}

// replace never leaves half a file, of which Flux would prune the rest.
func (f *folder) replace(name string) error {
	if err := os.MkdirAll(filepath.Dir(f.at(name)), 0o755); err != nil {
		return err
	}
	partial, err := os.CreateTemp(filepath.Dir(f.at(name)), ".partial-*")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	_, err = partial.WriteString(f.files[name])
	if err := errors.Join(err, partial.Chmod(0o644), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), f.at(name))
}

func (f *folder) removeStale() error {
	entries, err := os.ReadDir(f.dir)
	for _, entry := range entries {
		removed := false
		for _, file := range []string{kustomizationFile, objectsFile} {
			if name := path.Join(entry.Name(), file); entry.IsDir() && f.files[name] == "" {
				if text, _ := f.own(name); text != "" {
					err, removed = errors.Join(err, os.Remove(f.at(name))), true
				}
			}
		}
		if removed {
			_ = os.Remove(f.at(entry.Name())) // It stays if it holds anything else.
		}
	}
	return err
}
