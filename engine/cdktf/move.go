package cdktf

import (
	"sync"

	"github.com/aws/constructs-go/constructs/v10/kit"
)

// move is a moved block: by target, or else between two addresses. Away is set where the resource itself is not written.
type move struct {
	target   *string
	index    any
	from, to string
	away     bool
}

func (r *resource) setMove(m *move) {
	if kit.Once(&r.move, func() *move { return m }) != m {
		panic(kit.Mistake("%s has been given a move already, and a resource can move only once in an apply", r.path()))
	}
}

func (r *resource) MoveTo(target *string, index any) {
	switch kit.In(index).(type) {
	case kit.Absent, string, float64:
		r.setMove(&move{target: new(kit.Need("moveTarget", target)), index: kit.In(index), away: true})
	default:
		panic(kit.Mistake("the index of a move is a %T; want a string or a number", index))
	}
}

func (r *resource) MoveToId(id *string) {
	r.setMove(&move{from: r.address(), to: kit.Need("id", id), away: true})
}

func (r *resource) MoveFromId(id *string) {
	r.setMove(&move{from: kit.Need("id", id), to: r.address()})
}

func (r *resource) AddMoveTarget(target *string) {
	r.stack.outer().MoveTargets().AddResourceTarget(r.self.(TerraformResource), target)
}

func (r *resource) HasResourceMove() any {
	switch m := r.move.Get(); {
	case m == nil:
		return nil
	case m.target != nil:
		return &TerraformResourceMoveByTarget{MoveTarget: new(*m.target), Index: out(m.index)}
	default:
		return &TerraformResourceMoveById{From: new(m.from), To: new(m.to)}
	}
}

func (r *resource) movedBlock(m *move) object {
	if m.target == nil {
		return object{"from": m.from, "to": m.to}
	}
	targets := r.stack.outer().MoveTargets()
	if own, ok := targets.(*moveTargets); ok && own.find(*m.target) == nil {
		panic(r.mistake(noTarget, *m.target))
	}
	target := targets.GetResourceByTarget(m.target)
	if kind := *target.TerraformResourceType(); kind != r.terraformType {
		panic(r.mistake("a %s cannot move to %q, which is a %s", r.terraformType, *m.target, kind))
	}
	to := r.terraformType + "." + *target.FriendlyUniqueId()
	// cdktf takes 0 and "" for no index. They are one only where the target has instances.
	isZero := m.index == 0.0 || m.index == ""
	if m.index != absent && (!isZero || target.Count() != nil || target.ForEach() != nil) {
		to += subscript(m.index)
	}
	return object{"from": r.address(), "to": to}
}

// TerraformResourceTargets holds a stack's resources by the names that AddMoveTarget gave them.
type TerraformResourceTargets interface {
	AddResourceTarget(resource TerraformResource, target *string)
	GetResourceByTarget(target *string) TerraformResource
}

type moveTargets struct{ byName sync.Map }

// NewTerraformResourceTargets gives an empty set.
func NewTerraformResourceTargets() TerraformResourceTargets { return &moveTargets{} }

// NewTerraformResourceTargets_Override is [NewTerraformResourceTargets] for a subclass.
func NewTerraformResourceTargets_Override(t TerraformResourceTargets) { kit.Inherit(t, &moveTargets{}) }

const noTarget = "no resource of the stack is the move target %q; call AddMoveTarget on one"

func (t *moveTargets) AddResourceTarget(r TerraformResource, target *string) {
	if other, taken := t.byName.LoadOrStore(kit.Need("target", target), kit.Given("resource", r)); taken {
		panic(kit.Mistake("%s is the move target %q already", *other.(TerraformResource).Node().Path(), *target))
	}
}

func (t *moveTargets) find(target string) TerraformResource {
	found, _ := t.byName.Load(target)
	r, _ := found.(TerraformResource)
	return r
}

func (t *moveTargets) GetResourceByTarget(target *string) TerraformResource {
	r := t.find(kit.Need("target", target))
	if r == nil {
		panic(kit.Mistake(noTarget, *target))
	}
	return r
}
