// Command terraform-provider-fleetcdk is the library's Terraform provider. Terraform starts it.
// A synth builds it, and so does `fleetcdk provider install`.
package main

import (
	"log"

	"github.com/fleetcdk/fleetcdk/internal/direct/plugin"
)

func main() {
	if err := plugin.Serve(); err != nil {
		log.Fatal(err)
	}
}
