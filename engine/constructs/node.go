package constructs

import (
	"crypto/sha1"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/aws/constructs-go/constructs/v10/kit"
)

// Node is a construct's place in the tree, and what is kept there.
type Node interface {
	Id() *string
	// Path joins the ids from the root with slashes.
	Path() *string
	// Addr is a hash of the path, less any id "Default".
	Addr() *string
	Scope() IConstruct
	// Scopes runs from the root to this construct.
	Scopes() *[]IConstruct
	Root() IConstruct

	// Children are in the order in which they were made, but ids that are whole numbers come first.
	Children() *[]IConstruct
	// FindAll gives this construct and all below it. The order "" is PREORDER.
	FindAll(order ConstructOrder) *[]IConstruct
	FindChild(id *string) IConstruct
	TryFindChild(id *string) IConstruct
	TryRemoveChild(childName *string) *bool
	// DefaultChild is the one that was set, or else the child "Resource" or "Default".
	DefaultChild() IConstruct
	SetDefaultChild(val IConstruct)
	// Lock refuses new constructs anywhere below this one.
	Lock()
	Locked() *bool

	// SetContext sets a value for all that is made below. The construct must have no children yet.
	SetContext(key *string, value any)
	GetContext(key *string) any
	TryGetContext(key *string) any
	// GetAllContext gives every value that holds here. Those in defaults come before them.
	GetAllContext(defaults *map[string]any) any

	AddMetadata(type_ *string, data any, options *MetadataOptions)
	Metadata() *[]*MetadataEntry
	AddValidation(validation IValidation)
	// Validate runs this construct's own validations, and gives their errors.
	Validate() *[]*string
	AddDependency(deps ...IDependable)
	Dependencies() *[]IConstruct
}

// ConstructOrder says whether a construct comes before or after those below it.
type ConstructOrder string

// The orders.
const (
	ConstructOrder_PREORDER  ConstructOrder = "PREORDER"
	ConstructOrder_POSTORDER ConstructOrder = "POSTORDER"
)

// Node_PATH_SEP separates the ids in a path.
func Node_PATH_SEP() *string { return new("/") }

type node struct {
	host     IConstruct
	parent   *node
	id, path string
	locked   atomic.Bool
	slots    [kit.Slots]kit.Cell[any]

	// mu guards the rest.
	mu           sync.Mutex
	children     []*node
	byID         map[string]*node
	defaultChild IConstruct
	context      map[string]any
	metadata     []MetadataEntry
	validations  []IValidation
	dependencies []IDependable
}

// NewNode gives host a place below scope, or at the top of a tree if scope is nil.
func NewNode(host Construct, scope IConstruct, id *string) Node {
	n := &node{host: kit.Given("host", host)}
	n.Attach(scope, kit.Need("id", id))
	return n
}

func nodeOf(c any) *node {
	n, ok := c.(IConstruct).Node().(*node)
	if !ok {
		panic(kit.Mistake("this %T is used before its constructor has run", c))
	}
	return n
}

func sanitized(id string) string { return strings.ReplaceAll(id, "/", "--") }

func (n *node) Slot(name kit.SlotName) *kit.Cell[any] { return &n.slots[name] }

func (n *node) Attach(scope any, id string) {
	n.id = sanitized(id)
	if n.path = n.id; kit.IsNil(scope) {
		return
	}
	p := nodeOf(scope)
	if n.parent = p; p.path != "" {
		n.path = p.path + "/" + n.id
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case id == "":
		panic(kit.Mistake("only the root of a tree may have an empty id"))
	case *p.Locked():
		panic(kit.Mistake("%s cannot be added, because its scope is locked", n.path))
	case p.byID[n.id] != nil:
		panic(kit.Mistake("there is already a Construct with name '%s' in %s; give this one another id", n.id, p.name()))
	case p.byID == nil:
		p.byID = map[string]*node{}
	}
	p.byID[n.id], p.children = n, append(p.children, n)
}

// name is for messages.
func (n *node) name() string {
	if n.path == "" {
		return "the root"
	}
	return n.path
}

// locked gives a result that is worked out under the node's lock.
func locked[T any](n *node, f func() T) T {
	n.mu.Lock()
	defer n.mu.Unlock()
	return f()
}

func (n *node) Id() *string { return new(n.id) }

func (n *node) Path() *string { return new(n.path) }

func (n *node) Addr() *string {
	hash := sha1.New()
	for _, scope := range n.line() {
		if scope.id != "Default" {
			fmt.Fprintln(hash, scope.id)
		}
	}
	return new(fmt.Sprintf("c8%x", hash.Sum(nil)))
}

func (n *node) Scope() IConstruct { return n.parent.construct() }

func (n *node) construct() IConstruct {
	if n == nil {
		return nil
	}
	return n.host
}

// line gives the nodes from the root to this one.
func (n *node) line() []*node {
	if n == nil {
		return nil
	}
	return append(n.parent.line(), n)
}

func hosts(nodes []*node) *[]IConstruct {
	all := make([]IConstruct, len(nodes))
	for i, n := range nodes {
		all[i] = n.host
	}
	return &all
}

func (n *node) Scopes() *[]IConstruct { return hosts(n.line()) }

func (n *node) Root() IConstruct { return n.line()[0].host }

func (n *node) below() []*node {
	return kit.IndexesFirst(locked(n, func() []*node { return slices.Clone(n.children) }), func(child *node) string { return child.id })
}

func (n *node) Children() *[]IConstruct { return hosts(n.below()) }

func (n *node) FindAll(order ConstructOrder) *[]IConstruct {
	var all []IConstruct
	var visit func(*node)
	visit = func(n *node) {
		if order != ConstructOrder_POSTORDER {
			all = append(all, n.host)
		}
		for _, child := range n.below() {
			visit(child)
		}
		if order == ConstructOrder_POSTORDER {
			all = append(all, n.host)
		}
	}
	visit(n)
	return &all
}

func (n *node) TryFindChild(id *string) IConstruct {
	name := sanitized(kit.Need("id", id))
	return locked(n, func() *node { return n.byID[name] }).construct()
}

func (n *node) FindChild(id *string) IConstruct {
	child := n.TryFindChild(id)
	if child == nil {
		panic(kit.Mistake("%s has no child with the id %q", n.name(), *id))
	}
	return child
}

func (n *node) TryRemoveChild(childName *string) *bool {
	name := kit.Need("childName", childName)
	n.mu.Lock()
	defer n.mu.Unlock()
	child := n.byID[name]
	delete(n.byID, name)
	n.children = slices.DeleteFunc(n.children, func(other *node) bool { return other == child })
	return new(child != nil)
}

func (n *node) DefaultChild() IConstruct {
	n.mu.Lock()
	defer n.mu.Unlock()
	switch resource, named := n.byID["Resource"], n.byID["Default"]; {
	case n.defaultChild != nil:
		return n.defaultChild
	case resource == nil:
		return named.construct()
	case named == nil:
		return resource.host
	}
	panic(kit.Mistake(`%s has both a child "Resource" and a child "Default"; call SetDefaultChild`, n.name()))
}

func (n *node) SetDefaultChild(child IConstruct) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.defaultChild = child
}

func (n *node) Lock() { n.locked.Store(true) }

func (n *node) Locked() *bool {
	for n != nil && !n.locked.Load() {
		n = n.parent
	}
	return new(n != nil)
}

func (n *node) SetContext(key *string, value any) {
	name, tree := kit.Need("key", key), kit.In(value)
	n.mu.Lock()
	defer n.mu.Unlock()
	if len(n.children) > 0 {
		panic(kit.Mistake("the context %q must be set before %s gets its first child", name, n.name()))
	}
	if n.context == nil {
		n.context = map[string]any{}
	}
	if n.context[name] = tree; tree == (kit.Absent{}) {
		delete(n.context, name)
	}
}

func (n *node) TryGetContext(key *string) any {
	for name := kit.Need("key", key); n != nil; n = n.parent {
		if value := locked(n, func() any { return n.context[name] }); value != nil {
			return kit.Out(value, nil)
		}
	}
	return nil
}

func (n *node) GetContext(key *string) any {
	value := n.TryGetContext(key)
	if value == nil {
		panic(kit.Mistake("%s has no context %q", n.name(), *key))
	}
	return value
}

func (n *node) GetAllContext(defaults *map[string]any) any {
	all := map[string]any{}
	for _, scope := range n.line() {
		scope.mu.Lock()
		maps.Copy(all, scope.context)
		scope.mu.Unlock()
	}
	if defaults != nil {
		maps.Copy(all, kit.In(defaults).(map[string]any))
	}
	return kit.Out(all, nil)
}
