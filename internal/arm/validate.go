package arm

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/ruleid"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
	"github.com/fleetcdk/fleetcdk/schema"
)

// validator checks typed values, which the checks at synth never see: they get the deployment.
type validator struct{ findings []check.Finding }

func validate(r *schema.Resource, values map[string]any) []check.Finding {
	var v validator
	if r.Deprecated != "" {
		v.findings = append(v.findings, check.Finding{Rule: ruleid.AzureRetired, Severity: check.Warning, Message: r.Deprecated})
	}
	v.findings = append(v.findings, objects.Fit(r, values)...)
	v.secrets(nil, r.Root, values)
	v.cluster(values)
	v.sources(values)
	return v.findings
}

func (v *validator) fail(rule string, at kube.Path, format string, args ...any) {
	v.findings = append(v.findings, check.Finding{
		Rule: rule, Severity: check.Error, Field: at.String(), Message: fmt.Sprintf(format, args...),
	})
}

// secrets finds the Key Vault references. No list or map holds objects that have any.
func (v *validator) secrets(at kube.Path, t *schema.Type, values map[string]any) {
	for _, f := range t.Fields {
		value, given := values[f.Name].(map[string]any)
		if secret, ok := strings.CutSuffix(f.Name, FromKeyVault); ok && given {
			v.keyVault(at.Then(f.Name), f.Type, value, values[secret])
		} else if given {
			v.secrets(at.Then(f.Name), f.Type, value)
		}
	}
}

// keyVault checks references against the plain value of the same secret.
func (v *validator) keyVault(path kube.Path, t *schema.Type, entries map[string]any, plain any) {
	const twice = "the secret is also given as a plain value; keep one of the two"
	if t.Kind == schema.Object {
		if plain != nil {
			v.fail(ruleid.AzureConflict, path, twice)
		}
		return
	}

	given, _ := plain.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		if unfitKey(key) {
			v.fail(ruleid.Pattern, path, `each key must be known at synth, and be neither "copy" nor in square brackets`)
		} else if given[key] != nil {
			v.fail(ruleid.AzureConflict, path.Then(key), twice)
		}
	}
}

func (v *validator) cluster(values map[string]any) {
	clusterType, _ := values[clusterResourceName].(string)
	given, want := values[clusterRp], clusterRps[clusterType]
	switch {
	case given == nil && tree.IsComputed(clusterType):
		v.fail(ruleid.Required, kube.Path{clusterRp}, "is required when ClusterResourceName is a token")
	case given != nil && want != "" && given != want && !tree.IsComputed(given):
		v.fail(ruleid.AzureConflict, kube.Path{clusterRp}, "%s belong to %s; leave ClusterRp unset", clusterType, want)
	}
}

// sources refuses a source that Azure would not read.
func (v *validator) sources(values map[string]any) {
	kind := values["sourceKind"]
	for _, source := range slices.Sorted(maps.Keys(sourceKinds)) {
		switch {
		case values[source] == nil || tree.IsComputed(kind):
		case kind == nil:
			kind = sourceKinds[source]
		case kind != sourceKinds[source]:
			v.fail(ruleid.AzureConflict, kube.Path{source}, "a configuration has one source, which must fit SourceKind; remove this one or the other")
		}
	}
}
