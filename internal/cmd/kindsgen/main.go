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
	"slices"
	"strings"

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
			err = write(".", "manifest", kinds.Untyped())
		case "provider":
			err = write(".", "provider", ownProvider())
		case "flowschema":
			err = flowControl()
		case "everyday":
			err = everyday()
		case "hive":
			err = hive()
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "kindsgen:", err)
		os.Exit(1)
	}
}

func write(dir, name string, units ...*schema.Unit) error {
	files, err := generate.Package(dir, name, units...)
	if err != nil {
		return err
	}
	return files.Write()
}

// builtIn reads kinds from the pinned API server, by the names that each of its documents is to have.
func builtIn(documents map[string][]string) (units []*schema.Unit, err error) {
	cluster, err := testcluster.Start()
	if err != nil {
		return nil, fmt.Errorf("%w (run go generate through scripts/with-tools)", err)
	}
	defer cluster.Stop()
	for document, names := range documents {
		response, err := cluster.Do(http.MethodGet, "/openapi/v3/"+document, nil, nil)
		if err != nil {
			return nil, err
		}
		read, err := openapi.ReadDocument(response.Body)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			i := slices.IndexFunc(read, func(k *openapi.Kind) bool { return k.Kind == name })
			if i < 0 {
				return nil, fmt.Errorf("the server has no %s in %s", name, document)
			}
			unit, err := kinds.Unit(read[i], name, false)
			if err != nil {
				return nil, err
			}
			units = append(units, unit)
		}
	}
	return units, nil
}

func flowControl() error {
	units, err := builtIn(map[string][]string{"apis/flowcontrol.apiserver.k8s.io/v1": {"FlowSchema", "PriorityLevelConfiguration"}})
	if err != nil {
		return err
	}
	return write(".", "flowschema", units...)
}

func everyday() error {
	units, err := builtIn(map[string][]string{
		"api/v1":                            {"LimitRange", "Namespace", "ResourceQuota", "ServiceAccount"},
		"apis/rbac.authorization.k8s.io/v1": {"Role", "RoleBinding"},
		"apis/networking.k8s.io/v1":         {"NetworkPolicy"},
	})
	for _, unit := range units {
		name := strings.ToLower(unit.Resources[0].GoName)
		err = errors.Join(err, write(name, name, unit))
	}
	return err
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
