// Command armgen writes the ARM constructs of the package that `go generate` runs it in.
// It holds their descriptions, which follow Azure's REST specs.
package main

import (
	"log"
	"os"

	"github.com/fleetcdk/fleetcdk/internal/codegen/generate"
	"github.com/fleetcdk/fleetcdk/schema"
)

var packages = map[string][]func() description{
	"extension":         {extension},
	"fluxconfiguration": {fluxConfiguration},
	"privatelink":       {privateLinkScope, privateEndpointConnection},
	"sourcecontrol":     {sourceControlConfiguration},
}

func main() {
	name := os.Getenv("GOPACKAGE")
	unit := &schema.Unit{}
	for _, describe := range packages[name] {
		unit.Resources = append(unit.Resources, describe().resources()...)
	}
	if len(unit.Resources) == 0 {
		log.Fatalf("package %q has no ARM constructs; run this through go generate", name)
	}
	files, err := generate.Package(".", name, unit)
	if err == nil {
		err = files.Write()
	}
	if err != nil {
		log.Fatal(err)
	}
}
