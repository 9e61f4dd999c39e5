package check

import (
	"maps"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/schema"
)

// readApplied reads the terraform_data through which package manifest runs kubectl apply.
// Where no schema says that it holds a whole object, it is taken for a patch, of which less is asked.
func (o *Object) readApplied() {
	triggers, _ := o.block.Body["triggers_replace"].(map[string]any)
	object, _ := triggers["manifest"].(map[string]any)
	if object["apiVersion"] == nil || object["kind"] == nil {
		return
	}
	s := o.block.Schema
	o.native, o.prefix = false, []string{"triggers_replace", "manifest"}
	o.patch = s == nil || s.Carrier == schema.CarrierPatch
	o.readKubernetes(o.top(object))
}

// readDirect reads a resource of the library's own provider, which has the values of Secrets apart from its manifest.
func (o *Object) readDirect() {
	object := o.block.Body["manifest"]
	manifest, isMap := object.(map[string]any)
	if secrets, ok := o.block.Body[direct.SecretValues].(map[string]any); ok && isMap {
		object = direct.JoinSecrets(manifest, secrets)
	}
	o.native, o.prefix, o.patch = false, []string{"manifest"}, o.block.Type == direct.Patch
	o.readKubernetes(o.top(object))
}

// over gives the object that results from applying the patch to its target. Findings on it go to the patch.
func (o *Object) over(target *Object) *Object {
	result := &Object{run: o.run, cluster: o.cluster, host: o, block: o.block, exists: target.exists, patch: true}
	result.readKubernetes(result.top(merged(target.root.plain(), o.root.plain())))
	return result
}

func merged(base, patch any) any {
	baseFields, baseIsObject := base.(map[string]any)
	patchFields, patchIsObject := patch.(map[string]any)
	if !baseIsObject || !patchIsObject {
		return patch
	}
	result := maps.Clone(baseFields)
	for key, value := range patchFields {
		result[key] = merged(baseFields[key], value)
	}
	return result
}

// checkPatch checks what a patch makes of one of the server's own objects.
func (o *Object) checkPatch() {
	if o.group != kube.FlowGroup || shapedKinds[o.Kind] != kube.FlowGroup {
		return
	}
	if target := builtInObject(o.Kind, "", o.Name); target != nil {
		o.over(target).checkFlowControl()
	}
}
