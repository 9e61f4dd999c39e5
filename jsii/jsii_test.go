package jsii_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/aws/constructs-go/constructs/v10"
	runtime "github.com/aws/jsii-runtime-go"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/internal/synth/seam"
	"github.com/fleetcdk/fleetcdk/internal/testing/synthtest"
	"github.com/fleetcdk/fleetcdk/jsii"
	"github.com/fleetcdk/fleetcdk/synthcheck"
)

func role(stack cdktf.TerraformStack, name string) clusterrole.ClusterRoleV1 {
	return clusterrole.NewClusterRoleV1(stack, &name, clusterrole.Role(name, clusterrole.ReadOnly("", "pods")))
}

func TestGoroutinesBuildSideBySide(t *testing.T) {
	const workers, each = 8, 25
	stack := synthtest.Stack(t)
	var group sync.WaitGroup
	for w := range workers {
		group.Go(func() {
			for i := range each {
				name := fmt.Sprintf("role-%d-%d", w, i)
				r := role(stack, name)
				r.Metadata().SetLabels(&map[string]*string{"of": &name})
				clusterrole.NewClusterRoleBindingV1(stack, new(name+"-b"), clusterrole.Bind(name, *r.Metadata().Name(), clusterrole.Group("g")))
				jsii.Exclusive(func() { r.AddOverride(new("id"), *r.MetadataInput().Name) })
			}
		})
	}
	group.Wait()
	resources := synthtest.Synth(t, stack).At("resource")
	roles := resources.At("kubernetes_cluster_role_v1")
	if n := len(roles.Object()); n != workers*each {
		t.Fatalf("got %d roles", n)
	}
	for name := range roles.Object() {
		reference := resources.At("kubernetes_cluster_role_binding_v1", name+"-b", "role_ref", "name").Value
		if r := roles.At(name); r.At("id").Value != name || r.At("metadata", "labels", "of").Value != name ||
			reference != "${kubernetes_cluster_role_v1."+name+".metadata[0].name}" {
			t.Errorf("%s is %s, and its binding refers to %v", name, r, reference)
		}
	}
}

type renamer struct{}

func (*renamer) Visit(node constructs.IConstruct) {
	if r, ok := node.(clusterrole.ClusterRoleV1); ok {
		r.Metadata().SetName(new(*r.Metadata().NameInput() + "-seen"))
	}
}

func TestABatchGivesTheSameConstructs(t *testing.T) {
	build := func(within func(func())) string {
		stack := synthtest.Stack(t)
		var last clusterrole.ClusterRoleV1
		within(func() {
			for i := range 600 { // More than one message.
				last = role(stack, fmt.Sprint("role-", i))
			}
			clusterrole.NewClusterRoleBindingV1(stack, new("binding"), clusterrole.Bind("b", *last.Metadata().Name(), clusterrole.Group("g")))
			role(stack, "changed").SetId(new("id"))
			last = role(stack, "last")
		})
		last.OverrideLogicalId(new("renamed"))
		cdktf.NewTerraformOutput(stack, new("out"), &cdktf.TerraformOutputConfig{Value: "x", DependsOn: &[]cdktf.ITerraformDependable{last}})
		cdktf.Aspects_Of(stack).Add(&renamer{})
		return synthtest.Synth(t, stack).String()
	}
	if batched, single := build(jsii.Batch), build(func(f func()) { f() }); batched != single || !strings.Contains(batched, "role-0-seen") {
		t.Errorf("in a batch:\n%.2000s\none by one:\n%.2000s", batched, single)
	}
}

// cdktf makes a reference at once. Ours are made later, and must not show it.
func TestAReferenceIsOfItsMoment(t *testing.T) {
	for range 2 { // The second kernel must not be given the first one's tokens.
		stack := synthtest.Stack(t)
		var ours, theirs []*string
		refer := func(r clusterrole.ClusterRoleV1, into *[]*string) {
			if into == &ours {
				ours = append(ours, r.Id())
			} else {
				theirs = append(theirs, r.GetStringAttribute(new("id")))
			}
		}
		for prefix, into := range map[string]*[]*string{"ours": &ours, "them": &theirs} {
			renamed, reset, repeated := role(stack, prefix+"-a"), role(stack, prefix+"-b"), role(stack, prefix+"-c")
			refer(renamed, into)
			renamed.OverrideLogicalId(new(prefix + "-late"))
			reset.OverrideLogicalId(new(prefix + "-early"))
			refer(reset, into)
			reset.ResetOverrideLogicalId()
			refer(repeated, into)
			repeated.SetForEach(cdktf.TerraformIterator_FromList(&[]*string{new("x")}))
			for range 300 { // More than are reserved at once.
				refer(repeated, into)
			}
			cdktf.NewTerraformLocal(stack, &prefix, into)
		}
		var output synthtest.JSON
		if err := json.Unmarshal([]byte(*cdktf.Testing_Synth(stack, new(false))), &output.Value); err != nil {
			t.Fatal(err)
		}
		got, want := output.At("locals", "ours").String(), strings.ReplaceAll(output.At("locals", "them").String(), "them", "ours")
		if got != want || !strings.Contains(got, "ours-early.id") {
			t.Errorf("got %.400s\nwant %.400s", got, want)
		}
		runtime.Close()
	}
}

func TestTheKernelSurvivesARefusedConstruct(t *testing.T) {
	stack := synthtest.Stack(t)
	role(stack, "twice")
	for _, within := range []func(func()){jsii.Batch, jsii.Exclusive} {
		if message := synthtest.Failure(func() { within(func() { role(stack, "twice") }) }); !strings.Contains(message, "already a Construct with name 'twice'") {
			t.Errorf("got %q", message)
		}
	}
	role(stack, "after")
	if roles := synthtest.Synth(t, stack).At("resource", "kubernetes_cluster_role_v1").Object(); len(roles) != 2 {
		t.Errorf("got %v", roles)
	}
}

func TestAppsAreCheckedSideBySide(t *testing.T) {
	failures := make([]string, 8)
	var group sync.WaitGroup
	for i := range failures {
		group.Go(func() {
			onEngine(func() {
				stack := synthtest.Stack(t)
				synthcheck.Strict(stack)
				clusterrole.NewClusterRoleV1(stack, new("r"), clusterrole.Role("r", clusterrole.Allow([]string{fmt.Sprint("verb", i)}, "", "pods")))
				failures[i] = synthtest.Failure(cdktf.App_Of(stack).Synth)
			})
		})
	}
	group.Wait()
	for i, failure := range failures {
		if strings.Count(failure, ": error: ") != 1 || !strings.Contains(failure, fmt.Sprintf(`"verb%d" is not a verb`, i)) {
			t.Errorf("app %d: %s", i, failure)
		}
	}
}

// onEngine takes the lock where cdktf's own functions need it.
func onEngine(f func()) {
	if seam.Engine != nil {
		f()
	} else {
		jsii.Exclusive(f)
	}
}
