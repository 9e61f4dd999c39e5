package cdktf

import (
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// TerraformResource is a resource block.
type TerraformResource interface {
	TerraformDataSource
	// Connection is a *SSHProvisionerConnection, a *WinrmProvisionerConnection or nil.
	Connection() any
	SetConnection(val any)
	Provisioners() *[]any
	SetProvisioners(val *[]any)

	// ImportFrom adopts an object that exists. The provider may be nil.
	ImportFrom(id *string, provider TerraformProvider)
	// AddMoveTarget gives this resource a name, unique in the stack, that another can MoveTo.
	AddMoveTarget(moveTarget *string)
	// MoveTo replaces this resource with a move to a target, or to its instance at an index, which may be nil.
	MoveTo(moveTarget *string, index any)
	// MoveToId replaces this resource with a move to an address.
	MoveToId(id *string)
	// MoveFromId moves the object at an address to this resource.
	MoveFromId(id *string)
	// HasResourceMove is a *TerraformResourceMoveById, a *TerraformResourceMoveByTarget or nil.
	HasResourceMove() any
}

type resource struct {
	block
	connection   kit.Cell[any]
	provisioners kit.Cell[*[]any]
	imported     kit.Cell[*TerraformResourceImport]
	move         kit.Cell[*move]
}

type resourceBase interface {
	blockBase
	asResource() *resource
}

// NewTerraformResource adds a resource of any type. Its attributes come from overrides.
func NewTerraformResource(scope constructs.Construct, id *string, config *TerraformResourceConfig) TerraformResource {
	r := &resource{}
	r.add(nil, r, scope, id, config)
	return r
}

// NewTerraformResource_Override is [NewTerraformResource] for a subclass, which overrides SynthesizeAttributes.
func NewTerraformResource_Override(t TerraformResource, scope constructs.Construct, id *string, config *TerraformResourceConfig) {
	r := &resource{}
	r.add(t, r, scope, id, config)
}

// TerraformResource_IsTerraformResource reports whether x is a TerraformResource.
func TerraformResource_IsTerraformResource(x any) *bool { return is[resourceBase](x) }

func (r *resource) add(self constructs.Construct, base resourceBase, scope constructs.Construct, id *string, config *TerraformResourceConfig) {
	r.start(self, base, scope, id, "", config)
	r.SetConnection(config.Connection)
	r.SetProvisioners(config.Provisioners)
	r.attach(scope, id)
}

func (r *resource) asResource() *resource { return r }

func (r *resource) Connection() any { return kit.Clone(r.connection.Get()) }

func (r *resource) SetConnection(connection any) {
	if kit.IsNil(connection) {
		connection = nil
	} else if _, ok := kit.In(connection).(object); !ok {
		panic(kit.Mistake("Connection got a %T; want a *SSHProvisionerConnection or *WinrmProvisionerConnection", connection))
	}
	r.connection.Set(kit.Clone(connection))
}

func (r *resource) Provisioners() *[]any { return kit.Clone(r.provisioners.Get()) }

func (r *resource) SetProvisioners(provisioners *[]any) {
	provisionerBlocks(provisioners)
	r.provisioners.Set(kit.Clone(provisioners))
}

func provisionerBlocks(provisioners *[]any) object {
	if provisioners == nil {
		return nil
	}
	blocks := []any{}
	for _, provisioner := range *provisioners {
		settings, _ := kit.In(provisioner).(object)
		kind, ok := settings["type"].(string)
		if !ok {
			panic(kit.Mistake("Provisioners got a %T; want a *FileProvisioner, *LocalExecProvisioner or *RemoteExecProvisioner", provisioner))
		}
		delete(settings, "type")
		blocks = append(blocks, object{kind: snakeKeys(settings)})
	}
	return object{"provisioner": blocks}
}

func (r *resource) ImportFrom(id *string, provider TerraformProvider) {
	r.imported.Set(&TerraformResourceImport{Id: new(kit.Need("id", id)), Provider: provider})
}

func importBlock(id, to string, provider TerraformProvider) []any {
	block := object{"id": id, "to": to}
	if provider != nil {
		block["provider"] = *provider.Fqn()
	}
	return []any{block}
}

func (r *resource) address() string { return r.terraformType + "." + r.name() }

// beside gives what stands beside the attributes in the block.
func (r *resource) beside() []object {
	return []object{r.metaArguments(), provisionerBlocks(r.self.(TerraformResource).Provisioners())}
}

func (r *resource) fragment(hcl bool) object {
	fragment := object{}
	if imported := r.imported.Get(); imported != nil {
		fragment["import"] = importBlock(*imported.Id, r.address(), imported.Provider)
	}
	m := r.move.Get()
	if m != nil {
		fragment["moved"] = []any{r.movedBlock(m)}
	}
	if m == nil || !m.away {
		fragment["resource"] = object{r.terraformType: object{r.name(): r.noted(r.body(hcl, nil, r.beside()...))}}
	}
	return fragment
}

func (r *resource) metadata() object {
	metadata := r.block.metadata()
	if r.imported.Get() != nil {
		metadata["imports"] = object{r.terraformType: []any{r.name()}}
	}
	if r.move.Get() != nil {
		metadata["moved"] = object{r.terraformType: []any{r.name()}}
	}
	return metadata
}
