// Command terraform-provider-fleetcdk is the library's Terraform provider. Terraform starts it.
// A synth builds it, and so does `fleetcdk provider install`.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/direct/plugin"
)

func main() {
	if err := providerserver.Serve(context.Background(), plugin.New, providerserver.ServeOpts{Address: direct.Source}); err != nil {
		log.Fatal(err)
	}
}
