package install

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/mod/sumdb/dirhash"

	"github.com/fleetcdk/fleetcdk/internal/direct"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func put(t *testing.T, path, text string) {
	must(0, os.MkdirAll(filepath.Dir(path), 0o755))
	must(0, os.WriteFile(path, []byte(text), 0o755))
}

// withCached puts a file in the cache in the provider's place, and gives its path. The tests in e2e build the real one.
func withCached(t *testing.T) string {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	program := Host.program(filepath.Join(must(os.UserCacheDir()), "fleetcdk", "providers"))
	put(t, program, "program")
	return program
}

func TestVersionFollowsTheSourceAndNotItsTests(t *testing.T) {
	of := func(source, test string) string {
		return versionOf(fstest.MapFS{"a.go": {Data: []byte(source)}, "a_test.go": {Data: []byte(test)}})
	}
	if of("a", "a") != of("a", "b") || of("a", "a") == of("b", "a") || !exactVersion.MatchString(of("a", "a")) {
		t.Error(of("a", "a"), of("a", "b"), of("b", "a"))
	}
}

func TestLinkReplacesOnlyOurOwnEntryOfTheLockFile(t *testing.T) {
	hash := must(dirhash.HashDir(filepath.Dir(withCached(t)), "", dirhash.Hash1))
	locked := func(source, version, hash string) string {
		return "provider \"" + source + "\" {\n  version = \"" + version + "\"\n  hashes = [\n    \"" + hash + "\",\n  ]\n}\n"
	}
	other := locked("example.com/a/locked", "1.0.0", "h1:theirs")
	for name, c := range map[string]struct {
		ours  string
		stays bool
	}{
		"none": {}, "this build": {locked(direct.Source, Version(), hash), true},
		"another build": {ours: locked(direct.Source, Version(), "h1:old")}, "another version": {ours: locked(direct.Source, "1.0.0", "h1:old")},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			stack := t.TempDir()
			file, old := filepath.Join(stack, ".terraform.lock.hcl"), filepath.Join(stack, "terraform.d", "plugins", direct.Source, "1.0.0", "file")
			put(t, old, "")
			put(t, file, strings.ReplaceAll(c.ours+"\n"+other, "\n", newline))
			put(t, filepath.Join(stack, "cdk.tf.json"), `{"terraform": {"required_providers": {"locked": {"source": "example.com/a/locked", "version": "2.0.0"},
				"exact": {"source": "Example.com/a/exact", "version": "= 3.0.0"}, "loose": {"source": "example.com/a/loose", "version": "~> 3.0.0"}}}}`)
			must(0, Link(stack, io.Discard))
			text := string(must(os.ReadFile(file)))
			for part, count := range map[string]int{
				strings.ReplaceAll(other, "\n", newline): 1, "a/locked": 1, direct.Source: 1, `"example.com/a/exact"`: 1, "loose": 0, "h1:old": 0,
			} {
				if strings.Count(text, part) != count {
					t.Errorf("%s: want %q %d times in\n%s", name, part, count, text)
				}
			}
			if strings.Contains(text, hash) != c.stays || !strings.Contains(text, Version()) {
				t.Errorf("%s: our entry is wrong in\n%s", name, text)
			}
			if _, err := os.Stat(old); err == nil {
				t.Errorf("%s: the old version is still there", name)
			}
			if must(0, Link(stack, io.Discard)); string(must(os.ReadFile(file))) != text {
				t.Errorf("%s: a second synth changes the lock file", name)
			}
		}
	}
}

func TestCopyOverALinkLeavesTheCacheWhole(t *testing.T) {
	cached, stack := withCached(t), t.TempDir()
	must(0, Link(stack, io.Discard))
	copied := must(Copy(filepath.Join(stack, "terraform.d", "plugins"), Host, io.Discard))
	if os.SameFile(must(os.Stat(copied)), must(os.Stat(cached))) || string(must(os.ReadFile(copied))) != "program" {
		t.Error("it is no copy")
	}
}

func TestAFailedBuildSaysWhyAndCachesNothing(t *testing.T) {
	cache := filepath.Dir(filepath.Dir(withCached(t)))
	t.Setenv("PATH", t.TempDir())
	var progress strings.Builder
	_, err := Copy(t.TempDir(), Platform{"plan9", "arm"}, &progress)
	if err == nil || !strings.Contains(err.Error(), `"go"`) || !strings.Contains(progress.String(), "building") {
		t.Errorf("got %v after %q", err, &progress)
	}
	if files := must(filepath.Glob(filepath.Join(cache, "*", "*"))); len(files) != 1 {
		t.Errorf("the cache has %v", files)
	}
}
