package cdktf

import (
	"crypto/md5"
	"fmt"
	"strings"

	"github.com/aws/constructs-go/constructs/v10/kit"
)

// crossings is a stack's side of the references across stacks. Only a synth, which is one goroutine's, changes it.
type crossings struct {
	// references holds a string token for each thing in another stack that this one refers to.
	references map[crossing]string
	readers    map[*stack]TerraformRemoteState
	// outputs holds, by identifier, those that other stacks read. names holds their logical ids.
	outputs map[string]TerraformOutput
	names   map[string]bool
}

type crossing struct {
	origin     *stack
	identifier string
}

// acrossStacks writes a reference to something in another stack, which passes through an output there.
func (r resolution) acrossStacks(origin *stack, identifier string) string {
	// A token cannot be in the output's name. One in an index is applied here, to what the output holds.
	rest := ""
	if at := firstToken(identifier); at >= 0 {
		if bracket := strings.LastIndexByte(identifier[:at], '['); bracket >= 0 {
			identifier, rest = identifier[:bracket], identifier[bracket:]
		} else {
			there := r
			there.stack, there.scope = origin, origin.self
			identifier = there.code(identifier)
		}
	}
	table, key := &r.stack.crossings.references, crossing{origin, identifier}
	a, inApp := above[*app](r.stack.self)
	switch _, known := (*table)[key]; {
	case known:
	case r.stack.node.Root() != origin.node.Root():
		panic(r.mistake("this refers to the stack %s of another App, and two Apps share nothing", origin.path()))
	case r.preparing && inApp:
		if refusal := r.stack.dependOn(origin); refusal != "" {
			panic(r.mistake("%s", refusal))
		}
		put(table, key, *a.self.(App).CrossStackReference(origin.outer(), r.stack.outer(), &identifier))
	case inApp && a.writing.Load():
		panic(r.mistake("this refers to the stack %s, but only since the stacks were prepared; make the reference before the synth, and not in an Aspect", origin.path()))
	default: // A stack under test is not prepared, and shows the reference as its origin has it.
		return r.code(identifier + rest)
	}
	return r.code((*table)[key] + rest)
}

func (a *app) CrossStackReference(from, to TerraformStack, identifier *string) *string {
	kit.Given("toStack", to).AddDependency(from)
	name := from.RegisterOutgoingCrossStackReference(identifier).FriendlyUniqueId()
	return to.RegisterIncomingCrossStackReference(from).GetString(name)
}

func (s *stack) RegisterOutgoingCrossStackReference(given *string) TerraformOutput {
	identifier, c := kit.Need("identifier", given), &s.crossings
	if c.outputs[identifier] == nil {
		o := newOutput(nil, s.self, new("cross-stack-output-"+identifier), &TerraformOutputConfig{Value: reference(identifier, s), Sensitive: new(true)})
		// Names lose their punctuation, so "a[1][2]" and "a[12]" would share one.
		if name := *s.outer().GetLogicalId(o); c.names[name] {
			o.OverrideLogicalId(new(fmt.Sprintf("%s_%.4X", name, md5.Sum([]byte(identifier)))))
		}
		put(&c.names, o.name(), true)
		put(&c.outputs, identifier, TerraformOutput(o))
	}
	return c.outputs[identifier]
}

func (s *stack) RegisterIncomingCrossStackReference(from TerraformStack) TerraformRemoteState {
	origin := stackOf(kit.Given("fromStack", from))
	if s.crossings.readers[origin] == nil {
		reader := from.EnsureBackendExists().GetRemoteStateDataSource(s.self, new("cross-stack-reference-input-"+origin.path()), origin.node.Id())
		put(&s.crossings.readers, origin, reader)
	}
	return s.crossings.readers[origin]
}
