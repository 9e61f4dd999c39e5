package cdktf

import (
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// ImportableResource is an import block whose resource Terraform is to write.
type ImportableResource interface{ TerraformElement }

// IImportableConfig says what to import. Its Provider may be nil.
type IImportableConfig interface {
	ImportId() *string
	SetImportId(i *string)
	Provider() TerraformProvider
	SetProvider(p TerraformProvider)
	TerraformResourceType() *string
	SetTerraformResourceType(t *string)
}

type importable struct {
	element
	from TerraformResourceImport
}

// NewImportableResource adds the block.
func NewImportableResource(scope constructs.Construct, name *string, config IImportableConfig) ImportableResource {
	return newImportable(nil, scope, name, kit.Given("config", config).TerraformResourceType(), config.ImportId(), config.Provider())
}

// NewImportableResource_Override is [NewImportableResource] for a subclass.
func NewImportableResource_Override(i ImportableResource, scope constructs.Construct, name *string, config IImportableConfig) {
	newImportable(i, scope, name, kit.Given("config", config).TerraformResourceType(), config.ImportId(), config.Provider())
}

func newImportable(self, scope constructs.Construct, id, terraformType, importID *string, provider TerraformProvider) *importable {
	i := &importable{from: TerraformResourceImport{Id: new(kit.Need("the id to import", importID)), Provider: provider}}
	i.start(self, i, scope, id, kit.Need("TerraformResourceType", terraformType))
	i.attach(scope, id)
	return i
}

func (i *importable) fragment(bool) object {
	return object{"import": importBlock(*i.from.Id, i.kind+"."+i.name(), i.from.Provider)}
}

func (i *importable) metadata() object {
	return object{"importsGeneratingConfiguration": []any{i.name()}}
}
