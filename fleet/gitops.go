package fleet

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/Masterminds/semver/v3"
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/fleetcdk/fleetcdk/binding"
	flux "github.com/fleetcdk/fleetcdk/fluxconfiguration"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
)

// GitSource is a revision of a Git repository, and what to apply from it.
type GitSource struct {
	// Name, a DNS label, names the Flux configuration or the GitRepository. No two sources of a cluster share one.
	Name string
	// Set one of Branch, Tag, Commit and Semver.
	URL, Branch string
	// Kustomizations are the folders to apply. On GKE there can be only one.
	Kustomizations []Kustomization
	// User and TokenVariable sign in over HTTPS. Each stack declares a sensitive
	// Terraform variable of that name, so the token comes from TF_VAR_<name> at deploy.
	User, TokenVariable string

	// Commit is a whole hash, and Semver a range of tags such as ">=1.2.0 <2.0.0". GKE takes no Semver.
	Tag, Commit, Semver string
	// SSHKeyVariable names such a variable for a private key, and KnownHosts has the server's lines of a known_hosts file.
	SSHKeyVariable, KnownHosts string
	// SecretName signs in with a Secret that is in flux-system already, in place of a variable.
	SecretName string
	// Substitute gives a cluster's values for the ${name} in the folders' objects, as plain text. Arc and GKE cannot take it.
	Substitute func(c Cluster) map[string]string
}

// Kustomization is a folder of a repository.
type Kustomization struct {
	Name, Path string
	// DependsOn names those of the same source that must be ready first.
	DependsOn []string
	// NoPrune leaves objects on the cluster when they leave the folder, and when the Kustomization or its source is
	// removed or renamed. Deploy it before such a change. GKE cannot take it.
	NoPrune bool
}

type source struct {
	GitSource
	site binding.Site
	// values are those of Substitute, in the copy that a member has.
	values map[string]string
}

// revision gives the sort of the source's revision, in the word that Flux and Azure both have for it, and how many are set.
func (s GitSource) revision() (sort, value string, count int) {
	for _, r := range [][2]string{
		{flux.ReferenceTypeBranch, s.Branch}, {flux.ReferenceTypeTag, s.Tag}, {flux.ReferenceTypeCommit, s.Commit}, {flux.ReferenceTypeSemver, s.Semver},
	} {
		if r[1] != "" {
			sort, value, count = r[0], r[1], count+1
		}
	}
	return sort, value, count
}

// variable names the one that holds the source's credential, if there is one.
func (s GitSource) variable() string { return cmp.Or(s.TokenVariable, s.SSHKeyVariable) }

var (
	commitHash = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)
	sshURL     = regexp.MustCompile(`^(ssh://|[^/]*@[^/]*:)`)
)

// validate returns what is wrong with a source on any cluster.
func (s GitSource) validate() error {
	_, _, revisions := s.revision()
	_, badRange := semver.NewConstraint(s.Semver)
	switch {
	case !isName(s.Name):
		return fmt.Errorf("the source's name %q %s", s.Name, notName)
	case s.URL == "" || revisions != 1 || len(s.Kustomizations) == 0:
		return fmt.Errorf("source %q needs a URL, just one of Branch, Tag, Commit and Semver, and at least one of Kustomizations", s.Name)
	case s.Commit != "" && !tree.IsComputed(s.Commit) && !commitHash.MatchString(s.Commit):
		return fmt.Errorf("the Commit of source %q must be a whole hash, in lower case", s.Name)
	case s.Semver != "" && !tree.IsComputed(s.Semver) && badRange != nil:
		return fmt.Errorf(`the Semver of source %q is no range; write one such as ">=1.2.0 <2.0.0"`, s.Name)
	}
	if err := s.validateSignIn(); err != nil {
		return fmt.Errorf("source %q %w", s.Name, err)
	}
	return nil
}

// validateSignIn quotes no value, in case it is the credential itself.
func (s GitSource) validateSignIn() error {
	switch {
	case (s.User == "") != (s.TokenVariable == ""):
		return errors.New("needs both User and TokenVariable, or neither")
	case (s.SSHKeyVariable == "") != (s.KnownHosts == ""):
		return errors.New("needs both SSHKeyVariable and KnownHosts, or neither")
	case len(nonEmpty([]string{s.TokenVariable, s.SSHKeyVariable, s.SecretName})) > 1:
		return errors.New("can have only one of TokenVariable, SSHKeyVariable and SecretName")
	case s.variable() != "" && len(validation.IsCIdentifier(s.variable())) > 0:
		return errors.New("needs the name of a variable for its TokenVariable or SSHKeyVariable, in letters, digits and underscores")
	case slices.Contains([]string{"count", "depends_on", "for_each", "lifecycle", "locals", "providers", "source", "version"}, s.variable()):
		return errors.New("needs another name for its variable, since Terraform reserves this one")
	case s.SecretName != "" && !tree.IsComputed(s.SecretName) && len(validation.IsDNS1123Subdomain(s.SecretName)) > 0:
		return errors.New("needs the name of a Secret for its SecretName, in lower-case letters, digits, hyphens and dots")
	case s.SSHKeyVariable != "" && !tree.IsComputed(s.URL) && !sshURL.MatchString(s.URL):
		return errors.New("has an SSHKeyVariable, so its URL must start with ssh://")
	}
	return nil
}

// on gives the source as one cluster has it.
func (s source) on(c Cluster) (source, error) {
	if c.NoPrune {
		s.Kustomizations = slices.Clone(s.Kustomizations)
		for i := range s.Kustomizations {
			s.Kustomizations[i].NoPrune = true
		}
	}
	if s.Substitute != nil {
		s.values = maps.Clone(s.Substitute(c))
	}
	for _, name := range slices.Sorted(maps.Keys(s.values)) {
		if len(validation.IsCIdentifier(name)) > 0 {
			return s, fmt.Errorf("source %q substitutes %q, and Flux takes only names of letters, digits and underscores that start with no digit", s.Name, name)
		}
		s.values[name] = objects.Literal(s.values[name])
	}
	return s, nil
}

// addVariables gives the scope of the member's sources, and a token for each variable that they name.
func (m *Member) addVariables() (scope constructs.Construct, tokens map[string]*string) {
	if len(m.sources) == 0 {
		return nil, nil
	}
	scope = constructs.NewConstruct(m.Stack, new("sources"))
	for _, s := range m.sources {
		if name := s.variable(); name != "" && tokens[name] == nil {
			// No source's name holds an underscore, so this id is free.
			variable := cdktf.NewTerraformVariable(scope, new("var_"+name), &cdktf.TerraformVariableConfig{Type: new("string"), Sensitive: new(true)})
			variable.OverrideLogicalId(&name)
			put(&tokens, name, variable.StringValue())
		}
	}
	return scope, tokens
}
