// Package jsii sends the runtime's messages to the engine: through the kernel to the JavaScript half, which
// this package holds, or straight to the Go engine.
//
// Programs need only [Exclusive]. The rest serves this library's own packages, and may change.
package jsii

import (
	"archive/tar"
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"sync"

	"github.com/aws/jsii-runtime-go/runtime"
	cdktf "github.com/hashicorp/terraform-cdk-go/cdktf/jsii"

	"github.com/fleetcdk/fleetcdk/internal/synth/seam"
)

//go:embed package.json .jsii *.js
var files embed.FS

// tarball is the assembly as npm would pack it.
var tarball = sync.OnceValue(func() []byte {
	var out bytes.Buffer
	archive := tar.NewWriter(&out)
	entries, err := fs.ReadDir(files, ".")
	must(err)
	for _, entry := range entries {
		data, err := files.ReadFile(entry.Name())
		must(err)
		must(archive.WriteHeader(&tar.Header{Name: "package/" + entry.Name(), Mode: 0o644, Size: int64(len(data))}))
		_, err = archive.Write(data)
		must(err)
	}
	must(archive.Close())
	return out.Bytes()
})

// Load gives the running kernel the assembly, unless it has it. The caller must be inside Exclusive.
func Load() {
	if seam.Engine != nil {
		return
	}
	cdktf.Initialize()
	runtime.Load("fleetcdk", "0.0.0", tarball())
}

// The program's first call to cdktf is what fails without Node, and that comes before any call to this library.
func init() {
	if seam.Engine != nil || os.Getenv("JSII_NODE") != "" || os.Getenv("JSII_RUNTIME") != "" {
		return
	}
	if _, err := exec.LookPath("node"); err != nil {
		fmt.Fprintln(os.Stderr, "fleetcdk: Node.js is missing. cdktf runs on it: install Node.js 22 or later and put `node` on PATH, or set JSII_NODE to its path.")
	}
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
