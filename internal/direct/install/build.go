// Package install builds the library's provider with the user's Go, and puts it where Terraform looks for it.
package install

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/fleetcdk/fleetcdk"
	"github.com/fleetcdk/fleetcdk/internal/direct"
)

// Version comes from the provider's source, because Terraform takes two programs of one version for the same.
// Versions have no order.
var Version = sync.OnceValue(func() string { return versionOf(fleetcdk.ProviderSource) })

func versionOf(source fs.FS) string {
	hash := sha256.New()
	_ = fs.WalkDir(source, ".", func(name string, _ fs.DirEntry, _ error) error { // Embedded files cannot fail.
		if data, err := fs.ReadFile(source, name); err == nil && !strings.HasSuffix(name, "_test.go") {
			fmt.Fprintln(hash, name, len(data))
			hash.Write(data)
		}
		return nil
	})
	sum := hash.Sum(nil)
	return fmt.Sprintf("1.%d.%d", binary.BigEndian.Uint32(sum)>>8, binary.BigEndian.Uint32(sum[4:])>>8)
}

// Platform is an operating system and an architecture, as Go names them.
type Platform struct{ OS, Arch string }

// Host is this machine's.
var Host = Platform{runtime.GOOS, runtime.GOARCH}

func (p Platform) String() string { return p.OS + "_" + p.Arch }

// program gives the provider's place in a folder that is laid out as a mirror.
func (p Platform) program(mirror string) string {
	name := "terraform-provider-" + direct.Name
	if p.OS == "windows" {
		name += ".exe"
	}
	return filepath.Join(mirror, filepath.FromSlash(direct.Source), Version(), p.String(), name)
}

// building lets one goroutine build, while the others wait for its result.
var building sync.Mutex

// cached gives the provider's path in the user's cache. If it has to build it, it says so first.
func cached(p Platform, progress io.Writer) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	program := p.program(filepath.Join(cache, "fleetcdk", "providers"))
	building.Lock()
	defer building.Unlock()
	if _, err := os.Stat(program); err == nil {
		return program, nil
	}
	fmt.Fprintf(progress, "fleetcdk: building its Terraform provider %s for %s. That is done once, and may take a few minutes.\n", Version(), p)
	if err := build(p, program); err != nil {
		return "", fmt.Errorf("building the provider: %w", err)
	}
	return program, nil
}

// build works in a module of its own, so that neither the user's go.mod nor their engine plays a part.
func build(p Platform, program string) error {
	// Another process may be building too, so the program gets its name only when it is whole.
	if err := os.MkdirAll(filepath.Dir(program), 0o755); err != nil {
		return err
	}
	dir, err := os.MkdirTemp(filepath.Dir(filepath.Dir(program)), ".build-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := os.CopyFS(dir, fleetcdk.ProviderSource); err != nil {
		return err
	}
	for _, args := range [][]string{
		{"mod", "edit", "-droprequire=github.com/hashicorp/terraform-cdk-go/cdktf", "-droprequire=github.com/aws/constructs-go/constructs/v10"},
		{"build", "-mod=readonly", "-buildvcs=false", "-ldflags=-s -w", "-o", "provider", "./cmd/terraform-provider-" + direct.Name},
	} {
		cmd := exec.Command("go", args...)
		cmd.Dir = dir
		cmd.Env = append(cmd.Environ(), "GOWORK=off", "CGO_ENABLED=0", "GOOS="+p.OS, "GOARCH="+p.Arch)
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("go %s: %w\n%s", args[0], err, out)
		}
	}
	return os.Rename(filepath.Join(dir, "provider"), program)
}
