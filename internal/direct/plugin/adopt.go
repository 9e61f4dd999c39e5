package plugin

import (
	"context"
	"errors"
	"fmt"
	"regexp"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/direct/cluster"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
	"github.com/fleetcdk/fleetcdk/internal/kube"
)

// idForm is that of kubernetes_manifest. A name may hold commas, so it comes last.
var idForm = regexp.MustCompile(`(?s)^apiVersion=([^,]+),kind=([^,]+),(?:namespace=([^,]*),)?name=(.+)$`)

func (h *held) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	parts := idForm.FindStringSubmatch(req.ID)
	switch {
	case h.patch:
		resp.Diagnostics.AddError("A patch needs no import", "Applying it takes its fields from whoever has them.")
	case parts == nil:
		resp.Diagnostics.AddError("Bad import ID", fmt.Sprintf("%q is not of the form apiVersion=v1,kind=ConfigMap,namespace=default,name=settings. "+
			"Leave the namespace out for a kind that has none.", req.ID))
	default:
		ref := cluster.Ref{APIVersion: parts[1], Kind: parts[2], Namespace: parts[3], Name: parts[4]}
		resp.State.Raw = withAttributes(resp.State.Raw, resp.State.Schema.Type().TerraformType(ctx), map[string]any{"manifest": ref.Bare()})
		memory{Adopting: true, Unread: true}.save(ctx, resp.Private)
	}
}

func (h *held) MoveState(context.Context) []resource.StateMover {
	return []resource.StateMover{{StateMover: func(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
		var state map[string]any
		if err := json.Unmarshal(req.SourceRawState.JSON, &state); err != nil {
			resp.Diagnostics.AddError("Cannot move the resource", "Its state is not JSON.")
			return
		}
		attributes, m, err := h.moved(req.SourceTypeName, state)
		if err != nil {
			resp.Diagnostics.AddError("Cannot move the resource", err.Error())
			return
		}
		t := resp.TargetState.Schema.Type().TerraformType(ctx)
		resp.TargetState.Raw = withAttributes(tftypes.NewValue(t, nil), t, attributes)
		m.save(ctx, resp.TargetPrivate)
	}}}
}

// typedManager is the name under which the kubernetes provider's typed resources write.
const typedManager = "HashiCorp"

// moved reads the state of a resource that managed the object before. State keeps a value of any type under "value".
func (h *held) moved(terraformType string, state map[string]any) (map[string]any, memory, error) {
	var manifest, manager any
	m := memory{Adopting: !h.patch}
	switch apiVersion, kind := kube.ProviderKind(terraformType); {
	case terraformType == "terraform_data": // As package manifest writes it for kubectl.
		manifest, manager = fields.Get(state, "triggers_replace", "value", "manifest"), fields.Get(state, "triggers_replace", "value", "manager")
	case h.patch:
	case terraformType == "kubernetes_manifest":
		manifest, manager = fields.Get(state, "manifest", "value"), fields.Get(state, "field_manager", "0", "name")
		if manifest == nil { // It was imported, and never applied.
			object, _ := fields.Get(state, "object", "value").(map[string]any)
			manifest, m.Unread = cluster.RefOf(object).Bare(), true
		}
	case kind != "":
		metadata := fields.Get(state, "metadata", "0")
		manifest = cluster.Ref{APIVersion: apiVersion, Kind: kind, Namespace: fields.Text(metadata, "namespace"), Name: fields.Text(metadata, "name")}.Bare()
		m.Former, m.Unread = typedManager, true
	}
	object, _ := manifest.(map[string]any)
	if cluster.RefOf(object).Name == "" {
		return nil, m, errors.New("the state of this " + terraformType + " holds no Kubernetes object that could move here")
	}
	object, secrets := direct.SplitSecrets(object)
	attributes := map[string]any{"manifest": object, direct.SecretValues: secretValues(secrets), "field_manager": manager}
	if manager == defaultManager && !h.patch {
		delete(attributes, "field_manager")
	}
	return attributes, m, nil
}
