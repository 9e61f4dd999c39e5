package scaffold

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
)

// Module is the library's module path.
const Module = "github.com/fleetcdk/fleetcdk"

// Library says where a project takes the library from: a checkout, or a version.
type Library struct {
	// Checkout is an absolute path.
	Checkout string
	// Version is anything that `go get` takes after the "@".
	Version string
	// URL, if set, is the git repository that has the version.
	URL string
	// sum, if set, is the version's hash, as the running command was built from it.
	sum string
}

var gitURL = regexp.MustCompile(`^([a-z+]+://|[\w.-]+@[\w.-]+:)`)

// ParseLibrary reads a checkout's folder, or a git URL with an optional "#REVISION".
func ParseLibrary(source string) (Library, error) {
	if gitURL.MatchString(source) {
		url, revision, _ := strings.Cut(source, "#")
		return Library{URL: url, Version: cmp.Or(revision, "latest")}, nil
	}
	if !isCheckout(source) {
		return Library{}, fmt.Errorf("%s is neither a git URL nor a checkout of %s", source, Module)
	}
	dir, err := filepath.Abs(source)
	return Library{Checkout: dir}, err
}

func isCheckout(dir string) bool {
	mod, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	words := strings.Fields(string(mod))
	return len(words) > 1 && words[1] == Module
}

// BuiltFrom gives the library that the running command was built from.
func BuiltFrom() (Library, error) {
	// Only a module that Go downloaded has a sum. The version of any other may exist nowhere.
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path == Module && info.Main.Sum != "" {
		return Library{Version: info.Main.Version, sum: info.Main.Sum}, nil
	}
	_, file, _, _ := runtime.Caller(0)
	if dir := filepath.Join(file, "..", "..", "..", ".."); filepath.IsAbs(dir) && isCheckout(dir) {
		return Library{Checkout: dir}, nil
	}
	return Library{}, errors.New("this command does not know where its source is; give --library with a checkout or a git URL")
}

// resolve has Go write go.mod and go.sum for a program, in a folder of its own.
//
// The module has the command as a tool. That serves //go:generate, and it keeps in go.sum what
// the library's other packages need, so that the program can grow without `go mod tidy`.
func (l Library) resolve(ctx context.Context, module string, engine Engine, program []byte) (mod, sum []byte, err error) {
	dir, err := os.MkdirTemp("", "fleetcdk-init-")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(dir)
	err = os.WriteFile(filepath.Join(dir, "main.go"), program, 0o600)
	if l.sum != "" {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, "go.sum"), fmt.Appendln(nil, Module, l.Version, l.sum), 0o600))
	}
	if err != nil {
		return nil, nil, err
	}
	env, err := l.environment(ctx, dir)
	if err != nil {
		return nil, nil, err
	}
	run := func(args ...string) (string, error) { return runGo(ctx, dir, env, args...) }
	if _, err := run("mod", "init", "--", module); err != nil {
		return nil, nil, err
	}
	edits, err := l.require(engine, run)
	if err != nil {
		return nil, nil, err
	}
	if _, err := run(append([]string{"mod", "edit", "-tool=" + Module + "/cmd/fleetcdk"}, edits...)...); err != nil {
		return nil, nil, err
	}
	if _, err := run("mod", "tidy"); err != nil {
		if engine == Go && l.sum != "" {
			err = fmt.Errorf("%w\nThe Go engine comes from the library's repository. If Go cannot reach that, give --library with its URL or a checkout", err)
		}
		return nil, nil, err
	}
	if mod, err = os.ReadFile(filepath.Join(dir, "go.mod")); err != nil {
		return nil, nil, err
	}
	sum, err = os.ReadFile(filepath.Join(dir, "go.sum"))
	return mod, sum, err
}

// require gives the flags of `go mod edit` that name the library and its engine. On the Go engine they must
// be in go.mod before Go reads the library's own, or it would ask for cdktf's module.
func (l Library) require(engine Engine, run func(args ...string) (string, error)) ([]string, error) {
	if l.Checkout != "" {
		return append(engine.Replacements(l.Checkout, ""), "-require="+Module+"@v0.0.0", "-replace="+Module+"="+l.Checkout), nil
	}
	if engine == Jsii && l.sum != "" {
		return []string{"-require=" + Module + "@" + l.Version}, nil
	}
	if engine == Jsii {
		_, err := run("get", Module+"@"+l.Version)
		return nil, err
	}
	text, err := run("list", "-m", "-json", Module+"@"+l.Version)
	if err != nil {
		return nil, err
	}
	var found struct {
		Version string
		Origin  struct{ Hash string }
	}
	if err := json.Unmarshal([]byte(text), &found); err != nil {
		return nil, err
	}
	// A tag of the library's is none of the engine's modules, so those are named by the commit.
	revision := found.Origin.Hash
	if pseudo := pseudoVersion.FindStringSubmatch(found.Version); pseudo != nil {
		revision = pseudo[1]
	}
	if revision == "" {
		return nil, fmt.Errorf("the module proxy does not say which commit %s is, and the Go engine must be of the same; give --library with a git URL or a checkout", found.Version)
	}
	return append(engine.Replacements("", revision), "-require="+Module+"@"+found.Version), nil
}

var pseudoVersion = regexp.MustCompile(`[-.]\d{14}-([0-9a-f]{12})$`)

// environment adds to the user's settings what Go needs to find a library that no proxy or checksum database knows.
func (l Library) environment(ctx context.Context, dir string) ([]string, error) {
	var env, exempt []string
	switch {
	case l.URL != "":
		n, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT")) // Unset, it is 0.
		env = []string{fmt.Sprintf("GIT_CONFIG_COUNT=%d", n+1),
			fmt.Sprintf("GIT_CONFIG_KEY_%d=url.%s.insteadOf", n, l.URL), fmt.Sprintf("GIT_CONFIG_VALUE_%d=https://%s", n, Module)}
		exempt = []string{"GONOPROXY", "GONOSUMDB"}
	case l.sum != "":
		exempt = []string{"GONOSUMDB"}
	}
	for _, name := range exempt {
		patterns, err := runGo(ctx, dir, nil, "env", name)
		if err != nil {
			return nil, err
		}
		env = append(env, name+"="+strings.TrimPrefix(patterns+","+Module, ","))
	}
	return env, nil
}

func runGo(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(append(cmd.Environ(), "GOWORK=off"), env...)
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(bytes.TrimSpace(out)), nil
}
