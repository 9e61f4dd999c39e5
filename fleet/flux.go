package fleet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
)

// On a cluster whose cloud runs no GitOps for it, a source becomes Flux's own objects. They have the names and the interval that Azure gives them.

const (
	fluxNamespace = "flux-system"
	fluxInterval  = "10m"
)

// fluxRefusal says why Flux's own objects cannot hold a baseline's sources, or is empty.
func fluxRefusal(m *Member, b *Baseline) string {
	for _, s := range b.sources {
		isSSH, isHTTP := strings.HasPrefix(s.URL, "ssh://"), strings.HasPrefix(s.URL, "https://") || strings.HasPrefix(s.URL, "http://")
		switch {
		case s.validate() != nil: // That has been told.
		case !isSSH && !isHTTP && !tree.IsComputed(s.URL):
			return fmt.Sprintf("Flux needs the URL of source %q to start with https://, http:// or ssh://, as in ssh://git@HOST/PATH", s.Name)
		case passwordInURL.MatchString(s.URL):
			return fmt.Sprintf("the URL of source %q holds a credential, which anyone who reads the GitRepository would see, so set TokenVariable or SecretName", s.Name)
		case s.TokenVariable != "" && !strings.HasPrefix(s.URL, "https://") && !tree.IsComputed(s.URL):
			return fmt.Sprintf("Flux sends the token of source %q only to a URL that starts with https://", s.Name)
		case isSSH && s.SSHKeyVariable == "" && s.SecretName == "":
			return fmt.Sprintf("Flux needs an SSHKeyVariable or a SecretName for the URL of source %q", s.Name)
		case s.variable() != "" && !m.direct:
			return fmt.Sprintf("kubernetes_manifest would show the credential of source %q in plans, so make the fleet Direct or set SecretName", s.Name)
		default:
			if why := s.kustomizationsRefusal(); why != "" {
				return why
			}
		}
	}
	return ""
}

// passwordInURL matches a token that stands alone too, as hosts of Git take one for the user.
var passwordInURL = regexp.MustCompile(`^\w+://([^/@]*:[^/@]*|[^/@]{32,})@`)

func (s source) kustomizationsRefusal() string {
	var names []string
	for _, k := range s.Kustomizations {
		if !isName(k.Name) || !isName(s.nameOf(k.Name)) { // Flux writes it into a label.
			return fmt.Sprintf("the Kustomization's name %q %s", s.nameOf(k.Name), notName)
		}
		if slices.Contains(names, k.Name) {
			return fmt.Sprintf("source %q has two Kustomizations named %q", s.Name, k.Name)
		}
		names = append(names, k.Name)
	}
	for _, k := range s.Kustomizations {
		for _, name := range k.DependsOn {
			if !slices.Contains(names, name) {
				return fmt.Sprintf("the Kustomization %q depends on %q, which source %q does not have", k.Name, name, s.Name)
			}
		}
	}
	return ""
}

func (s source) nameOf(kustomization string) string { return s.Name + "-" + kustomization }

// fluxObjects gives a GitRepository, its Kustomizations, and any Secret.
func (s source) fluxObjects() (all []any) {
	type fields = map[string]any
	add := func(apiVersion, kind, name, key string, content fields) {
		all = append(all, fields{"apiVersion": apiVersion, "kind": kind, "metadata": fields{"name": name, "namespace": fluxNamespace}, key: content})
	}
	sort, revision, _ := s.revision()
	repository := fields{"url": s.URL, "interval": fluxInterval, "ref": fields{sort: revision}}
	secret, credential := s.Name+"-auth", "${var."+s.variable()+"}"
	switch {
	case s.TokenVariable != "":
		add("v1", "Secret", secret, "stringData", fields{"username": objects.Literal(s.User), "password": credential})
	case s.SSHKeyVariable != "":
		add("v1", "Secret", secret, "stringData", fields{"identity": credential, "known_hosts": objects.Literal(s.KnownHosts)})
	default:
		secret = s.SecretName
	}
	if secret != "" {
		repository["secretRef"] = fields{"name": secret}
	}
	add(kube.FluxSourceGroup+"/v1", "GitRepository", s.Name, "spec", repository)

	for _, k := range s.Kustomizations {
		spec := fields{"interval": fluxInterval, "path": optional(k.Path), "prune": !k.NoPrune, "sourceRef": fields{"kind": "GitRepository", "name": s.Name}}
		var first []fields
		for _, name := range k.DependsOn {
			first = append(first, fields{"name": s.nameOf(name)})
		}
		if spec["dependsOn"] = first; len(s.values) > 0 {
			spec["postBuild"] = fields{"substitute": s.values}
		}
		add(kube.FluxKustomizeGroup+"/v1", "Kustomization", s.nameOf(k.Name), "spec", spec)
	}
	return all
}
