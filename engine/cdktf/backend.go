package cdktf

import (
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// TerraformBackend says where a stack's state is kept.
type TerraformBackend interface {
	TerraformElement
	synthesizing
	// Name is Terraform's, such as "s3".
	Name() *string
	// GetRemoteStateDataSource adds to scope, in another stack, the data source that reads this state.
	GetRemoteStateDataSource(scope constructs.Construct, name, fromStack *string) TerraformRemoteState
}

type backend struct {
	configured
	name string
	// reader holds what the data source that reads the state has beside its config. It is nil in a backend of the program's own.
	reader object
}

// NewTerraformBackend_Override makes t a backend. For references across stacks it overrides GetRemoteStateDataSource.
func NewTerraformBackend_Override(t TerraformBackend, scope constructs.Construct, id, name *string) {
	(&backend{name: kit.Need("name", name)}).add(t, scope, id)
}

// TerraformBackend_IsBackend reports whether x is a TerraformBackend.
func TerraformBackend_IsBackend(x any) *bool { return is[*backend](x) }

func (b *backend) add(self, scope constructs.Construct, id *string) *backend {
	b.start(self, b, scope, id, "")
	b.attach(scope, id)
	return b
}

// newBackend adds one of the backends in backends.gen.go. Those with workspaces are read in the current one.
func newBackend(self, scope constructs.Construct, name string, props any, hasWorkspaces bool) *backend {
	given, b := objectIn(props), &backend{name: name}
	if name == "local" && (given["path"] == nil || given["path"] == "") {
		given["path"] = absolute("terraform." + *stackOf(kit.Given("scope", scope)).node.Id() + ".tfstate")
	}
	backendSettings(given) // It refuses a mistake now. The workspaces have setters, and so are read again later.
	b.own = func() object { return backendSettings(given) }
	if b.reader = (object{}); hasWorkspaces {
		b.reader["workspace"] = "${terraform.workspace}"
	}
	return b.add(self, scope, new("backend"))
}

// backendSettings gives a backend's config with Terraform's names.
func backendSettings(given object) object {
	settings := snakeKeys(given)
	if endpoint, ok := settings["storeage_custom_endpoint"]; ok { // The field's name has a slip that Terraform's has not.
		delete(settings, "storeage_custom_endpoint")
		settings["storage_custom_endpoint"] = endpoint
	}
	if workspaces, ok := settings["workspaces"]; ok {
		settings["workspaces"] = workspaceSettings(workspaces)
	}
	return settings
}

func (b *backend) Name() *string { return new(b.name) }

func (b *backend) fragment(hcl bool) object {
	if b.name == cloudBackend {
		return object{"terraform": object{cloudBackend: b.body(hcl, nil)}}
	}
	return object{"terraform": object{"backend": object{b.name: b.body(hcl, nil)}}}
}

func (b *backend) metadata() object {
	metadata := b.overrides.Get().metadata("backend")
	if metadata["backend"] = b.name; b.reader != nil && (b.name == cloudBackend || b.name == "remote") {
		metadata["cloud"] = "tfc"
		if host := b.own()["hostname"]; host != nil && host != "" && host != "app.terraform.io" {
			metadata["cloud"] = "tfe"
		}
	}
	return metadata
}

func (b *backend) GetRemoteStateDataSource(scope constructs.Construct, id, _ *string) TerraformRemoteState {
	if b.reader == nil {
		panic(b.mistake("another stack refers to this one, so its backend needs a method GetRemoteStateDataSource"))
	}
	if b.name == cloudBackend {
		return addRemoteState(nil, scope, id, "remote", b.reader, b.asRemote)
	}
	return addRemoteState(nil, scope, id, b.name, b.reader, b.own)
}
