package fleet_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/everyday/namespace"
	"github.com/fleetcdk/fleetcdk/fleet"
	"github.com/fleetcdk/fleetcdk/internal/testing/synthtest"
	"github.com/fleetcdk/fleetcdk/manifest"
	"github.com/fleetcdk/fleetcdk/provider"
)

func TestMistakesInTheDescription(t *testing.T) {
	type (
		clusters  = []fleet.Cluster
		baselines = []*fleet.Baseline
	)
	one, aks, gke := clusters{plain("a", "prod")}, clusters{{Name: "a", Platform: fleet.AKS{ID: aksID}}}, clusters{{Name: "a", Platform: fleet.GKE{ID: gkeID}}}
	all := func() *fleet.Baseline { return fleet.NewBaseline("b", "") }
	source := func(change func(*fleet.GitSource)) baselines {
		s := git("s")
		change(&s)
		return baselines{all().GitOps(s)}
	}
	shared := reader("shared")
	for want, config := range map[string]fleet.Config{
		"at least one cluster":                    {},
		`"Big" of Clusters[0] is not a DNS`:       {Clusters: clusters{plain("Big", "prod")}},
		"the same name":                           {Clusters: clusters{plain("a", "prod"), onHub("a")}},
		"the cluster a again":                     {Clusters: clusters{plain("a", "prod"), {Name: "b", Kubernetes: fleet.Kubeconfig("config", "a")}}},
		"nothing reaches the cluster":             {Clusters: clusters{{Name: "a"}}},
		"nothing reaches the hub":                 {Clusters: clusters{{Name: "a", Platform: fleet.Hive{}}}},
		"have an Alias":                           {Clusters: clusters{{Name: "a", Kubernetes: &provider.KubernetesProviderConfig{Alias: new("x")}}}},
		"connectedClusters/NAME":                  {Clusters: clusters{{Name: "a", Platform: fleet.Arc{ID: aksID}}}},
		"not a GKE cluster's ID":                  {Clusters: clusters{{Name: "a", Platform: fleet.GKE{ID: "c"}}}},
		"the fleet's to set":                      {Clusters: clusters{{Name: "a", Platform: fleet.GKE{ID: gkeID}, Labels: map[string]string{fleet.NameLabel: "b"}}}},
		"this cluster's stack already":            {Clusters: clusters{plain("taken", "prod")}},
		`Waves[0] has the selector "env in"`:      {Clusters: one, Waves: []string{"env in"}},
		"Baselines[0] is nil":                     {Clusters: one, Baselines: baselines{nil}},
		"a nil function":                          {Clusters: one, Baselines: baselines{all().Build(nil)}},
		"is nil, or has no name":                  {Clusters: one, Baselines: baselines{all().Roles(nil)}},
		"has no name that is known":               {Clusters: one, Baselines: baselines{all().Roles(reader(*cdktf.Token_AsString(cdktf.Fn_Uuid(), nil)))}},
		`"reader", as baseline "everything"`:      {Clusters: one, Baselines: baselines{everything(""), all().Roles(reader("reader").WithLabel("a", "b"))}},
		"and the two differ":                      {Clusters: one, Baselines: baselines{all().Objects(settings("a")), all().Objects(&manifest.ManifestConfig{Manifest: settings("a"), Wait: manifest.WaitFor("a", "b")})}},
		"YAML text:2: ":                           {Clusters: one, Baselines: baselines{all().Objects("a: 1\na: s3cret")}},
		"an object is nil":                        {Clusters: one, Baselines: baselines{all().Objects(nil)}},
		"apiVersion: every object needs":          {Clusters: one, Baselines: baselines{all().Objects("{kind: Secret, metadata: {name: a}, data: {a: s3cret}}")}},
		"want a Kubernetes object":                {Clusters: one, Baselines: baselines{all().ObjectsFor(func(fleet.Cluster) []any { return []any{3} })}},
		"made from its kind":                      {Clusters: one, Baselines: baselines{all().Objects(namespace.Named("${var.a}"))}},
		"use a loop in Go":                        {Clusters: one, Baselines: baselines{all().Objects(&manifest.ManifestConfig{Manifest: settings("a"), Count: 2})}},
		"a patch is no object":                    {Clusters: one, Baselines: baselines{all().Objects(&manifest.ManifestPatchConfig{Manifest: settings("a")})}},
		"only in a Direct fleet":                  {Clusters: one, Baselines: baselines{all().Adopt()}},
		"needs a metadata.namespace":              {Clusters: one, Baselines: baselines{all().Objects("{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}}")}},
		"holds a credential":                      {Clusters: one, Baselines: source(func(s *fleet.GitSource) { s.URL = "https://bot:s3cret@example.com/a.git" })},
		"only to a URL that starts with https://": {Clusters: one, Baselines: source(func(s *fleet.GitSource) { s.URL, s.User, s.TokenVariable = "http://example.com", "u", "v" })},
		"Terraform reserves":                      {Clusters: aks, Baselines: source(func(s *fleet.GitSource) { s.User, s.TokenVariable = "u", "count" })},
		"the name of a Secret":                    {Clusters: aks, Baselines: source(func(s *fleet.GitSource) { s.SecretName = "s3cret!" })},
		"wrap it in manifest.Literal": {Clusters: clusters{{Name: "a", Kubernetes: one[0].Kubernetes, Values: map[string]string{"v": "${s3cret}"}}},
			Baselines: baselines{all().ObjectsFor(func(c fleet.Cluster) []any { return []any{reader("a").WithLabel("a", c.Values["v"])} })}},
		"has a nil function": {Clusters: one, Baselines: baselines{all().ObjectsFor(nil)}},
		"make a new one for each": {Clusters: many(2), Baselines: baselines{all().ObjectsFor(func(c fleet.Cluster) []any {
			shared.Metadata.Name = &c.Name
			return []any{shared}
		})}},
		"from the platform's SignIn":           {Clusters: clusters{{Name: "a", Platform: fleet.EKS{}}}},
		"just one of Branch":                   {Clusters: one, Baselines: source(func(s *fleet.GitSource) { s.Tag = "v1" })},
		"a whole hash":                         {Clusters: one, Baselines: source(func(s *fleet.GitSource) { s.Branch, s.Commit = "", "abc1234" })},
		"is no range":                          {Clusters: one, Baselines: source(func(s *fleet.GitSource) { s.Branch, s.Semver = "", "newest" })},
		"and KnownHosts":                       {Clusters: one, Baselines: source(func(s *fleet.GitSource) { s.SSHKeyVariable = "s3cret" })},
		"must start with ssh://":               {Clusters: aks, Baselines: source(func(s *fleet.GitSource) { s.SSHKeyVariable, s.KnownHosts = "key", "h" })},
		"only one of TokenVariable":            {Clusters: aks, Baselines: source(func(s *fleet.GitSource) { s.User, s.TokenVariable, s.SecretName = "u", "v", "s" })},
		"ssh://git@HOST/PATH":                  {Clusters: one, Baselines: source(func(s *fleet.GitSource) { s.URL = "git@example.com:a.git" })},
		"or a SecretName":                      {Clusters: one, Baselines: source(func(s *fleet.GitSource) { s.URL = "ssh://git@example.com/a.git" })},
		`selector "fleetcdk/platform!=hive"`:   {Clusters: clusters{onHub("a")}, Baselines: source(func(s *fleet.GitSource) { s.User, s.TokenVariable = "u", "v" })},
		`name "s-All" is not a DNS`:            {Clusters: one, Baselines: source(func(s *fleet.GitSource) { s.Kustomizations[0].Name = "All" })},
		"two Kustomizations named":             {Clusters: one, Baselines: source(func(s *fleet.GitSource) { s.Kustomizations = append(s.Kustomizations, s.Kustomizations...) })},
		`depends on "none"`:                    {Clusters: one, Baselines: source(func(s *fleet.GitSource) { s.Kustomizations[0].DependsOn = []string{"none"} })},
		`substitutes "a-b"`:                    {Clusters: one, Baselines: source(func(s *fleet.GitSource) { s.Substitute = substitute("a-b") })},
		"no substitutions for Arc":             {Clusters: clusters{{Name: "a", Platform: fleet.Arc{ID: arcID}}}, Baselines: source(func(s *fleet.GitSource) { s.Substitute = substitute("a") })},
		"has no Semver, Substitute or NoPrune": {Clusters: gke, Baselines: source(func(s *fleet.GitSource) { s.Kustomizations[0].NoPrune = true })},
		"would deploy to the hub":              {Clusters: clusters{onHub("a")}, Baselines: baselines{all().Build(func(*fleet.Member) {})}},
		"nothing reaches the API server":       {Clusters: aks, Baselines: baselines{everything("")}},
		`source "s", as baseline`:              {Clusters: aks, Baselines: baselines{all().GitOps(git("s")), all().GitOps(git("s"))}},
		"needs a URL":                          {Clusters: aks, Baselines: source(func(s *fleet.GitSource) { s.Branch = "" })},
		"both User and TokenVariable":          {Clusters: aks, Baselines: source(func(s *fleet.GitSource) { s.User = "u" })},
		"the name of a variable":               {Clusters: aks, Baselines: source(func(s *fleet.GitSource) { s.User, s.TokenVariable = "u", "s3cret!" })},
		"follows one repository":               {Clusters: gke, Baselines: baselines{all().GitOps(git("s")), all().GitOps(git("t"))}},
		"applies one folder":                   {Clusters: gke, Baselines: source(func(s *fleet.GitSource) { s.Kustomizations = make([]fleet.Kustomization, 2) })},
		"reads credentials from a Secret":      {Clusters: gke, Baselines: source(func(s *fleet.GitSource) { s.User, s.TokenVariable = "u", "v" })},
	} {
		app := synthtest.App(t)
		cdktf.NewTerraformStack(app, new("f-taken"))
		_, err := fleet.New(app, "f", &config)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "_test.go:") ||
			strings.Contains(err.Error(), "\n") || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("got %v; want one line with %q", err, want)
		}
		if n := len(*app.Node().Children()); n != 1 {
			t.Errorf("%q: the app has %d children", want, n)
		}
	}
}

func many(n int) (clusters []fleet.Cluster) {
	for i := range n {
		clusters = append(clusters, plain(fmt.Sprint("c", i), "prod"))
	}
	return clusters
}

func TestARefusalIsToldOnceWithItsLine(t *testing.T) {
	line := synthtest.NextLine()
	baseline := fleet.NewBaseline("flux", "").GitOps(fleet.GitSource{Name: "s", URL: "example.com/a", Tag: "v1", Kustomizations: make([]fleet.Kustomization, 1)})
	_, err := fleet.New(synthtest.App(t), "f", &fleet.Config{Clusters: many(5), Baselines: []*fleet.Baseline{baseline}})
	if err == nil || !strings.HasPrefix(err.Error(), line+": ") || !strings.HasSuffix(err.Error(), "(5 clusters: c0, c1, c2, …)") || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v", err)
	}
}

func TestAFindingIsToldOnceWithItsLine(t *testing.T) {
	baseline := fleet.NewBaseline("access", "")
	line := synthtest.NextLine()
	baseline.Roles(clusterrole.Role("idle", clusterrole.Allow(nil, "", "pods")))
	app, _ := build(t, &fleet.Config{Clusters: many(5), Baselines: []*fleet.Baseline{baseline}})
	message := synthtest.Failure(app.Synth)
	if strings.Count(message, line+": error: ClusterRole/idle") != 1 || !strings.Contains(message, "in 5 clusters") {
		t.Errorf("got %s", message)
	}
}

func TestTheChecksSeeEachClusterWhole(t *testing.T) {
	_, stacks := synth(t, &fleet.Config{
		Clusters: append(many(3), onHub("h0"), onHub("h1")),
		Baselines: []*fleet.Baseline{
			fleet.NewBaseline("roles", "fleetcdk/name in (c0,h0)").Roles(reader("pod-reader")),
			fleet.NewBaseline("bindings", "").Bindings(clusterrole.Bind("readers", "pod-reader", clusterrole.Group("g"))),
		},
	})
	for name, want := range map[string]string{"c0": "", "c1": "in 2 clusters: f-c1, f-c2", "c2": "", "h0": "", "h1": "pod-reader"} {
		if got := stacks.At("f-"+name, "annotations").String(); !strings.Contains(got, want) || (want == "") != (got == "[]") {
			t.Errorf("%s has the annotations %s; want %q", name, got, want)
		}
	}
}
