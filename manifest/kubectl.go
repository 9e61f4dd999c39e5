package manifest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/ruleid"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
)

// kubectlCarrier does a server-side apply with kubectl, for patches and for kinds that the provider cannot send.
//
// The construct itself is a terraform_data that applies the object, and is replaced on every change.
// Undoing it is left to a second one, the holder, which lasts as long as the object's identity.
// So an update is one apply, with no moment in which the fields are released or the object is gone.
type kubectlCarrier struct{ patch bool }

// maxObjectBytes is Linux's limit on one environment variable, less room for what a patch adds.
const maxObjectBytes = 127 << 10

// kubectlState is what a construct learns, and adds, once it is in the tree.
type kubectlState struct {
	// target reads a patch's object before the apply, and live reads the object after it.
	target, holder, live *companion
	drift                cdktf.TerraformLocal
	// provider is where the provider finds its cluster, in the shape of Kubectl, or nil if kubectl cannot follow.
	provider       map[string]any
	defaultManager string
	repeated       bool
}

func (kubectlCarrier) Blocks() binding.Blocks { return nil }

func (c kubectlCarrier) Attach(e *binding.Element) {
	resource := e.Construct().(cdktf.TerraformResource)
	meta := *cmp.Or(e.Meta, &cdktf.TerraformMetaArguments{})
	if meta.Provider != nil {
		resource.SetProvider(nil) // It is for the data sources: terraform_data has none.
	}
	provisioners := []any{provisioner(applyScript, "create")}
	if meta.Provisioners != nil {
		provisioners = append(provisioners, *meta.Provisioners...)
	}
	resource.SetProvisioners(&provisioners)

	s := &kubectlState{provider: clusterOf(resource, meta.Provider), defaultManager: "Terraform", repeated: meta.Count != nil || meta.ForEach != nil}
	holder := holderConfig{DependsOn: meta.DependsOn, Provisioners: &[]any{provisioner(deleteScript, "destroy")}}
	if undone(new(objects.Problems), e.Values()) {
		// Terraform runs a destroy provisioner only while its block is still in the configuration.
		resource.SetCount(0)
		holder.Count = 0
	}
	if c.patch {
		s.defaultManager = managerFor(resource)
		s.target = newReader(readerDefinition, resource, "target", readerConfig{Provider: meta.Provider, DependsOn: meta.DependsOn})
		holder.Provisioners = &[]any{provisioner(releaseScript, "destroy")}
	}
	s.holder, s.live, s.drift = newHolder(resource, holder), newLiveReader(readerDefinition, resource, meta.Provider), newDriftCheck(resource)
	if c.patch {
		s.holder.require("${length("+s.target.attribute("objects")+") == 1}",
			"The object to patch does not exist, and a patch never creates it. Create it first, or set Released.")
	}
	e.State = s
}

var plainManager = regexp.MustCompile(`^[ -~]{1,128}$`)

// managerFor gives each patch a manager of its own, so that two patches of one object leave each other alone.
func managerFor(resource cdktf.TerraformResource) string {
	if name := "fleetcdk/" + *resource.Node().Path(); plainManager.MatchString(name) {
		return binding.Literal(name)
	}
	return "fleetcdk/" + *resource.Node().Addr()
}

// clusterOf reads the kubeconfig and context from the construct's provider, if nothing else in it picks the cluster or the user.
func clusterOf(resource cdktf.TerraformResource, provider cdktf.TerraformProvider) map[string]any {
	if provider == nil {
		all := *resource.CdktfStack().AllProviders()
		i := slices.IndexFunc(all, func(p cdktf.TerraformProvider) bool {
			return *p.TerraformResourceType() == "kubernetes" && p.Alias() == nil
		})
		if i < 0 {
			return nil
		}
		provider = all[i]
	}
	fragment, _ := provider.ToTerraform().(map[string]any)
	blocks, _ := objects.Member(fragment, "provider")["kubernetes"].([]any)
	if len(blocks) != 1 {
		return nil
	}
	settings, _ := blocks[0].(map[string]any)
	for name, value := range settings {
		if value != nil && !slices.Contains(harmlessSettings, name) {
			return nil
		}
	}
	return map[string]any{"kubeconfig": settings["config_path"], "context": settings["config_context"]}
}

var harmlessSettings = []string{"config_path", "config_context", "alias", "ignore_annotations", "ignore_labels", "experiments", "//"}

func (c kubectlCarrier) Lower(e *binding.Element, values map[string]any) (map[string]any, []check.Finding) {
	s, ok := e.State.(*kubectlState)
	if !ok {
		return map[string]any{}, nil
	}
	var b objects.Builder
	r := e.Definition.Schema()
	object := b.Build(r, values)
	id := objects.Identify(object)
	if object == nil && len(b.Findings) == 0 || object != nil && (tree.IsComputed(id.APIVersion) || binding.IsToken(object["metadata"])) {
		b.Errorf(ruleid.Token, nil, "kubectl must be told which object is meant, so neither the whole object, its metadata nor its apiVersion can be a token")
	}
	if object == nil {
		return map[string]any{}, b.Findings
	}
	if id.Namespace == "" && r.Kubernetes != nil && r.Kubernetes.Namespaced {
		b.Errorf(ruleid.NoNamespace, kube.Path{"metadata", "namespace"}, "a %s lives in a namespace; say which", id.Kind)
	}
	if s.repeated {
		b.Errorf(ruleid.BadOption, nil, "this construct is several Terraform blocks, which Count and ForEach cannot repeat; use a loop in Go")
	}
	if data, _ := json.Marshal(object); len(data) > maxObjectBytes { // A token that JSON cannot hold has no size yet.
		b.Errorf(ruleid.TooLarge, nil, "the object reaches kubectl in an environment variable, and is larger than the limit of %d KiB", maxObjectBytes>>10)
	}
	input := kubectlInput(&b.Problems, s, id, values)
	s.live.set(query(id))
	if c.patch {
		s.target.set(query(id))
	}

	if undone(&b.Problems, values) {
		return map[string]any{}, b.About(object)
	}
	added := map[string]any{}
	if c.patch {
		added = s.pin(object, input)
	}
	s.hold(id, added["uid"], input, c.patch)
	s.drift.SetExpression(driftExpression(s.live, input["manager"], r.Root, object))
	triggers := map[string]any{"holder": s.holder.attribute("id"), "manager": input["manager"], "manifest": keepByteOrderMarks(object), "metadata": added}
	return map[string]any{"triggers_replace": triggers, "input": input}, b.About(object)
}

// undone reports whether the patch is released, or the object deleted.
func undone(p *objects.Problems, values map[string]any) bool {
	value, field := values[optionReleased], "Released"
	if value == nil {
		value, field = values[optionDeleted], "Deleted"
	}
	if binding.IsToken(value) {
		p.Errorf(ruleid.Token, kube.Path{field}, "this decides which blocks are written, so it must be a plain bool")
	}
	return value == true
}

// kubectlInput gives the variables that every script reads.
func kubectlInput(p *objects.Problems, s *kubectlState, id objects.Identity, values map[string]any) map[string]any {
	cluster, given := values[optionKubectl].(map[string]any)
	if !given {
		cluster = s.provider
	}
	if len(cluster) == 0 {
		p.Errorf(ruleid.NoKubeconfig, kube.Path{"Kubectl"}, "this construct runs kubectl, which cannot see the provider's settings; name a Kubeconfig or a Context here, "+
			"or declare the provider first, with no other way to the cluster than ConfigPath and ConfigContext")
	}
	manager, force := values[optionFieldManager], any(true)
	if options, ok := manager.(map[string]any); ok || s.target == nil {
		manager, force = options["name"], or(options["force_conflicts"], false)
	}
	_, version, _ := strings.Cut(id.APIVersion, "/")
	return map[string]any{
		"kubeconfig": binding.Call{Function: "pathexpand", Arguments: []any{or(cluster["kubeconfig"], "")}},
		"context":    or(cluster["context"], ""),
		"follow":     !given,
		"namespace":  id.Namespace,
		"target":     fmt.Sprintf("%s.%s.%s/%s", id.Kind, cmp.Or(version, id.APIVersion), id.Group(), id.Name),
		"manager":    or(manager, s.defaultManager),
		"force":      force,
		"autoupdate": "",
	}
}

func or(value, fallback any) any {
	if value == nil {
		return fallback
	}
	return value
}

// pin gives the metadata that a patch takes from its target. With the uid the server refuses to create
// a missing object, and with the annotation it leaves a patched spec of its own alone.
func (s *kubectlState) pin(object, input map[string]any) map[string]any {
	metadata := s.target.attribute("objects") + "[0].metadata"
	added := map[string]any{"uid": "${try(" + metadata + `.uid, "")}`}
	if objects.Identify(object).Group() != kube.FlowGroup {
		return added
	}
	marked := "can(" + metadata + `.annotations["` + kube.AutoUpdate + `"])`
	input["autoupdate"] = "${" + marked + ` ? "` + kube.AutoUpdate + `" : ""}`
	if object["spec"] != nil {
		hold := "${" + marked + ` ? zipmap(["` + kube.AutoUpdate + `"], ["false"]) : zipmap([], [])}`
		added["annotations"] = binding.Call{Function: "merge", Arguments: []any{hold, objects.Member(object, "metadata")["annotations"]}}
	}
	return added
}

// hold sets the holder, which is replaced when another object, or another manager's fields, are meant.
func (s *kubectlState) hold(id objects.Identity, uid any, applyInput map[string]any, patch bool) {
	input := binding.Copy(applyInput).(map[string]any)
	delete(input, "force")
	triggers := []any{id.Group(), id.Kind, id.Namespace, id.Name}
	if patch {
		triggers = append(triggers, uid, input["manager"])
		input["uid"] = uid
		input["object"] = binding.Call{Function: "jsonencode", Arguments: []any{
			map[string]any{"apiVersion": id.APIVersion, "kind": id.Kind, "metadata": map[string]any{"name": id.Name, "uid": uid}}}}
		input["template"] = binding.Call{Function: "format", Arguments: []any{
			disownTemplate, binding.Call{Function: "jsonencode", Arguments: []any{input["manager"]}}}}
	}
	s.holder.set(map[string]any{"triggers_replace": triggers, "input": input})
}

func (kubectlCarrier) Reference(e *binding.Element, steps []binding.Step) []binding.Step {
	if e.Definition.Schema().Untyped() { // Both of its fields stand for the whole object.
		steps = steps[1:]
	}
	return liveReference(e.State.(*kubectlState).live, steps)
}
