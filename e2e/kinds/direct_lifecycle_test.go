package kinds

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/internal/testing/randomobject"
	"github.com/fleetcdk/fleetcdk/synthcheck"
)

// everydayBodies holds two versions of an object of each everyday kind, whose schemas say too little to make random ones.
var everydayBodies = map[string][2]string{
	"LimitRange": {`spec: {limits: [{type: Container, max: {cpu: 1000m}}]}`, `spec: {limits: [{type: Pod, min: {memory: 1024Ki}}]}`},
	"Namespace":  {},
	"NetworkPolicy": {`spec: {podSelector: {}, ingress: [{ports: [{port: 80}]}]}`,
		`spec: {podSelector: {matchLabels: {a: b}}, ingress: [], egress: [{to: [{ipBlock: {cidr: 10.0.0.0/8}}], ports: [{port: dns, protocol: UDP}]}]}`},
	"ResourceQuota": {`spec: {hard: {requests.cpu: "0.5"}}`, `spec: {hard: {limits.memory: 4096Mi}}`},
	"Role":          {`rules: [{apiGroups: [""], resources: [pods], verbs: [get], resourceNames: []}]`, `rules: []`},
	"RoleBinding": {`roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}, subjects: [{kind: Group, name: a}]`,
		`roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}, subjects: [{kind: ServiceAccount, name: b, apiGroup: ""}]`},
	"ServiceAccount": {`automountServiceAccountToken: false, secrets: [{name: a}]`, `imagePullSecrets: [{name: b}]`},
}

// member is one object of a test's stack.
type member struct {
	id, path string
	object   object
	add      func(scope constructs.Construct, id string, o object) cdktf.TerraformResource
	// exact is set where the server stores the values as they are written.
	exact bool
}

func (m member) importID() string {
	id := fmt.Sprintf("apiVersion=%s,kind=%s,", m.object["apiVersion"], m.object["kind"])
	if namespace := at(m.object, "metadata", "namespace"); namespace != nil {
		id += fmt.Sprint("namespace=", namespace, ",")
	}
	return fmt.Sprint(id, "name=", at(m.object, "metadata", "name"))
}

// everyKind gives objects of the 27 typed kinds, a ClusterRole and its binding, for the first step or the second.
func everyKind(t *testing.T, source *randomobject.Source, step int) (all []member) {
	const name, rbac = "direct-0", "/apis/rbac.authorization.k8s.io/v1/"
	for _, k := range slices.Concat(flowControlKinds, hiveKinds) {
		for i := range 2 {
			name := fmt.Sprint("direct-", i)
			source.Density = []float64{0.8, 0.3}[(i+step)%2]
			all = append(all, member{fmt.Sprint(k.GoName, i), k.path(name), source.Object(k.Resource, name), k.add, true})
		}
	}
	for _, k := range everydayKinds {
		o := readWithKubectl(t, fmt.Sprintf("---\n{apiVersion: %s, kind: %s, metadata: {name: %s}, %s}", k.Kubernetes.APIVersion, k.GoName, name, everydayBodies[k.GoName][step]))[0]
		if k.Kubernetes.Namespaced {
			o["metadata"].(object)["namespace"] = "default"
		}
		all = append(all, member{k.GoName, k.path(name), o, k.add, false})
	}
	named := func(kind string) object {
		return object{"apiVersion": "rbac.authorization.k8s.io/v1", "kind": kind, "metadata": object{"name": name}}
	}
	label := []string{"first", "second"}[step]
	all = append(all, member{"role", rbac + "clusterroles/" + name, named("ClusterRole"), func(scope constructs.Construct, id string, _ object) cdktf.TerraformResource {
		return clusterrole.NewClusterRoleV1(scope, &id, clusterrole.Role(name, clusterrole.ReadOnly("", "pods").Named(label)).WithLabel("step", label))
	}, true}, member{"binding", rbac + "clusterrolebindings/" + name, named("ClusterRoleBinding"), func(scope constructs.Construct, id string, _ object) cdktf.TerraformResource {
		config := clusterrole.Bind(name, name, clusterrole.Group(label))
		config.Metadata.Labels = &map[string]*string{"step": &label}
		return clusterrole.NewClusterRoleBindingV1(scope, &id, config)
	}, true})
	for _, m := range all {
		m.object["metadata"].(object)["labels"] = object{"step": label}
	}
	return all
}

func TestDirectLifecycleOfEveryKind(t *testing.T) {
	needHive(t)
	equal(t, "typed kinds", len(flowControlKinds)+len(hiveKinds)+len(everydayKinds), 27)
	onBothTools(t, func(t *testing.T, p *project) {
		source, uids := randomobject.New(uint64(len(p.binary))), map[string]any{}
		stack := func(members []member, imported bool) func(cdktf.TerraformStack) {
			return func(stack cdktf.TerraformStack) {
				synthcheck.Suppress(stack, randomobject.BrokenRule, randomobject.BrokenRuleReason)
				for _, m := range members {
					made := m.add(stack, m.id, m.object)
					if made.OverrideLogicalId(&m.id); imported {
						made.ImportFrom(new(m.importID()), nil)
					}
				}
			}
		}
		stored := func(step string, members []member) {
			t.Helper()
			p.planEmpty(t)
			for _, m := range members {
				live := get(t, m.path)
				if want := m.object; m.exact {
					equal(t, step+" "+m.path, within(live, want), want)
				}
				if equal(t, step+" "+m.path, at(live, "metadata", "labels", "step"), at(m.object, "metadata", "labels", "step")); uids[m.path] != nil {
					equal(t, step+": the uid of "+m.path, at(live, "metadata", "uid"), uids[m.path])
				}
				uids[m.path] = at(live, "metadata", "uid")
			}
		}

		first := everyKind(t, source, 0)
		p.deploy(t, stack(first, false))
		stored("create", first)

		for _, m := range first {
			merge(t, m.path, object{"metadata": object{"labels": object{"step": "drifted", "theirs": "kept"}}})
		}
		drift := p.changes(t)
		for _, m := range first {
			equal(t, "the drift of "+m.id, drift[m.id].fields(), []string{".metadata.labels.step"})
			equal(t, "the drifted value of "+m.id, at(drift[m.id].Before, "manifest", "metadata", "labels", "step"), "drifted")
		}
		p.terraform(t, "apply", "plan")
		stored("mend", first)

		second := everyKind(t, source, 1)
		p.deploy(t, stack(second, false))
		stored("update", second)

		must(t, os.Remove(filepath.Join(p.out, "state")))
		says(t, p.deploy(t, stack(second, true)), fmt.Sprint(len(second), " imported, 0 added"), "0 destroyed")
		stored("import", second)

		p.destroy(t)
		for _, path := range slices.Sorted(maps.Keys(uids)) {
			if get(t, path) != nil {
				t.Errorf("%s is still there", path)
			}
		}
	})
}

// The server rewrites these quantities, and adds labels to a Job's template.
const rewritten = `
{apiVersion: v1, kind: ResourceQuota, metadata: {name: team, namespace: rewritten}, spec: {hard: {requests.cpu: "0.5", limits.cpu: 2000m, limits.memory: 4096Mi}}}
---
{apiVersion: v1, kind: LimitRange, metadata: {name: team, namespace: rewritten}, spec: {limits: [{type: Container, default: {cpu: 1000m, memory: 1024Mi}}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate, namespace: rewritten}
spec:
  template:
    metadata: {labels: {app: migrate}}
    spec:
      restartPolicy: Never
      containers: [{name: migrate, image: "example.com/migrate:1"}]
`

func TestDirectObjectsThatTheServerRewrites(t *testing.T) {
	const quota, limits, job = "/api/v1/namespaces/rewritten/resourcequotas/team", "/api/v1/namespaces/rewritten/limitranges/team", "/apis/batch/v1/namespaces/rewritten/jobs/migrate"
	needCluster(t)
	kubectl(t, "", "create", "namespace", "rewritten")
	onBothTools(t, func(t *testing.T, p *project) {
		p.deploy(t, yamlStack(t, "---"+rewritten))
		equal(t, "the quota", at(get(t, quota), "spec", "hard"), object{"requests.cpu": "500m", "limits.cpu": "2", "limits.memory": "4Gi"})
		before := uid(t, job)
		// A change by others has the server asked, and another spelling in the program is no change.
		for _, path := range []string{quota, limits, job} {
			merge(t, path, object{"metadata": object{"annotations": object{"theirs": "x"}}})
		}
		p.planEmpty(t)
		p.synth(t, yamlStack(t, "---"+strings.ReplaceAll(rewritten, `"0.5"`, "500m")))
		p.planEmpty(t)

		p.synth(t, yamlStack(t, "---"+rewritten))
		merge(t, quota, object{"spec": object{"hard": object{"limits.cpu": "3", "pods": "5"}}})
		merge(t, limits, object{"spec": object{"limits": []any{object{"type": "Container", "default": object{"cpu": "1", "memory": "2Gi"}, "defaultRequest": object{"cpu": "1", "memory": "1Gi"}}}}})
		drift := p.changes(t)
		equal(t, "the quota's drift", drift["resourcequota_team"].fields(), []string{".spec.hard.limits.cpu"})
		equal(t, "the range's drift", drift["limitrange_team"].fields(), []string{".spec.limits.0.default.memory"})

		says(t, p.deploy(t, yamlStack(t, "---"+strings.ReplaceAll(rewritten, "migrate:1", "migrate:2"))),
			"1 added, 2 changed, 1 destroyed", "spec.template.spec.containers[0].image cannot be changed")
		equal(t, "the quota", at(get(t, quota), "spec", "hard"), object{"requests.cpu": "500m", "limits.cpu": "2", "limits.memory": "4Gi", "pods": "5"})
		if uid(t, job) == before {
			t.Error("the Job was not replaced")
		}

		must(t, os.Remove(filepath.Join(p.out, "state")))
		for address, id := range map[string]string{"resourcequota_team": "v1,kind=ResourceQuota", "limitrange_team": "v1,kind=LimitRange", "job_migrate": "batch/v1,kind=Job"} {
			_, name, _ := strings.Cut(address, "_")
			p.terraform(t, "import", "fleetcdk_object."+address, "apiVersion="+id+",namespace=rewritten,name="+name)
		}
		says(t, p.terraform(t, "apply", "-auto-approve"), "0 added, 3 changed, 0 destroyed")
		p.planEmpty(t)
	})
	equal(t, "what is left", kubectl(t, "", "get", "--namespace=rewritten", "resourcequotas,limitranges,jobs", "-o", "name"), "")
}

const widgets = `---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.direct.example.com}
spec:
  group: direct.example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              port: {x-kubernetes-int-or-string: true}
              tags: {type: array, items: {type: string}, x-kubernetes-list-type: set}
              open: {type: object, x-kubernetes-preserve-unknown-fields: true}
              inner: {type: object, properties: {a: {type: string}, b: {type: string}}}
              tuned: {type: object, required: [a], properties: {a: {type: string}, b: {type: string, default: usual}}}
              #more
`

func widgetWith(spec string) string {
	return "---\n{apiVersion: direct.example.com/v1, kind: Widget, metadata: {name: w, namespace: widgets}, spec: " + spec + "}\n" +
		"---\n{apiVersion: v1, kind: Namespace, metadata: {name: widgets}}\n"
}

// These are the updates of a custom resource that kubernetes_manifest cannot make. The object comes first in the program.
func TestDirectCustomResourcesWithTheirCRD(t *testing.T) {
	onBothTools(t, func(t *testing.T, p *project) {
		for _, step := range []struct {
			spec, more string
			want       object
		}{
			{`{port: "80", tags: [a, b], inner: {a: x}, open: {any: [1.5, {deep: true}]}}`, "",
				object{"port": "80", "tags": []any{"a", "b"}, "inner": object{"a": "x"}, "open": object{"any": []any{1.5, object{"deep": true}}}}},
			{`{tags: [], inner: {}, open: {}, tuned: {a: x}}`, "", object{"tags": []any{}, "inner": object{}, "open": object{}, "tuned": object{"a": "x", "b": "usual"}}},
			{`{added: 1}`, "added: {type: integer}", object{"added": 1.0}},
		} {
			says(t, p.deploy(t, yamlStack(t, widgetWith(step.spec)+strings.Replace(widgets, "#more", step.more, 1))), "0 destroyed")
			equal(t, step.spec, at(get(t, "/apis/direct.example.com/v1/namespaces/widgets/widgets/w"), "spec"), step.want)
			p.planEmpty(t)
		}
	})
}
