package check

import (
	"cmp"
	"strings"
)

var (
	ruleCreateOnly  = define("azure/create-only", Warning, "A plan deploys an ARM template again with a new value for what only a create sets, such as a type or a scope.")
	ruleArcIdentity = define("azure/arc-identity", Warning, "An ARM template gives an extension on an Arc cluster no identity.")
)

func (o *Object) checkTemplate() {
	if o.arm == azureAddOn && o.isOn(arcClusters) && o.template.resource["identity"] == nil {
		o.root.member("identity").report(ruleArcIdentity, "an extension on an Arc cluster may not work without an identity; set its type to SystemAssigned, "+
			"and plan with -replace if it is deployed")
	}
	o.checkRedeployment()
}

// checkRedeployment finds the changes for which azurerm's own resources, and ours, would plan a replacement.
func (o *Object) checkRedeployment() {
	if o.block.Before == nil {
		return
	}
	before := &Object{block: &Block{Mode: o.block.Mode, Type: o.block.Type, Body: o.block.Before, Planned: true}}
	if before.readBlock(); before.arm != o.arm {
		return
	}
	old := before.createOnly()
	for i, field := range o.createOnly() {
		if was, now := old[i].text, field.text; was != "" && now != "" && !strings.EqualFold(was, now) {
			field.at.report(ruleCreateOnly, "only a create sets this, and the plan changes it in place, which Azure may refuse or ignore; change the name too, or plan with -replace")
		}
	}
}

// createOnlyField has no text where its value is unknown, or is Azure's to choose.
type createOnlyField struct {
	at   value
	text string
}

// createOnly lists the fields of a deployment's resource that the API has no way to patch.
func (o *Object) createOnly() []createOnlyField {
	field := func(v value, fallback string) createOnlyField {
		if text, known := v.text(); known {
			return createOnlyField{v, cmp.Or(text, fallback)}
		}
		return createOnlyField{at: v}
	}
	switch scope := o.root.member("scope"); o.arm {
	case azureFlux:
		return []createOnlyField{field(scope, "cluster"), field(o.root.member("namespace"), "default")}
	case azureAddOn:
		reach, plan := createOnlyField{at: scope}, o.top(o.template.resource).member("plan")
		for _, key := range []string{"cluster", "namespace"} {
			if scope.member(key).set() {
				reach.text = key
			}
		}
		return []createOnlyField{
			reach, field(o.root.member("extensionType"), ""),
			field(scope.member("cluster").member("releaseNamespace"), ""), field(scope.member("namespace").member("targetNamespace"), ""),
			field(plan.member("name"), ""), field(plan.member("product"), ""), field(plan.member("publisher"), ""),
		}
	}
	return nil
}
