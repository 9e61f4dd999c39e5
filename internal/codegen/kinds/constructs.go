package kinds

import "github.com/fleetcdk/fleetcdk/schema"

// shape makes the constructs of one kind or, where kubernetes is nil, of any.
type shape struct {
	name, noun string
	kubernetes *schema.Kubernetes
}

// Untyped gives the constructs of package manifest, which take an object of any kind.
func Untyped() *schema.Unit {
	s := shape{name: "Manifest", noun: "Kubernetes object of any kind"}
	body := func() []*schema.Field {
		manifest := required("manifest", &schema.Type{Kind: schema.Any, Open: true, Embedded: true})
		manifest.Doc = "The object: a map, a struct with JSON tags, a typed Config, or YAML text."
		return []*schema.Field{manifest, output("object", &schema.Type{Kind: schema.Any})}
	}
	return &schema.Unit{Resources: []*schema.Resource{
		s.managed(body(), false), s.patch(body()), s.lookup(body()[1:]), s.listLookup(output("items", &schema.Type{Kind: schema.Any})),
	}}
}

func (s shape) resource(suffix, carrier string, mode schema.Mode, terraformType, doc string, fields ...*schema.Field) *schema.Resource {
	return &schema.Resource{
		GoName: s.name + suffix, Lookup: mode == schema.ModeData, Doc: doc, Mode: mode, Type: terraformType,
		Provider: kubernetesProvider, Carrier: carrier, Kubernetes: s.kubernetes, Root: object(fields...),
	}
}

func (s shape) managed(body []*schema.Field, viaKubectl bool) *schema.Resource {
	fieldManager := option("fieldManager", "FieldManager", handWritten("FieldManager",
		attribute("name", "Name", text()), attribute("force_conflicts", "ForceConflicts", boolean())), "")
	if viaKubectl {
		return s.resource("", schema.CarrierApplied, schema.ModeResource, "terraform_data",
			"manages a "+s.noun+". Without the fleetcdk provider it runs kubectl, because the kind\nrequires a field that its schema does not declare, which kubernetes_manifest cannot send.",
			append(body, fieldManager, kubectl(), option("deleted", "Deleted", boolean(),
				"True deletes the object. With kubectl, deploy that before removing the construct, which alone would leave the object behind."))...)
	}
	wait := handWritten("Wait",
		attribute("conditions", "Conditions", list(handWritten("Condition", attribute("type", "Type", text()), attribute("status", "Status", text())))),
		attribute("fields", "Fields", &schema.Type{Kind: schema.Map, Elem: text()}),
		attribute("rollout", "Rollout", boolean()))
	timeouts := handWritten("Timeouts", attribute("create", "Create", text()), attribute("update", "Update", text()), attribute("delete", "Delete", text()))
	return s.resource("", schema.CarrierObject, schema.ModeResource, "kubernetes_manifest", "manages a "+s.noun+".", append(body,
		option("wait", "Wait", wait, ""), fieldManager, option("timeouts", "Timeouts", timeouts, ""),
		option("computedFields", "ComputedFields", list(text()), `Paths, such as "spec.replicas", that others may change. On kubernetes_manifest, labels and annotations always may.`))...)
}

func (s shape) patch(body []*schema.Field) *schema.Resource {
	r := s.resource("Patch", schema.CarrierPatch, schema.ModeResource, "terraform_data",
		"holds some fields of a "+s.noun+" that someone else owns.\nOf the fields that are marked required, it needs only the name and those in list elements.\nWithout the fleetcdk provider it runs kubectl.",
		append(body, option("fieldManager", "FieldManager", text(), "The name that owns the fields. By default it comes from the construct's path."), kubectl(),
			option("released", "Released", boolean(), "True gives the fields up. With kubectl, deploy that before removing the construct, which alone would leave them held."))...)
	r.Partial = true
	return r
}

func kubectl() *schema.Field {
	return option("kubectl", "Kubectl", handWritten("Kubectl", attribute("kubeconfig", "Kubeconfig", text()), attribute("context", "Context", text())), "")
}

func (s shape) lookup(body []*schema.Field) *schema.Resource {
	return s.resource("", schema.CarrierLookup, schema.ModeData, "kubernetes_resource", "reads a "+s.noun+", which must exist.",
		append(s.where(demanded(option("name", "Name", text(), ""))), body...)...)
}

func (s shape) listLookup(items *schema.Field) *schema.Resource {
	return s.resource("List", schema.CarrierListLookup, schema.ModeData, "kubernetes_resources", "reads every "+s.noun+" that matches its selectors.",
		append(s.where(
			option("labelSelector", "LabelSelector", text(), `As kubectl takes it: "tier=prod,team in (a,b)".`),
			option("fieldSelector", "FieldSelector", text(), `As kubectl takes it: "metadata.name!=default".`)),
			items, output("names", list(text())))...)
}

// where adds to a lookup's own inputs those that say where to look.
func (s shape) where(inputs ...*schema.Field) []*schema.Field {
	namespace := option("namespace", "Namespace", text(), "")
	switch {
	case s.kubernetes == nil:
		namespace.Doc = `For a kind that has namespaces it is "default" unless set.`
		kind := []*schema.Field{demanded(option("apiVersion", "ApiVersion", text(), "")), demanded(option("kind", "Kind", text(), ""))}
		return append(append(kind, inputs...), namespace)
	case s.kubernetes.Namespaced:
		return append(inputs, demanded(namespace))
	}
	return inputs
}
