package harness

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Module is the library's module path.
const Module = "github.com/fleetcdk/fleetcdk"

// Repository is a git repository outside the checkout that holds the working tree, as one commit on main.
type Repository struct {
	Dir
	// URL is its file:// address.
	URL string
}

// Publish makes a Repository.
func Publish(t testing.TB) Repository {
	t.Helper()
	r := Repository{Dir: Dir{Path: t.TempDir(), Env: []string{"GIT_CONFIG_GLOBAL=" + os.DevNull}}}
	r.URL = "file://" + r.Path
	files := Dir{Path: Root()}.Run(t, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	for name := range strings.SplitSeq(strings.TrimSuffix(files, "\x00"), "\x00") {
		switch data, err := os.ReadFile(filepath.Join(Root(), name)); {
		case err == nil:
			r.Write(t, name, string(data))
		case !errors.Is(err, fs.ErrNotExist): // git still lists a deleted file until that is staged.
			t.Fatal(err)
		}
	}
	r.Run(t, "git", "init", "--quiet", "--initial-branch=main")
	r.Run(t, "git", "add", ".")
	r.Run(t, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message=Publish")
	return r
}

// GoEnv is the environment in which Go takes the library from the repository, as the README tells users to set it up.
func (r Repository) GoEnv(t testing.TB) []string {
	t.Helper()
	return append(SeparateModules(t), "GOPRIVATE="+Module, "GONOPROXY="+Module+","+os.Getenv("GONOPROXY"),
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url."+r.URL+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+Module)
}

// SeparateModules is the environment of an empty module cache, which keeps made-up versions of the library out of the
// user's. It is filled from the proxies given, then from the user's cache, then as the user's own is.
func SeparateModules(t testing.TB, proxies ...string) []string {
	t.Helper()
	own := strings.Split(Dir{Path: Root()}.Run(t, "go", "env", "GOMODCACHE", "GOPROXY"), "\n")
	proxies = append(proxies, "file://"+own[0]+"/cache/download", own[1])
	// With -trimpath, the build cache serves every module cache alike.
	return []string{"GOMODCACHE=" + t.TempDir(), "GOPROXY=" + strings.Join(proxies, ","), "GOSUMDB=off", "GOFLAGS=-modcacherw -trimpath"}
}
