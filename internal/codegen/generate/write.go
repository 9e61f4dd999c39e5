package generate

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/codegen/emit"
)

// Write saves the files. It replaces only files that it wrote before, and changes nothing when it fails.
func (files Files) Write() error {
	var batch Batch
	defer batch.Discard()
	if err := batch.Add(files); err != nil {
		return err
	}
	return batch.Commit()
}

// Batch holds files on disk, under other names, until all of them are ready. The zero Batch is empty.
type Batch struct {
	// staged holds each file's temporary path, or "" for one that is up to date.
	staged map[string]string
	// made holds the folders that did not exist, outermost first.
	made []string
}

// Add stages the files that differ from what is there.
func (b *Batch) Add(files Files) error {
	if b.staged == nil {
		b.staged = map[string]string{}
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		old, err := os.ReadFile(path)
		_, added := b.staged[path]
		switch {
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			return err
		case added:
			return fmt.Errorf("two constructs would be written to %s; give one another name", path)
		case bytes.Equal(old, files[path]):
			b.staged[path] = ""
			continue
		case err == nil && !generated(old):
			return fmt.Errorf("%s is in the way, and fleetcdk did not write it; move it, or generate elsewhere", path)
		}
		if err := b.makeDir(filepath.Dir(path)); err != nil {
			return err
		}
		// Go ignores a file whose name starts with a dot, should one be left behind.
		b.staged[path] = filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+"."+rand.Text())
		if err := os.WriteFile(b.staged[path], files[path], 0o644); err != nil {
			return err
		}
	}
	return nil
}

var versioned = regexp.MustCompile(`^\{"version":\d+,"resources":\[`)

func generated(content []byte) bool {
	// The first models named no version.
	starts := []string{strings.TrimSpace(emit.Header), `{"resources":[`}
	return versioned.Match(content) || slices.ContainsFunc(starts, func(start string) bool { return bytes.HasPrefix(content, []byte(start)) })
}

func (b *Batch) makeDir(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := b.makeDir(filepath.Dir(dir)); err != nil {
		return err
	}
	b.made = append(b.made, dir)
	return os.Mkdir(dir, 0o755)
}

// Commit puts the staged files in place.
func (b *Batch) Commit() error {
	for path, staged := range b.staged {
		if staged == "" {
			continue
		}
		if err := os.Rename(staged, path); err != nil {
			return err
		}
	}
	*b = Batch{}
	return nil
}

// Discard removes what has been staged and not committed.
func (b *Batch) Discard() {
	for _, path := range slices.Backward(slices.AppendSeq(b.made, maps.Values(b.staged))) {
		_ = os.Remove(path) // The error that led here is the one to tell.
	}
	*b = Batch{}
}
