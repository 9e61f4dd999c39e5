package cdktf

import (
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

const cloudBackend = "cloud"

// CloudBackend keeps the state in HCP Terraform or Terraform Enterprise, through the cloud block.
type CloudBackend interface{ TerraformBackend }

// NewCloudBackend adds the backend to a stack.
func NewCloudBackend(scope constructs.Construct, props *CloudBackendConfig) CloudBackend {
	return newBackend(nil, scope, cloudBackend, kit.Given("props", props), false)
}

// NewCloudBackend_Override is [NewCloudBackend] for a subclass.
func NewCloudBackend_Override(c CloudBackend, scope constructs.Construct, props *CloudBackendConfig) {
	newBackend(c, scope, cloudBackend, kit.Given("props", props), false)
}

// asRemote gives a cloud backend's settings as those of the backend "remote", through which its state is read.
func (b *backend) asRemote() object {
	settings := b.own()
	name, ok := settings["workspaces"].(object)["name"]
	if !ok {
		panic(b.mistake("another stack refers to this one, so its workspace must be chosen by name, and not by tags"))
	}
	settings["workspaces"] = object{"name": name}
	return settings
}

// The ways to choose the workspaces of a CloudBackend, and of a RemoteBackend.
type (
	CloudWorkspace      interface{ ToTerraform() any }
	NamedCloudWorkspace interface {
		inProject
		NamedRemoteWorkspace
	}
	TaggedCloudWorkspaces interface {
		inProject
		Tags() *[]*string
		SetTags(val *[]*string)
	}
	inProject interface {
		CloudWorkspace
		Project() *string
		SetProject(val *string)
		ToHclTerraform() any
	}

	IRemoteWorkspace     interface{}
	NamedRemoteWorkspace interface {
		IRemoteWorkspace
		Name() *string
		SetName(val *string)
	}
	PrefixedRemoteWorkspaces interface {
		IRemoteWorkspace
		Prefix() *string
		SetPrefix(val *string)
	}
)

func workspaceSettings(workspaces any) object {
	switch w := workspaces.(type) {
	case CloudWorkspace:
		return objectIn(w.ToTerraform())
	case NamedRemoteWorkspace:
		return object{"name": *w.Name()}
	case PrefixedRemoteWorkspaces:
		return object{"prefix": *w.Prefix()}
	case object:
		return w
	}
	panic(kit.Mistake("Workspaces got a %T; want a value such as NewNamedCloudWorkspace or NewNamedRemoteWorkspace gives", workspaces))
}

type (
	namedWorkspace     struct{ name kit.Cell[string] }
	prefixedWorkspaces struct{ prefix kit.Cell[string] }
	project            struct{ project kit.Cell[*string] }

	namedCloudWorkspace struct {
		namedWorkspace
		project
	}
	taggedCloudWorkspaces struct {
		project
		tags kit.Cell[*[]*string]
	}
)

// NewNamedRemoteWorkspace chooses one workspace.
func NewNamedRemoteWorkspace(name *string) NamedRemoteWorkspace {
	w := &namedWorkspace{}
	w.SetName(name)
	return w
}

// NewPrefixedRemoteWorkspaces chooses the workspaces whose names have a prefix.
func NewPrefixedRemoteWorkspaces(prefix *string) PrefixedRemoteWorkspaces {
	w := &prefixedWorkspaces{}
	w.SetPrefix(prefix)
	return w
}

// NewNamedCloudWorkspace chooses one workspace. The project may be nil.
func NewNamedCloudWorkspace(name, project *string) NamedCloudWorkspace {
	w := &namedCloudWorkspace{}
	w.SetName(name)
	w.SetProject(project)
	return w
}

// NewTaggedCloudWorkspaces chooses the workspaces that have all the tags. The project may be nil.
func NewTaggedCloudWorkspaces(tags *[]*string, project *string) TaggedCloudWorkspaces {
	w := &taggedCloudWorkspaces{}
	w.SetTags(tags)
	w.SetProject(project)
	return w
}

// NewNamedRemoteWorkspace_Override is [NewNamedRemoteWorkspace] for a subclass.
func NewNamedRemoteWorkspace_Override(n NamedRemoteWorkspace, name *string) {
	kit.Inherit(n, NewNamedRemoteWorkspace(name))
}

// NewPrefixedRemoteWorkspaces_Override is [NewPrefixedRemoteWorkspaces] for a subclass.
func NewPrefixedRemoteWorkspaces_Override(p PrefixedRemoteWorkspaces, prefix *string) {
	kit.Inherit(p, NewPrefixedRemoteWorkspaces(prefix))
}

// NewNamedCloudWorkspace_Override is [NewNamedCloudWorkspace] for a subclass.
func NewNamedCloudWorkspace_Override(n NamedCloudWorkspace, name, project *string) {
	kit.Inherit(n, NewNamedCloudWorkspace(name, project))
}

// NewTaggedCloudWorkspaces_Override is [NewTaggedCloudWorkspaces] for a subclass.
func NewTaggedCloudWorkspaces_Override(t TaggedCloudWorkspaces, tags *[]*string, project *string) {
	kit.Inherit(t, NewTaggedCloudWorkspaces(tags, project))
}

// NewCloudWorkspace_Override readies c, which has a ToTerraform of its own and so inherits nothing.
func NewCloudWorkspace_Override(c CloudWorkspace) { kit.Given("c", c) }

func (w *namedWorkspace) Name() *string { return new(w.name.Get()) }

func (w *namedWorkspace) SetName(name *string) { w.name.Set(kit.Need("name", name)) }

func (w *prefixedWorkspaces) Prefix() *string { return new(w.prefix.Get()) }

func (w *prefixedWorkspaces) SetPrefix(prefix *string) { w.prefix.Set(kit.Need("prefix", prefix)) }

func (p *project) Project() *string { return kit.Clone(p.project.Get()) }

func (p *project) SetProject(name *string) { p.project.Set(kit.Clone(name)) }

func (w *namedCloudWorkspace) ToTerraform() any {
	return out(object{"name": *w.Name(), "project": kit.In(w.Project())})
}

func (w *namedCloudWorkspace) ToHclTerraform() any { return w.ToTerraform() }

func (w *taggedCloudWorkspaces) Tags() *[]*string { return kit.Clone(w.tags.Get()) }

func (w *taggedCloudWorkspaces) SetTags(tags *[]*string) {
	w.tags.Set(kit.Clone(kit.Given("tags", tags)))
}

func (w *taggedCloudWorkspaces) ToTerraform() any {
	return out(object{"tags": kit.In(w.Tags()), "project": kit.In(w.Project())})
}

func (w *taggedCloudWorkspaces) ToHclTerraform() any { return w.ToTerraform() }
