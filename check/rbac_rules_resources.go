package check

import (
	"cmp"
	"slices"
	"strings"
)

// hasAll reports whether every one of the groups is built in, so that we know all that they hold.
func (t *resourceTable) hasAll(groups terms) bool {
	return !slices.ContainsFunc(groups, func(g term) bool { return !g.known || t.byName[g.text] == nil })
}

// checkResources checks the apiGroups and resources of an RBAC or flow-control rule against the built-in API.
func checkResources(v value, groups, resources terms, wrongGroup, unknownResource *Rule) {
	table := builtInResources()
	allKnown := table.hasAll(groups)
	for i, group := range groups {
		if allKnown || !group.known {
			continue
		}
		if meant, wrong := table.meantGroup(group.text, resources); wrong {
			v.get("apiGroups").at(i).report(wrongGroup, "%q is not an API group; did you mean %q?", group.text, meant)
		}
	}
	for i, resource := range resources {
		name, subresource, _ := strings.Cut(resource.text, "/")
		if !resource.known || name == "*" {
			continue
		}
		if subresource == "*" {
			v.get("resources").at(i).report(unknownResource, "%q matches nothing, since * is no wildcard after a slash; list each subresource", resource.text)
			continue
		}
		if !allKnown || len(groups) == 0 {
			continue
		}
		switch r := table.find(groups, name); {
		case r == nil:
			table.reportMissing(v.get("resources").at(i), groups, wrongGroup, unknownResource)
		case subresource != "" && !r.mayHave(subresource):
			var names []string
			for _, s := range r.Subresources {
				names = append(names, name+"/"+s)
			}
			v.get("resources").at(i).report(unknownResource, "%s has no subresource %q%s", name, subresource,
				cmp.Or(didYouMean(resource.text, names), "; remove it"))
		}
	}
}

func (t *resourceTable) find(groups terms, name string) *resource {
	for _, group := range groups {
		if r := t.byName[group.text][name]; r != nil {
			return r
		}
	}
	return nil
}

// mayHave allows for subresources that only the authorizer is asked about, such as the kubelet's.
func (r *resource) mayHave(subresource string) bool {
	if slices.Contains(r.Subresources, subresource) || subresource == "finalizers" || subresource == "status" {
		return true
	}
	return r.Name == "userextras" || r.Name == "nodes" && slices.Contains(kubeletSubresources, subresource)
}

var kubeletSubresources = []string{"log", "metrics", "stats", "spec", "configz", "healthz", "pods", "checkpoint"}

// meantGroup gives the built-in group that a word which cannot be anyone's group stands for.
func (t *resourceTable) meantGroup(group string, resources terms) (meant string, wrong bool) {
	if t.byName[group] != nil || group == "*" {
		return "", false
	}
	if group == "core" || group == "v1" || group == "core/v1" {
		return "", true
	}
	if name, _, versioned := strings.Cut(group, "/"); versioned {
		return name, true
	}
	// A CRD's group has a dot, so one with a dot must be a close slip for the very group that has the resource.
	for _, resource := range resources {
		for _, name := range t.groupsOf[resource.text] {
			if name != "" && (strings.HasPrefix(name, group+".") || nearest(group, []string{name}, 1) != "") {
				return name, true
			}
		}
	}
	return "", false
}

func (t *resourceTable) reportMissing(at value, groups terms, wrongGroup, unknownResource *Rule) {
	text, _ := at.text()
	name, _, _ := strings.Cut(text, "/")
	suffix := text[len(name):]
	var near, everywhere []string
	var alias, elsewhere *resource
	for _, r := range t.all {
		everywhere = append(everywhere, r.Name)
		switch here := groups.has(r.Group); {
		case here:
			if near = append(near, r.Name); r.answersTo(name) {
				alias = r
			}
		case elsewhere == nil && (r.answersTo(name) || name == r.Name+"."+r.Group):
			elsewhere = r
		}
	}
	before, _, dotted := strings.Cut(name, ".")
	switch {
	case alias != nil:
		at.report(unknownResource, "%q matches nothing: a rule needs the plural in lower case%s", text, suggestion(alias.Name+suffix))
	case dotted && slices.Contains(near, before):
		at.report(unknownResource, "%q matches nothing: the group belongs among the API groups%s", text, suggestion(before+suffix))
	case elsewhere != nil:
		at.report(wrongGroup, "%s are in the API group %q, not in %s; put %q in a rule for that group",
			elsewhere.Name, elsewhere.Group, either(groups.strings()), elsewhere.Name+suffix)
	default:
		at.report(unknownResource, "there is no resource %q in the API group %s%s", name, either(groups.strings()),
			cmp.Or(didYouMean(name, near), didYouMean(name, everywhere), "; `kubectl api-resources` lists them"))
	}
}
