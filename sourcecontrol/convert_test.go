package sourcecontrol

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/keyvault"
)

func settings(dropped []Dropped) (names []string) {
	for _, d := range dropped {
		names = append(names, d.Setting)
	}
	return names
}

func TestFlags(t *testing.T) {
	seconds := func(n *float64) any {
		if n == nil {
			return "-"
		}
		return *n
	}
	const (
		defaults = "master 300 - root=./ false 300 -"
		token    = "${TfToken[TOKEN.1]}"
	)
	for _, c := range []struct{ params, want, dropped string }{
		{"", defaults, ""},
		{"--git-readonly --git-branch main --git-path='a b,c/D' --sync-garbage-collection", "main 300 - a-b=a b true 300 - c-d=c/D true 300 -", ""},
		{"--git-poll-interval=1m30s --git-timeout 500ms\n\t--sync-interval=1h --sync-timeout=2m", "master 90 1 root=./ false 3600 120", ""},
		{"--git-path=a/b --git-path=a.b", "master 300 - a-b=a/b false 300 - a-b-2=a.b false 300 -", ""},
		{"--git-path=" + strings.Repeat("x", 29) + "/y", "master 300 - " + strings.Repeat("x", 29) + "=" + strings.Repeat("x", 29) + "/y false 300 -", ""},
		{"--git-branch=" + token + " --git-path ${a ? b : c}", token + " 300 - path=${a ? b : c} false 300 -", ""},
		{"--sync-garbage-collection=false", defaults, ""},
		{"--sync-garbage-collection-dry --sync-garbage-collection", defaults, "--sync-garbage-collection-dry"},
		{"--sync-garbage-collection=" + token, defaults, "--sync-garbage-collection"},
		{"--token hush --git-email=hush --manifest-generation -l hush", defaults, "--token --git-email --manifest-generation -l"},
		{"--sync-interval=hush --git-timeout=0s --git-branch", defaults, "--sync-interval --git-timeout --git-branch"},
		{token, defaults, "OperatorParams"},
		{"hush", defaults, "OperatorParams"},
	} {
		v2, dropped := ToFluxV2(&SourceControlConfigurationConfig{OperatorParams: &c.params})
		git := v2.GitRepository
		got := fmt.Sprintf("%s %v %v", *git.RepositoryRef.Branch, seconds(git.SyncIntervalInSeconds), seconds(git.TimeoutInSeconds))
		for _, name := range slices.Sorted(maps.Keys(v2.Kustomizations)) {
			k := v2.Kustomizations[name]
			got += fmt.Sprintf(" %s=%s %v %v %v", name, *k.Path, k.Prune, seconds(k.SyncIntervalInSeconds), seconds(k.TimeoutInSeconds))
		}
		if got != c.want || strings.Join(settings(dropped), " ") != c.dropped || strings.Contains(fmt.Sprint(dropped), "hush") {
			t.Errorf("%q gives %q and drops %q", c.params, got, dropped)
		}
	}
}

func TestFieldsWithoutACounterpartAreNamed(t *testing.T) {
	v1 := &SourceControlConfigurationConfig{
		Name: new("SRS_GitHubConfig"), OperatorInstanceName: new("flux"), EnableHelmOperator: new(true),
		HelmOperatorProperties:                     &SourceControlConfigurationHelmOperatorProperties{},
		ConfigurationProtectedSettings:             &map[string]*string{"httpsUser": new("hush"), "httpsKey": new("hush")},
		ConfigurationProtectedSettingsFromKeyVault: map[string]*keyvault.Secret{"httpsUser": {}},
	}
	v2, dropped := ToFluxV2(v1)
	want := []string{
		"Name", "ConfigurationProtectedSettingsFromKeyVault.httpsUser", "ConfigurationProtectedSettings.httpsUser",
		"OperatorInstanceName", "EnableHelmOperator", "HelmOperatorProperties",
	}
	if !slices.Equal(settings(dropped), want) {
		t.Errorf("dropped %q", dropped)
	}
	if kept := *v2.ConfigurationProtectedSettings; *v2.Name != "srs-githubconfig" || len(kept) != 1 || kept["httpsKey"] == nil {
		t.Errorf("got the name %s and the settings %v", *v2.Name, kept)
	}
	if len(*v1.ConfigurationProtectedSettings) != 2 {
		t.Error("the input was changed")
	}
}

// This holds for fields that are added later, too.
func TestNoFieldIsLostSilently(t *testing.T) {
	empty, _ := ToFluxV2(&SourceControlConfigurationConfig{})
	for field := range reflect.TypeFor[SourceControlConfigurationConfig]().Fields() {
		var v1 SourceControlConfigurationConfig
		value := reflect.ValueOf(&v1).Elem().FieldByIndex(field.Index)
		switch kind := field.Type.Kind(); {
		case field.Name == "OperatorType": // Its one value is "Flux".
			continue
		case field.Type == reflect.TypeFor[*string]():
			value.Set(reflect.ValueOf(new("text")))
		case kind == reflect.Pointer:
			value.Set(reflect.New(field.Type.Elem()))
		case kind == reflect.Map:
			value.Set(reflect.MakeMap(field.Type))
		case field.Type.NumMethod() == 0:
			value.Set(reflect.ValueOf(true))
		case field.Name == "ForEach":
			v1.ForEach = struct{ cdktf.ITerraformIterator }{}
		default:
			v1.Provider = struct{ cdktf.TerraformProvider }{}
		}
		if v2, dropped := ToFluxV2(&v1); reflect.DeepEqual(v2, empty) && len(dropped) == 0 {
			t.Errorf("%s is neither carried over nor named", field.Name)
		}
	}
}

func TestWordsOfFlags(t *testing.T) {
	for params, want := range map[string][]string{
		` --a='b c'  "d' e" it's`:                      {`--a='b c'`, `"d' e"`, "it's"},
		`--git-branch=${lookup({a = "}"}, "a b")} --b`: {`--git-branch=${lookup({a = "}"}, "a b")}`, "--b"},
		`--a=$${b c}`: {"--a=$${b", "c}"},
	} {
		if got := splitWords(params); !slices.Equal(got, want) {
			t.Errorf("%s gives %q", params, got)
		}
	}
}

// Splitting loses nothing but space, and every conversion syncs some path.
func FuzzOperatorParams(f *testing.F) {
	for _, seed := range []string{"", "--git-path a,b --git-branch='x y'", `--git-path=${f("a b")} --sync-interval=1m "`, "--git-path=, -x ${"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, params string) {
		squeezed := strings.NewReplacer(" ", "", "\t", "", "\r", "", "\n", "", "\f", "").Replace
		if words := splitWords(params); squeezed(strings.Join(words, "")) != squeezed(params) {
			t.Errorf("the words are %q", words)
		}
		if v2, _ := ToFluxV2(&SourceControlConfigurationConfig{OperatorParams: &params}); len(v2.Kustomizations) == 0 {
			t.Error("nothing is synced")
		}
	})
}
