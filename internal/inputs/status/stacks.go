// Package status plans the stacks of a synthesized app with Terraform, and says how each stands against what is deployed.
package status

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Stack is one of an app's stacks.
type Stack struct {
	Name, Dir string
	// Wave is 0 for a stack that depends on none, and otherwise one more than the last of those that it does.
	Wave int
}

// Stacks reads a synth's manifest, and gives its stacks in the order of their waves and then of their names.
func Stacks(outdir string) ([]Stack, error) {
	file := filepath.Join(outdir, "manifest.json")
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no %s; run `cdktf synth` first, or give the folder that it writes", file)
	} else if err != nil {
		return nil, err
	}
	var manifest struct {
		Stacks map[string]struct {
			ConstructPath, WorkingDirectory string
			Dependencies                    []string
		}
	}
	if err := json.Unmarshal(data, &manifest); err != nil {
		return nil, fmt.Errorf("%s is not a manifest of cdktf's: %w", file, err)
	}
	if len(manifest.Stacks) == 0 {
		return nil, fmt.Errorf("%s lists no stack", file)
	}
	// A dependency is a construct's path, which for a stack below the App itself is its name.
	names, byPath := slices.Sorted(maps.Keys(manifest.Stacks)), map[string]string{}
	for _, name := range names {
		byPath[name] = name
	}
	for _, name := range names {
		byPath[manifest.Stacks[name].ConstructPath] = name
	}

	const begun = -1
	waves := map[string]int{}
	var place func(name string) (int, error)
	place = func(name string) (wave int, _ error) {
		if wave, seen := waves[name]; seen && wave == begun {
			return 0, fmt.Errorf("%s: the stack %q depends on itself", file, name)
		} else if seen {
			return wave, nil
		}
		waves[name] = begun
		for _, path := range manifest.Stacks[name].Dependencies {
			if byPath[path] == "" {
				return 0, fmt.Errorf("%s: the stack %q depends on %q, which is not listed", file, name, path)
			}
			before, err := place(byPath[path])
			if err != nil {
				return 0, err
			}
			wave = max(wave, before+1)
		}
		waves[name] = wave
		return wave, nil
	}
	stacks := make([]Stack, len(names))
	for i, name := range names {
		dir := filepath.FromSlash(manifest.Stacks[name].WorkingDirectory)
		if !filepath.IsLocal(dir) {
			return nil, fmt.Errorf("%s: the stack %q has no folder below %s", file, name, outdir)
		}
		stacks[i] = Stack{Name: name, Dir: filepath.Join(outdir, dir)}
		if stacks[i].Wave, err = place(name); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(stacks, func(a, b Stack) int { return a.Wave - b.Wave })
	return stacks, nil
}
