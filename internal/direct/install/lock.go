package install

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/sumdb/dirhash"

	"github.com/fleetcdk/fleetcdk/internal/direct"
)

// updateLock gives the stack's lock file an entry for each provider that lacks one. Otherwise the cdktf CLI
// would have Terraform ask every provider's registry for hashes, and ours has none. An init adds them anyway.
//
// Only our own entry is ever replaced: for a new version, and for hashes of another build, which Terraform would refuse.
func updateLock(stack, program string) error {
	file := filepath.Join(stack, ".terraform.lock.hcl")
	data, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	pinned, err := pinnedProviders(stack)
	if err != nil {
		return err
	}
	text := string(data)
	if own := entry(direct.Source); !strings.Contains(own.FindString(text), `"`+Version()+`"`) || !hasHashOf(own.FindString(text), program) {
		text = own.ReplaceAllString(text, "")
	}
	for _, source := range slices.Sorted(maps.Keys(pinned)) {
		if !entry(source).MatchString(text) {
			text += fmt.Sprintf("\nprovider %q {\n  version     = %q\n  constraints = %[2]q\n}\n", source, pinned[source])
		}
	}
	if text == string(data) {
		return nil
	}
	return os.WriteFile(file, []byte(text), 0o644)
}

// hashes holds the hash of each program by its real path, so that a fleet's stacks read it once.
var hashes sync.Map

// hasHashOf reports whether Terraform would accept the program under a lock file's entry.
func hasHashOf(entry, program string) bool {
	folder, err := filepath.EvalSymlinks(filepath.Dir(program))
	if !strings.Contains(entry, "hashes") || err != nil {
		return err == nil
	}
	hash, known := hashes.Load(folder)
	if !known {
		if hash, err = dirhash.HashDir(folder, "", dirhash.Hash1); err != nil {
			return false
		}
		hashes.Store(folder, hash)
	}
	return strings.Contains(entry, hash.(string))
}

// entry finds a provider's block, as Terraform writes it.
func entry(source string) *regexp.Regexp {
	return regexp.MustCompile(`(?im)(\r?\n)?^provider "` + regexp.QuoteMeta(source) + `" \{[^}]*\}(\r?\n)?`)
}

var exactVersion = regexp.MustCompile(`^=? *(\d+\.\d+\.\d+)$`)

// pinnedProviders gives, by their whole addresses, the providers of which the stack allows one version.
func pinnedProviders(stack string) (map[string]string, error) {
	pinned := map[string]string{direct.Source: Version()}
	data, err := os.ReadFile(filepath.Join(stack, "cdk.tf.json"))
	if errors.Is(err, fs.ErrNotExist) { // It is HCL, which the CLI does not deploy.
		return pinned, nil
	} else if err != nil {
		return nil, err
	}
	var config struct {
		Terraform struct {
			Providers map[string]struct{ Source, Version string } `json:"required_providers"`
		}
	}
	_ = json.Unmarshal(data, &config) // What an override has given another form gets no entry.
	for _, p := range config.Terraform.Providers {
		if version := exactVersion.FindStringSubmatch(p.Version); version != nil && p.Source != "" {
			parts := strings.Split(strings.ToLower(p.Source), "/")
			defaults := []string{"registry.terraform.io", "hashicorp"}[:max(0, 3-len(parts))]
			pinned[strings.Join(slices.Concat(defaults, parts), "/")] = version[1]
		}
	}
	return pinned, nil
}
