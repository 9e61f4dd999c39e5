package plugin

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/fleetcdk/fleetcdk/internal/direct"
)

// Serve answers Terraform until that is done with the process.
func Serve() error {
	// The framework logs each step through each value, and Terraform parses the lines even if it keeps no log. That would double a plan's time.
	if !slices.ContainsFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "TF_LOG") }) {
		if err := os.Setenv("TF_LOG_SDK", "off"); err != nil {
			return err
		}
	}
	// Nearly all that the process allocates is garbage at once, and its heap is small.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
	return tf6server.Serve(direct.Source, func() tfprotov6.ProviderServer { return server{providerserver.NewProtocol6(New())()} })
}

// server is the framework's, with a short cut for the commonest request.
type server struct{ tfprotov6.ProviderServer }

// PlanResourceChange gives the answer of ModifyPlan for a resource that has neither drifted nor been changed, without decoding it.
func (s server) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	var private map[string][]byte
	var m memory
	if json.Unmarshal(req.PriorPrivate, &private) == nil && json.Unmarshal(private[memoryKey], &m) == nil && m.isAtRest() &&
		len(req.PriorState.MsgPack) > 0 && bytes.Equal(req.PriorState.MsgPack, req.ProposedNewState.MsgPack) {
		return &tfprotov6.PlanResourceChangeResponse{PlannedState: req.PriorState, PlannedPrivate: req.PriorPrivate}, nil
	}
	return s.ProviderServer.PlanResourceChange(ctx, req)
}
