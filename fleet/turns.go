package fleet

import (
	"slices"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/jsii"
)

// turns has each GKE stack of a wave depend on the one before it. It is an Aspect, because only the synth
// knows all of the program's own dependencies, with which a fixed order could make a cycle.
type turns struct {
	members []*Member
	isDone  bool
}

// takeTurns does nothing unless a member's feature settings go through the google provider.
func takeTurns(members []*Member) {
	if !slices.ContainsFunc(members, func(m *Member) bool { return m.GoogleProvider != nil && m.HubProvider == nil }) {
		return
	}
	t := &turns{members: members}
	for _, m := range members {
		if m.GoogleProvider != nil { // Whichever stack is written first must have its turn by then.
			cdktf.Aspects_Of(m.GoogleProvider).Add(t)
		}
	}
}

func (t *turns) Visit(constructs.IConstruct) { jsii.Exclusive(t.assign) }

func (t *turns) assign() {
	if t.isDone {
		return
	}
	t.isDone = true
	// A member's first dependencies are the stacks of the wave before it, which need no visit.
	byPath, fromWaves, before, inWave := map[string]*Member{}, map[*Member]int{}, 0, 0
	for i, m := range t.members {
		if i > 0 && m.Wave != t.members[i-1].Wave {
			before, inWave = inWave, 0
		}
		byPath[m.StackName], fromWaves[m] = m, before
		inWave++
	}

	var last *Member
	var visit func(cdktf.TerraformStack)
	seen := map[string]bool{}
	visit = func(stack cdktf.TerraformStack) {
		path := *stack.Node().Path()
		if seen[path] {
			return
		}
		seen[path] = true
		m, all := byPath[path], *stack.Dependencies()
		own := all[min(fromWaves[m], len(all)):]
		for _, dependency := range own {
			visit(dependency)
		}
		if m == nil || m.GoogleProvider == nil {
			return
		}
		// AddDependency would search all earlier waves for a cycle, which this order cannot have.
		isLast := func(s cdktf.TerraformStack) bool { return *s.Node().Path() == last.StackName }
		if last != nil && last.Wave == m.Wave && !slices.ContainsFunc(own, isLast) {
			stack.SetDependencies(new(append(slices.Clone(all), last.Stack)))
		}
		last = m
	}
	for _, m := range t.members {
		visit(m.Stack)
	}
}
