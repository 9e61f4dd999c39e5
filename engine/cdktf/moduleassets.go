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
type moduleAssets struct{ asset *asset }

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
	var folders []string
	for _, folder := range listed {
		folders = append(folders, absolute(*folder))
	}
	top := folders[0]
	for slices.ContainsFunc(folders, func(folder string) bool { return !isWithin(top, folder) }) && top != filepath.Dir(top) {
		top = filepath.Dir(top)
	}
	config := &TerraformAssetConfig{Path: &top, Type: AssetType_DIRECTORY}
	if hash, ok := s.node.TryGetContext(new(moduleHashKey)).(string); ok {
		config.AssetHash = &hash
	}
	scope := constructs.NewConstruct(s.self, new("__cdktf_module_asset"))
	s.modules = &moduleAssets{(&asset{only: folders}).add(nil, scope, new("asset"), config)}
	return s.modules
}

// sourceOf gives the path of a module's copy, from the stack's folder.
func (m *moduleAssets) sourceOf(user *module, source string) string {
	source = absolute(source)
	if !m.asset.copies(source) {
		warn(user.self, user.site, "Terraform will not find this module, because it is not among the terraformModules of cdktf.json")
	}
	inside, err := filepath.Rel(m.asset.source, source)
	if err != nil {
		panic(kit.Mistake("%w", err))
	}
	return "./" + filepath.ToSlash(filepath.Join(*m.asset.Path(), inside))
}
