package binding_test

import (
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/aws/jsii-runtime-go"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	. "github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/internal/testing/synthtest"
	"github.com/fleetcdk/fleetcdk/provider"
	"github.com/fleetcdk/fleetcdk/synthcheck"
)

func named(name string) *ClusterRoleV1Metadata { return &ClusterRoleV1Metadata{Name: &name} }

var javaScriptTrace = regexp.MustCompile(`\.js:\d+`)

func TestAllBadInputIsToldAtSynth(t *testing.T) {
	stack := synthtest.Stack(t)
	var want [][]string
	expect := func(parts ...string) { want = append(want, parts) }

	expect(synthtest.NextLine(), "main/no-metadata", "metadata", "ClusterRoleV1Metadata")
	NewClusterRoleV1(stack, new("no-metadata"), &ClusterRoleV1Config{})

	expect(synthtest.NextLine(), "main/nil-config", "metadata")
	NewClusterRoleV1(stack, new("nil-config"), nil)

	expect(synthtest.NextLine(), "main/no-verbs", "rule[0].verbs", "list")
	NewClusterRoleV1(stack, new("no-verbs"), Role("a", &ClusterRoleV1Rule{NonResourceUrls: jsii.Strings("/healthz")}))

	expect(synthtest.NextLine(), "main/nil-rule", "rule[1]", "ClusterRoleV1Rule", "[input/nil-element]")
	NewClusterRoleV1(stack, new("nil-rule"), Role("b", ReadOnly("", "pods"), nil))

	expect(synthtest.NextLine(), "main/nil-verb", "rule[0].verbs[0]", "string", "[input/nil-element]")
	NewClusterRoleV1(stack, new("nil-verb"), Role("c", &ClusterRoleV1Rule{NonResourceUrls: jsii.Strings("/healthz"), Verbs: &[]*string{nil}}))

	expect(synthtest.NextLine(), "main/wrong-type", "rule", "type string", "ClusterRoleV1Rule", "[input/wrong-type]")
	NewClusterRoleV1(stack, new("wrong-type"), &ClusterRoleV1Config{Metadata: named("d"), Rule: "s3cret"})

	expect(synthtest.NextLine(), "main/other-struct", "rule[0]", "clusterrole.ClusterRoleRule", "ClusterRoleV1Rule")
	NewClusterRoleV1(stack, new("other-struct"), &ClusterRoleV1Config{Metadata: named("e"), Rule: []*ClusterRoleRule{{}}})

	expect(synthtest.NextLine(), "main/count", "count", "a number", "[input/wrong-type]")
	NewClusterRoleV1(stack, new("count"), &ClusterRoleV1Config{Metadata: named("f"), Count: "s3cret"})

	expect(synthtest.NextLine(), "main/depends", "depends_on[0]", "[input/nil-element]")
	NewClusterRoleV1(stack, new("depends"), &ClusterRoleV1Config{Metadata: named("g"), DependsOn: &[]cdktf.ITerraformDependable{nil}})

	expect(synthtest.NextLine(), "main/bytes", "metadata.name", "UTF-8", "[input/invalid-value]")
	NewClusterRoleV1(stack, new("bytes"), Role("s3cret\xff", ReadOnly("", "pods")))

	expect(synthtest.NextLine(), "main/flag", "insecure", "bool", "[input/wrong-type]")
	provider.NewKubernetesProvider(stack, new("flag"), &provider.KubernetesProviderConfig{Alias: new("flag"), Insecure: math.Pi})

	role := NewClusterRoleV1(stack, new("setter"), Role("h", ReadOnly("", "pods")))
	expect(synthtest.NextLine(), "main/setter", "rule", "type int")
	role.PutRule(7)

	message := synthtest.Failure(cdktf.App_Of(stack).Synth)
	for _, parts := range want {
		if !hasLineWith(message, parts) {
			t.Errorf("no line has all of %q", parts)
		}
	}
	if javaScriptTrace.MatchString(message) || strings.Contains(message, "s3cret") {
		t.Error("the message holds a JavaScript trace or a value")
	}
	if t.Failed() {
		t.Log(message)
	}
}

func hasLineWith(text string, parts []string) bool {
lines:
	for line := range strings.Lines(text) {
		for _, part := range parts {
			if !strings.Contains(line, part) {
				continue lines
			}
		}
		return true
	}
	return false
}

func TestBadInputStopsASynthThatSkipsValidation(t *testing.T) {
	stack := synthtest.Stack(t)
	line := synthtest.NextLine()
	NewClusterRoleV1(stack, new("role"), Role("a", nil))
	message := synthtest.Failure(func() { cdktf.Testing_Synth(stack, new(false)) })
	if !hasLineWith(message, []string{line, "main/role", "rule[0]"}) || javaScriptTrace.MatchString(message) {
		t.Errorf("got %q", message)
	}
}

func TestASetterMendsBadInput(t *testing.T) {
	stack := synthtest.Stack(t)
	NewClusterRoleV1(stack, new("role"), Role("a", nil)).PutRule([]*ClusterRoleV1Rule{AllowURLs([]string{"get"}, "/healthz")})
	got := synthtest.Synth(t, stack).At("resource", "kubernetes_cluster_role_v1", "role", "rule").String()
	if want := `[{"non_resource_urls":["/healthz"],"verbs":["get"]}]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestASetterWithNoEffectWarns(t *testing.T) {
	stack := synthtest.Stack(t)
	role := NewClusterRoleV1(stack, new("role"), Role("a", ReadOnly("", "pods")))
	line := synthtest.NextLine()
	role.Rule().Get(new(0.0)).SetVerbs(jsii.Strings("delete"))
	findings := synthcheck.Findings(stack)
	if len(findings) != 1 || !hasLineWith(findings[0].String(), []string{line, "warning", "rule[0].verbs", "[input/detached-setter]"}) {
		t.Errorf("got %v", findings)
	}
}

func TestInputIsCopiedOnItsWayInAndOut(t *testing.T) {
	stack := synthtest.Stack(t)
	config := Role("first", ReadOnly("", "pods"))
	role := NewClusterRoleV1(stack, new("role"), config)
	*config.Metadata.Name = "second"
	*role.MetadataInput().Name = "third"
	role.SetId(new("id")) // This sends all of the values again.
	if got := synthtest.Synth(t, stack).At("resource", "kubernetes_cluster_role_v1", "role", "metadata", "name").Value; got != "first" {
		t.Errorf("the name is %v", got)
	}
}
