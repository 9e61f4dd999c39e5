package cdktf

import (
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/aws/constructs-go/constructs/v10/kit"
)

// IManifest is the content of manifest.json, from which the cdktf CLI learns of the stacks.
type IManifest interface {
	Version() *string
	Stacks() *map[string]*StackManifest
}

// Manifest collects that content during a synth.
type Manifest interface {
	IManifest
	Outdir() *string
	HclOutput() *bool
	StackFileName() *string
	// ForStack gives a copy of the stack's entry, and makes that if it is the first call.
	ForStack(stack TerraformStack) *StackManifest
	BuildManifest() IManifest
	WriteToFile()

	entries() *manifest
}

type manifest struct {
	version, outdir string
	hcl             bool
	stacks          map[string]*StackManifest
	// last holds the dependencies of the stack before. The stacks of a wave may have thousands, all the same, and then share one list.
	last struct {
		stacks []TerraformStack
		paths  *[]*string
	}
}

// NewManifest starts a manifest, and makes its folders.
func NewManifest(version, outdir *string, hclOutput *bool) Manifest {
	return newManifest(kit.Need("version", version), kit.Need("outdir", outdir), kit.Need("hclOutput", hclOutput))
}

func newManifest(version, outdir string, hcl bool) *manifest {
	if err := os.MkdirAll(filepath.Join(outdir, *Manifest_StacksFolder()), 0o755); err != nil {
		panic(kit.Mistake("%w", err))
	}
	return &manifest{version: version, outdir: outdir, hcl: hcl, stacks: map[string]*StackManifest{}}
}

// Manifest_FileName gives "manifest.json".
func Manifest_FileName() *string { return new("manifest.json") }

// Manifest_StacksFolder names the folder that holds each stack's own.
func Manifest_StacksFolder() *string { return new("stacks") }

// Manifest_StackMetadataPath names the file that holds a stack's JSON beside its HCL.
func Manifest_StackMetadataPath() *string { return new("metadata.json") }

func (m *manifest) entries() *manifest { return m }

func (m *manifest) Version() *string { return new(m.version) }

func (m *manifest) Outdir() *string { return new(m.outdir) }

func (m *manifest) HclOutput() *bool { return new(m.hcl) }

func (m *manifest) StackFileName() *string {
	if m.hcl {
		return new("cdk.tf")
	}
	return new("cdk.tf.json")
}

func (m *manifest) Stacks() *map[string]*StackManifest { return kit.Clone(&m.stacks) }

func (m *manifest) BuildManifest() IManifest { return m }

func (m *manifest) ForStack(s TerraformStack) *StackManifest {
	entry := m.forStack(stackOf(kit.Given("stack", s)))
	paths := make([]string, len(*entry.Dependencies))
	for i, path := range *entry.Dependencies {
		paths[i] = *path
	}
	copied := kit.Clone(withoutDependencies(entry))
	copied.Dependencies = kit.Strings(paths)
	return copied
}

// withoutDependencies keeps a long list from being copied by reflection.
func withoutDependencies(entry *StackManifest) *StackManifest {
	rest := *entry
	rest.Dependencies = &[]*string{}
	return &rest
}

func (m *manifest) pathsOf(stacks []TerraformStack) *[]*string {
	if m.last.paths == nil || !slices.Equal(stacks, m.last.stacks) {
		paths := make([]string, len(stacks))
		for i, s := range stacks {
			paths[i] = *s.Node().Path()
		}
		m.last.stacks, m.last.paths = stacks, kit.Strings(paths)
	}
	return m.last.paths
}

func (m *manifest) forStack(s *stack) *StackManifest {
	name := *s.node.Id()
	if entry := m.stacks[name]; entry != nil {
		if *entry.ConstructPath != s.path() {
			panic(s.mistake("the stack %s has the same id, so the two would be written to one folder; give one another id", *entry.ConstructPath))
		}
		return entry
	}
	folder := path.Join(*Manifest_StacksFolder(), name)
	m.stacks[name] = &StackManifest{
		Name: &name, ConstructPath: s.node.Path(), Annotations: &[]*StackAnnotation{}, Dependencies: m.pathsOf(*s.outer().Dependencies()),
		WorkingDirectory:     &folder,
		SynthesizedStackPath: new(path.Join(folder, *m.StackFileName())),
		StackMetadataPath:    new(path.Join(folder, *Manifest_StackMetadataPath())),
	}
	return m.stacks[name]
}

func (m *manifest) WriteToFile() {
	stacks, lists := object{}, map[*[]*string]any{}
	for name, given := range m.stacks {
		if lists[given.Dependencies] == nil {
			lists[given.Dependencies] = kit.In(given.Dependencies)
		}
		entry := objectIn(withoutDependencies(given))
		stacks[name], entry["dependencies"] = entry, lists[given.Dependencies]
		for _, annotation := range entry["annotations"].([]any) {
			fields := annotation.(object)
			fields["level"] = AnnotationMetadataEntryType(fields["level"].(string)).metadataType()
		}
	}
	err := writeFile(filepath.Join(m.outdir, *Manifest_FileName()), 0o644, func(to io.Writer) error {
		return writeJSON(to, object{"version": m.version, "stacks": stacks})
	})
	if err != nil {
		panic(kit.Mistake("%w", err))
	}
}
