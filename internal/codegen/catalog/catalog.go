// Package catalog finds the schemas of this library's constructs, without importing cdktf.
package catalog

import (
	"io/fs"
	"path"
	"slices"
	"sync"

	"github.com/fleetcdk/fleetcdk"
	"github.com/fleetcdk/fleetcdk/schema"
)

// Construct is a construct's schema, which must not be changed, and its package's folder in the module.
type Construct struct {
	*schema.Resource
	Dir string
}

// Everyday reports whether the construct is below the folder everyday. The checks of files and plain imports leave those out.
func (c Construct) Everyday() bool { return path.Dir(c.Dir) == "everyday" }

// All lists the library's constructs, in the order of their files.
func All() []Construct { return slices.Clone(all()) }

var all = sync.OnceValue(func() (constructs []Construct) {
	err := fs.WalkDir(fleetcdk.Schemas, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fleetcdk.Schemas.ReadFile(file)
		if err != nil {
			return err
		}
		unit, err := schema.Unmarshal(data)
		if err != nil {
			return err
		}
		for _, r := range unit.Resources {
			constructs = append(constructs, Construct{r, path.Dir(file)})
		}
		return nil
	})
	if err != nil {
		panic("fleetcdk: reading the library's own constructs: " + err.Error())
	}
	return constructs
})

type index struct {
	kinds, blocks map[[2]string]*schema.Resource
}

var indexed = sync.OnceValue(func() index {
	x := index{map[[2]string]*schema.Resource{}, map[[2]string]*schema.Resource{}}
	for _, c := range all() {
		if r := c.Resource; r.Carrier == "" {
			x.blocks[[2]string{string(r.Mode), r.Type}] = r
		} else if isKind(r) && !c.Everyday() {
			x.kinds[[2]string{r.Kubernetes.APIVersion, r.Kubernetes.Kind}] = r
		}
	}
	return x
})

func isKind(r *schema.Resource) bool { return r.ManagesObject() && !r.Untyped() }

// Kinds lists the constructs that each manage a whole object of one Kubernetes kind, but for the everyday ones.
func Kinds() (kinds []*schema.Resource) {
	for _, c := range all() {
		if isKind(c.Resource) && !c.Everyday() {
			kinds = append(kinds, c.Resource)
		}
	}
	return kinds
}

// Kind gives the construct that manages a whole object of the kind, or nil. It has those of Kinds.
func Kind(apiVersion, kind string) *schema.Resource {
	return indexed().kinds[[2]string{apiVersion, kind}]
}

// Block gives the construct whose schema is that of a Terraform block, or nil.
func Block(mode schema.Mode, terraformType string) *schema.Resource {
	return indexed().blocks[[2]string{string(mode), terraformType}]
}
