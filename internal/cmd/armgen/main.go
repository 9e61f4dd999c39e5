// Command armgen writes the ARM or GKE Hub constructs of the package that `go generate` runs it in.
// It holds their descriptions, which follow Azure's REST specs and Google's discovery documents.
package main

import (
	"log"
	"os"

	"github.com/fleetcdk/fleetcdk/internal/codegen/generate"
	"github.com/fleetcdk/fleetcdk/schema"
)

// described is a construct with its lookup.
type described interface{ resources() []*schema.Resource }

var packages = map[string][]described{
	"extension":         {extension()},
	"fluxconfiguration": {fluxConfiguration()},
	"membership":        {hubMembership(), hubIamPolicy()},
	"privatelink":       {privateLinkScope(), privateEndpointConnection()},
	"sourcecontrol":     {sourceControlConfiguration()},
}

func main() {
	name := os.Getenv("GOPACKAGE")
	unit := &schema.Unit{}
	for _, d := range packages[name] {
		unit.Resources = append(unit.Resources, d.resources()...)
	}
	if len(unit.Resources) == 0 {
		log.Fatalf("package %q has no ARM or GKE Hub constructs; run this through go generate", name)
	}
	files, err := generate.Package(".", name, unit)
	if err == nil {
		err = files.Write()
	}
	if err != nil {
		log.Fatal(err)
	}
}
