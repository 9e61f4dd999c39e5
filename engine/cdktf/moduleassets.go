package cdktf

import (
	"path/filepath"
	"slices"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// The cdktf CLI sets these from cdktf.json.
const (
	relativeModulesKey = "cdktfRelativeModules"
	moduleHashKey      = "cdktfStaticModuleAssetHash"
)

// moduleAssets is one asset that holds all of a project's local modules, so that they can refer to each other.
type moduleAssets struct {
	asset   *asset
	folders []string
}

func (s *stack) moduleAssets() *moduleAssets {
	s.making.Lock()
	defer s.making.Unlock()
	if s.modules != nil {
		return s.modules
	}
	listed := or(listOf[string](s.node.TryGetContext(new(relativeModulesKey))), nil)
	if len(listed) == 0 {
		panic(kit.Mistake("a local module must be among the terraformModules of cdktf.json, which the CLI passes on as the context %q; "+
			"list it there, or set SkipAssetCreationFromLocalModules", relativeModulesKey))
	}
	m := &moduleAssets{}
	for _, folder := range listed {
		m.folders = append(m.folders, absolute(*folder))
	}
	top := m.folders[0]
	for slices.ContainsFunc(m.folders, func(folder string) bool { return !isWithin(top, folder) }) && top != filepath.Dir(top) {
		top = filepath.Dir(top)
	}
	config := &TerraformAssetConfig{Path: &top, Type: AssetType_DIRECTORY}
	if hash, ok := s.node.TryGetContext(new(moduleHashKey)).(string); ok {
		config.AssetHash = &hash
	}
	m.asset = (&asset{only: m.folders}).add(nil, constructs.NewConstruct(s.self, new("__cdktf_module_asset")), new("asset"), config)
	s.modules = m
	return m
}

// sourceOf gives the path of a module's copy, from the stack's folder.
func (m *moduleAssets) sourceOf(user *module, source string) string {
	source = absolute(source)
	if !slices.ContainsFunc(m.folders, func(folder string) bool { return isWithin(folder, source) }) {
		warn(user.self, user.site, "Terraform will not find this module, because it is not among the terraformModules of cdktf.json")
	}
	inside, err := filepath.Rel(m.asset.source, source)
	if err != nil {
		panic(kit.Mistake("%w", err))
	}
	return "./" + filepath.ToSlash(filepath.Join(*m.asset.Path(), inside))
}
