// Command kindsgen writes the generated files of one of this library's Kubernetes packages into the current
// folder. Its argument is manifest, provider, flowschema, everyday or hive.
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"

	"github.com/fleetcdk/fleetcdk/internal/codegen/generate"
	"github.com/fleetcdk/fleetcdk/internal/codegen/kinds"
	"github.com/fleetcdk/fleetcdk/internal/codegen/openapi"
	"github.com/fleetcdk/fleetcdk/internal/testing/testcluster"
	"github.com/fleetcdk/fleetcdk/schema"
)

func main() {
	err := errors.New("usage: kindsgen manifest|provider|flowschema|everyday|hive")
	if len(os.Args) == 2 {
		switch os.Args[1] {
		case "manifest":
			err = write("manifest", kinds.Untyped())
		case "provider":
			err = write("provider", ownProvider())
		case "flowschema":
			err = flowControl()
		case "hive":
			err = hive()
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "kindsgen:", err)
		os.Exit(1)
	}
}

func write(name string, units ...*schema.Unit) error {
	files, err := generate.Package(".", name, units...)
	if err != nil {
		return err
	}
	return files.Write()
}

// flowControl reads its schema from the pinned API server.
func flowControl() error {
	cluster, err := testcluster.Start()
	if err != nil {
		return fmt.Errorf("%w (run go generate through scripts/with-tools)", err)
	}
	defer cluster.Stop()
	response, err := cluster.Do(http.MethodGet, "/openapi/v3/apis/flowcontrol.apiserver.k8s.io/v1", nil, nil)
	if err != nil {
		return err
	}
	read, err := openapi.ReadDocument(response.Body)
	if err != nil {
		return err
	}
	units := make([]*schema.Unit, len(read))
	for i, k := range read {
		if units[i], err = kinds.Unit(k, k.Kind, false); err != nil {
			return err
		}
	}
	return write("flowschema", units...)
}

// hive runs the command that users run on CRDs of their own.
func hive() error {
	dir := os.Getenv("HIVE_CRDS")
	if dir == "" {
		dir = "../../shared/hive/crds"
	}
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		fmt.Fprintf(os.Stderr, "kindsgen: not regenerating hive/: there is no folder %s; set HIVE_CRDS to one that holds Hive's CRDs\n", dir)
		return nil
	}
	cmd := exec.Command("go", "run", "../cmd/fleetcdk", "generate", "--crd", dir)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}
