package cdktf

import (
	"archive/zip"
	"cmp"
	"crypto/md5"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// TerraformAsset is a file or a folder that is copied into its stack's folder at synth.
type TerraformAsset interface {
	constructs.Construct
	// Path is that of the copy, from the stack's folder.
	Path() *string
	FileName() *string
	// AssetHash is part of the path. Unless it is given, it follows from the content.
	AssetHash() *string
	SetAssetHash(val *string)
	Type() AssetType
	SetType(val AssetType)
}

// AssetType says what the copy of an asset is.
type AssetType string

// The types. An archive is a folder as one zip file.
const (
	AssetType_FILE      AssetType = "FILE"
	AssetType_DIRECTORY AssetType = "DIRECTORY"
	AssetType_ARCHIVE   AssetType = "ARCHIVE"
)

const projectFileKey = "cdktfJsonPath"

type asset struct {
	construct
	stack  *stack
	source string
	// only, if set, lists the folders inside source that are copied.
	only []string
	hash kit.Cell[string]
	kind kit.Cell[AssetType]
}

// NewTerraformAsset adds an asset. A relative path starts at the folder of cdktf.json.
func NewTerraformAsset(scope constructs.Construct, id *string, config *TerraformAssetConfig) TerraformAsset {
	return new(asset).add(nil, scope, id, config)
}

// NewTerraformAsset_Override is [NewTerraformAsset] for a subclass.
func NewTerraformAsset_Override(t TerraformAsset, scope constructs.Construct, id *string, config *TerraformAssetConfig) {
	new(asset).add(t, scope, id, config)
}

func (a *asset) add(self, scope constructs.Construct, id *string, config *TerraformAssetConfig) *asset {
	a.stack = stackOf(kit.Given("scope", scope))
	if a.source = kit.Need("Path", kit.Need("config", config).Path); !filepath.IsAbs(a.source) {
		a.source = filepath.Join(projectFolder(scope), a.source)
	}
	info, err := os.Stat(a.source)
	if err != nil {
		panic(kit.Mistake("%w", err))
	}
	kind := cmp.Or(config.Type, map[bool]AssetType{true: AssetType_DIRECTORY, false: AssetType_FILE}[info.IsDir()])
	if info.IsDir() == (kind == AssetType_FILE) {
		panic(kit.Mistake("%s cannot be an asset of type %s: FILE takes a file, and the others a folder", a.source, kind))
	}
	a.kind.Set(kind)
	if a.hash.Set(or(config.AssetHash, "")); a.hash.Get() == "" {
		hash := md5.New()
		if err := eachFile(a.source, func(name string, _ fs.FileInfo) error { return copyFrom(hash, name) }); err != nil {
			panic(kit.Mistake("%w", err))
		}
		a.hash.Set(fmt.Sprintf("%X", hash.Sum(nil)))
	}
	a.start(self, a)
	a.attach(scope, id)
	return a
}

func projectFolder(scope constructs.Construct) string {
	if file, ok := scope.Node().TryGetContext(new(projectFileKey)).(string); ok {
		return filepath.Dir(absolute(file))
	}
	for dir := absolute("."); ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "cdktf.json")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			panic(kit.Mistake("an asset's relative path starts at cdktf.json, but there is none here or above; give an absolute path"))
		}
	}
}

func (a *asset) Path() *string {
	self := a.self.(TerraformAsset)
	copied := path.Join("assets", *a.stack.outer().GetLogicalId(a.node), *self.AssetHash())
	if self.Type() != AssetType_DIRECTORY {
		copied = path.Join(copied, *self.FileName())
	}
	return &copied
}

func (a *asset) FileName() *string {
	if a.kind.Get() == AssetType_ARCHIVE {
		return new("archive.zip")
	}
	return new(filepath.Base(a.source))
}

func (a *asset) AssetHash() *string { return new(a.hash.Get()) }

func (a *asset) SetAssetHash(hash *string) { a.hash.Set(kit.Need("val", hash)) }

func (a *asset) Type() AssetType { return a.kind.Get() }

func (a *asset) SetType(kind AssetType) { a.kind.Set(kind) }

// write replaces the asset's earlier copies in a stack's folder.
func (a *asset) write(folder string) error {
	if err := os.RemoveAll(filepath.Join(folder, "assets", *a.stack.outer().GetLogicalId(a.node))); err != nil {
		return err
	}
	target := filepath.Join(folder, filepath.FromSlash(*a.self.(TerraformAsset).Path()))
	// The files are listed first, because the copy may be inside its source.
	type file struct {
		name, inside string
		mode         fs.FileMode
	}
	var files []file
	err := eachFile(a.source, func(name string, info fs.FileInfo) error {
		inside, err := filepath.Rel(a.source, name)
		if a.copies(name) {
			files = append(files, file{name, inside, info.Mode().Perm()})
		}
		return err
	})
	if err != nil {
		return err
	}
	switch a.kind.Get() {
	case AssetType_ARCHIVE:
		return writeFile(target, 0o644, func(to io.Writer) error {
			archive := zip.NewWriter(to)
			for _, f := range files {
				header := &zip.FileHeader{Name: filepath.ToSlash(f.inside), Method: zip.Deflate}
				header.SetMode(f.mode)
				entry, err := archive.CreateHeader(header)
				if err != nil {
					return err
				}
				if err := copyFrom(entry, f.name); err != nil {
					return err
				}
			}
			return archive.Close()
		})
	case AssetType_DIRECTORY:
		err = os.MkdirAll(target, 0o755)
	}
	for _, f := range files {
		err = errors.Join(err, writeFile(filepath.Join(target, f.inside), f.mode, func(to io.Writer) error { return copyFrom(to, f.name) }))
	}
	return err
}

// copies reports whether a path is in one of the folders to which the asset is limited, if it is limited.
func (a *asset) copies(path string) bool {
	return a.only == nil || slices.ContainsFunc(a.only, func(folder string) bool { return isWithin(folder, path) })
}
