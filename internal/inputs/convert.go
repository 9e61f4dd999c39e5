package inputs

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fleetcdk/fleetcdk/check"
	_ "github.com/fleetcdk/fleetcdk/check/cel" // CRDs have CEL rules.
	"github.com/fleetcdk/fleetcdk/internal/kube/yamlread"
)

const (
	// filesCluster names the cluster of the Kubernetes objects that no kustomization lists, unless they join that of a stack or plan.
	filesCluster = "files"
	// oneCluster names the cluster that all are joined into.
	oneCluster = "all"
)

// ForChecks gives the set as the checks read it, and the suppressions that its stacks record.
// Each stack, plan, kustomization or context is a cluster, but for stacks that record a shared one. Other Kubernetes objects
// join the cluster of the stacks or plans if there is just one, and otherwise make one more.
func (s *Set) ForChecks() (check.Input, []check.Suppression) {
	c := converter{stackNames: map[string]bool{}, clusters: map[string]bool{}}
	for _, d := range s.Stacks {
		first := len(c.Blocks)
		c.addStack(d)
		platform, _ := recordedPlatform(d) // Read has told of its error.
		for i := range c.Blocks[first:] {
			c.Blocks[first+i].Platform = platform
		}
	}
	for _, d := range s.Plans {
		c.addPlan(d)
	}
	cluster := filesCluster
	for name := range c.clusters {
		if len(c.clusters) == 1 {
			cluster = name
		}
	}
	c.Documents, c.Gaps, c.Kinds, c.Platform = slices.Clone(s.documents), append(c.Gaps, s.gaps...), s.kind, s.options.Platform
	for i := range c.Documents {
		c.Documents[i].Cluster = cmp.Or(c.Documents[i].Cluster, cluster)
	}
	for i := range c.Gaps {
		if c.Gaps[i].Cluster == filesCluster {
			c.Gaps[i].Cluster = cluster
		}
	}
	for _, b := range s.builds {
		c.Empty = append(c.Empty, b.cluster)
	}
	for _, live := range s.options.Live {
		c.Live = append(c.Live, live.Context)
	}
	if s.options.OneCluster {
		return joined(c.Input, oneCluster), c.suppress
	}
	return c.Input, c.suppress
}

// recordedPlatform gives what synthcheck.Platform noted in a stack.
func recordedPlatform(d yamlread.Document) (check.Platform, error) {
	note := object(d.Value, "//", "fleetcdkPlatform")
	platform, err := check.ParsePlatform(text(note["distribution"]), text(note["kubernetesVersion"]))
	if err != nil {
		return platform, &yamlread.Error{File: d.File, Line: d.Line, Message: "the stack's platform: " + err.Error()}
	}
	return platform, nil
}

type converter struct {
	check.Input
	suppress             []check.Suppression
	stackNames, clusters map[string]bool
}

// joined gives the input with all of it in one cluster. What several kustomizations build alike is there once.
func joined(in check.Input, name string) check.Input {
	out := check.Input{Blocks: slices.Clone(in.Blocks), Moves: in.Moves, Gaps: slices.Clone(in.Gaps), Kinds: in.Kinds, Platform: in.Platform}
	for i := range out.Blocks {
		out.Blocks[i].Cluster = name
	}
	for i := range out.Gaps {
		out.Gaps[i].Cluster = name
	}
	if len(in.Live) > 0 {
		out.Live = []string{name}
	}
	builtFor := map[string]string{}
	for _, d := range in.Documents {
		if d.Built {
			key := d.File + digestOf(d.Value)
			if builtFor[key] = cmp.Or(builtFor[key], d.Cluster); builtFor[key] != d.Cluster {
				continue
			}
		}
		d.Cluster = name
		out.Documents = append(out.Documents, d)
	}
	return out
}

// Check runs the rules on what ForChecks gave. The Problems come first. A finding that several kustomizations share is told once,
// and names them unless they are all that there are.
func (s *Set) Check(in check.Input, options check.Options) []check.Finding {
	findings := append(options.Apply(append(append([]check.Finding{}, s.Problems...), s.losses()...)), check.Run(in, options)...)
	if len(s.builds) < 2 {
		return findings
	}
	isBuilt := map[string]bool{}
	for _, b := range s.builds {
		isBuilt[b.cluster] = true
	}
	// A kustomization may rename the object. One line may hold several objects, so their order counts too.
	type key struct {
		check.Finding
		nth int
	}
	counts, places, clusters := map[check.Finding]int{}, map[key]int{}, map[int][]string{}
	told := findings[:0]
	for _, f := range findings {
		if !isBuilt[f.Cluster] {
			told = append(told, f)
			continue
		}
		k := key{Finding: f}
		k.Object = ""
		counts[k.Finding]++
		k.nth, k.Cluster = counts[k.Finding], ""
		if _, seen := places[k]; !seen {
			places[k], told = len(told), append(told, f)
		}
		clusters[places[k]] = append(clusters[places[k]], f.Cluster)
	}
	for i, names := range clusters {
		if len(names) < len(s.builds) {
			told[i].Message += fmt.Sprintf(" (in %s)", abridged(names, 5))
		}
	}
	return told
}
