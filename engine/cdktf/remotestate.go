package cdktf

import (
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// TerraformRemoteState reads the outputs of another state.
type TerraformRemoteState interface {
	TerraformElement
	Get(output *string) IResolvable
	GetString(output *string) *string
	GetNumber(output *string) *float64
	GetBoolean(output *string) IResolvable
	GetList(output *string) *[]*string
}

const remoteStateType = "terraform_remote_state"

type remoteState struct {
	element
	backend string
	// settings stand beside the backend's own config.
	settings object
	config   func() object
}

// NewTerraformRemoteState_Override makes t read a state in any backend. That backend's settings come from an override of "config".
func NewTerraformRemoteState_Override(t TerraformRemoteState, scope constructs.Construct, id, backend *string, config *DataTerraformRemoteStateConfig) {
	newRemoteState(t, scope, id, kit.Need("backend", backend), kit.Given("config", config))
}

// TerraformRemoteState_TfResourceType gives "terraform_remote_state".
func TerraformRemoteState_TfResourceType() *string { return new(remoteStateType) }

// newRemoteState takes a struct with Defaults, Workspace and the backend's settings.
func newRemoteState(self, scope constructs.Construct, id *string, backend string, config any) *remoteState {
	given, settings := objectIn(config), object{}
	for _, name := range []string{"defaults", "workspace"} {
		if value, ok := given[name]; ok {
			settings[name] = value
			delete(given, name)
		}
	}
	backendSettings(given) // Bad settings are refused here, at the line that gave them.
	return addRemoteState(self, scope, id, backend, settings, func() object { return backendSettings(given) })
}

func addRemoteState(self, scope constructs.Construct, id *string, backend string, settings object, config func() object) *remoteState {
	s := &remoteState{backend: backend, settings: settings, config: config}
	s.start(self, s, scope, id, "data."+remoteStateType)
	s.attach(scope, id)
	return s
}

func (s *remoteState) fragment(bool) object {
	body := s.merged(object{"backend": s.backend, "config": s.config()}, s.settings, s.overridden())
	return object{"data": object{remoteStateType: object{s.name(): body}}}
}

func (s *remoteState) metadata() object { return s.overrides.Get().metadata(remoteStateType) }

func (s *remoteState) Get(output *string) IResolvable {
	return s.refer(".outputs." + kit.Need("output", output))
}

func (s *remoteState) GetString(output *string) *string { return asString(s.Get(output)) }

func (s *remoteState) GetNumber(output *string) *float64 { return asNumber(s.Get(output)) }

func (s *remoteState) GetBoolean(output *string) IResolvable { return s.Get(output) }

func (s *remoteState) GetList(output *string) *[]*string { return asList(s.Get(output)) }
