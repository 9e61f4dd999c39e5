package checks

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/e2e/standin"
	"github.com/fleetcdk/fleetcdk/filecheck"
)

func readFiles(t *testing.T, paths ...string) *filecheck.Files {
	t.Helper()
	files, err := filecheck.Read(paths...)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func onlyCluster(t *testing.T, files *filecheck.Files) *check.Cluster {
	t.Helper()
	cluster, err := files.Cluster("")
	if err != nil {
		t.Fatal(err)
	}
	return cluster
}

// wantFindings takes each as "rule object".
func wantFindings(t *testing.T, files *filecheck.Files, want ...string) {
	t.Helper()
	var got []string
	findings := files.Check(check.Options{})
	for _, f := range findings {
		got = append(got, f.Rule+" "+f.Object)
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("got %v, want %q", findings, want)
	}
}

func TestBuiltInDataIsCurrent(t *testing.T) {
	harness.NeedTools(t)
	fresh := t.TempDir()
	harness.Dir{Path: harness.Root()}.Run(t, "go", "run", "./internal/cmd/capture", fresh)
	for _, name := range []string{"resources.json", "rbac.json", "flowcontrol.json", "kinds.txt", "kinds_definitions.txt"} {
		want, err := os.ReadFile(filepath.Join(fresh, name))
		if err != nil {
			t.Fatal(err)
		}
		got, err := os.ReadFile(filepath.Join(harness.Root(), "check", "builtin", name))
		if diff := cmp.Diff(string(want), string(got)); err != nil || diff != "" {
			t.Errorf("check/builtin/%s is stale (%v); run `scripts/with-tools go generate ./check`\n%s", name, err, diff)
		}
	}
}

func TestHivesSamplesAreClean(t *testing.T) {
	files := readFiles(t, harness.Hive(t, "..", "samples"))
	if wantFindings(t, files); len(onlyCluster(t, files).Objects()) < 5 {
		t.Error("the samples were not all read")
	}
}

func synthesize(t *testing.T, example string) (outdir string) {
	outdir = t.TempDir()
	harness.Dir{Path: outdir, Env: []string{"CDKTF_OUTDIR=" + outdir}}.Run(t, harness.Build(t, filepath.Join("examples", example)))
	return outdir
}

func TestExamplesAreClean(t *testing.T) {
	harness.NeedTools(t)
	examples, err := filepath.Glob(filepath.Join(harness.Root(), "examples", "*", "main.go"))
	if err != nil || len(examples) < 5 {
		t.Fatalf("found the examples %v: %v", examples, err)
	}
	for _, main := range examples {
		example := filepath.Base(filepath.Dir(main))
		t.Run(example, func(t *testing.T) { wantFindings(t, readFiles(t, synthesize(t, example))) })
	}
}

// planned gives what `terraform show -json` says of a fresh plan.
func planned(t *testing.T, dir harness.Dir) *filecheck.Files {
	t.Helper()
	dir.Run(t, "terraform", "plan", "-input=false", "-out=plan")
	dir.Write(t, "plan.json", dir.Run(t, "terraform", "show", "-json", "plan"))
	return readFiles(t, filepath.Join(dir.Path, "plan.json"))
}

func TestExportsAndPlans(t *testing.T) {
	server := harness.Cluster(t)
	awaitAggregation(t, server)

	t.Run("the server's own objects are clean", func(t *testing.T) {
		for _, format := range []string{"yaml", "json"} {
			export, err := server.Kubectl("", "get", "-A", "-o", format, "--show-managed-fields",
				"clusterroles,clusterrolebindings,roles,rolebindings,flowschemas,prioritylevelconfigurations,namespaces,configmaps,services,priorityclasses,apiservices")
			if err != nil {
				t.Fatal(err)
			}
			dir := harness.Dir{Path: t.TempDir()}
			dir.Write(t, "export."+format, export)
			files := readFiles(t, dir.Path)
			wantFindings(t, files)
			cluster := onlyCluster(t, files)
			if changes := check.Diff(&check.Cluster{}, cluster); len(cluster.Objects()) < 150 || len(changes.Gained)+len(changes.Lost) > 0 {
				t.Errorf("%d objects differ from the built-in ones by %v", len(cluster.Objects()), changes)
			}
		}
	})

	t.Run("a plan reads the same before and after its apply", func(t *testing.T) {
		dir := harness.Dir{Path: t.TempDir(), Env: []string{"KUBE_CONFIG_PATH=" + server.Kubeconfig}}
		if err := os.CopyFS(dir.Path, os.DirFS("testdata/plan")); err != nil {
			t.Fatal(err)
		}
		dir.Run(t, "terraform", "init", "-input=false")
		for _, generated := range []check.Answer{check.Maybe, check.No} {
			files := planned(t, dir)
			wantFindings(t, files, "flowcontrol/missing-level FlowSchema/batch", "rbac/unknown-verb ClusterRole/team-b")
			if _, err := files.Cluster(""); err == nil || !strings.Contains(err.Error(), "plan.json:other") {
				t.Errorf("the alias is not a cluster of its own: %v", err)
			}
			cluster, err := files.Cluster(filepath.Join(dir.Path, "plan.json"))
			if err != nil {
				t.Fatal(err)
			}
			if d := cluster.Can(check.Request{Groups: []string{"dev"}, Verb: "get", Resource: "pods"}); d.Answer != check.Yes || d.Grants[0].From != "ClusterRole/team-a" {
				t.Errorf("got %+v", d)
			}
			if d := cluster.Can(check.Request{Groups: []string{"ops"}, Verb: "get", Resource: "pods"}); d.Answer != generated {
				t.Errorf("for a group that is named at apply, got %+v, want %v", d, generated)
			}
			dir.Run(t, "terraform", "apply", "-input=false", "plan")
		}
	})
}

// Azure is stood in for. The provider is the real one, and so is what it fills into a plan.
func TestAzurePlansAreClean(t *testing.T) {
	harness.NeedTools(t)
	const group = "/subscriptions/" + standin.Subscription + "/resourceGroups/g/providers/"
	dir := harness.Dir{Path: filepath.Join(synthesize(t, "gitops"), "stacks", "gitops"), Env: append(standin.Start(t).Env(),
		"TF_VAR_aks_cluster_id="+group+"Microsoft.ContainerService/managedClusters/a",
		"TF_VAR_arc_cluster_id="+group+"Microsoft.Kubernetes/connectedClusters/b", "TF_VAR_git_token=made-up")}
	dir.Run(t, "terraform", "init", "-input=false")
	wantFindings(t, planned(t, dir))
	dir.Run(t, "terraform", "apply", "-input=false", "plan")
	files := planned(t, dir)
	if wantFindings(t, files); !strings.Contains(onlyCluster(t, files).Graph(), `["infrastructure"]`) {
		t.Error("the kustomizations were not read")
	}
}
