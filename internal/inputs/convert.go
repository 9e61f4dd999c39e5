package inputs

import (
	"cmp"

	"github.com/fleetcdk/fleetcdk/check"
	_ "github.com/fleetcdk/fleetcdk/check/cel" // CRDs have CEL rules.
	"github.com/fleetcdk/fleetcdk/internal/codegen/catalog"
	"github.com/fleetcdk/fleetcdk/internal/codegen/openapi"
	"github.com/fleetcdk/fleetcdk/schema"
)

// filesCluster names the cluster of the Kubernetes objects, unless they join that of a stack or plan.
const filesCluster = "files"

// ForChecks gives the set as the checks read it, and the suppressions that its stacks record.
// Each stack or plan is a cluster, but for stacks that record a shared one. Kubernetes objects
// join that cluster if there is just one, and otherwise make one more.
func (s *Set) ForChecks() (check.Input, []check.Suppression) {
	c := converter{stackNames: map[string]bool{}, clusters: map[string]bool{}}
	for _, d := range s.Stacks {
		c.addStack(d)
	}
	for _, d := range s.Plans {
		c.addPlan(d)
	}
	cluster := filesCluster
	for name := range c.clusters {
		if len(c.clusters) == 1 {
			cluster = name
		}
	}
	for _, d := range s.Objects {
		c.Documents = append(c.Documents, check.Document{Value: d.Value, File: d.File, LineOf: d.LineOf, Cluster: cluster})
	}
	declared := s.declaredKinds()
	c.Kinds = func(apiVersion, kind string) *schema.Resource {
		return cmp.Or(declared[[2]string{apiVersion, kind}], catalog.Kind(apiVersion, kind))
	}
	return c.Input, c.suppress
}

type converter struct {
	check.Input
	suppress             []check.Suppression
	stackNames, clusters map[string]bool
}

// declaredKinds gives the schemas of the CRDs among the objects. One that the model cannot hold leaves its kind unknown.
func (s *Set) declaredKinds() map[[2]string]*schema.Resource {
	kinds := map[[2]string]*schema.Resource{}
	for _, d := range s.Objects {
		if !openapi.IsCRD(d.Value) {
			continue
		}
		versions, err := openapi.ReadCRD(d.Value)
		for _, v := range versions {
			if err == nil {
				kinds[[2]string{v.APIVersion, v.Kind}] = &schema.Resource{Kubernetes: &v.Kubernetes, Root: v.Type}
			}
		}
	}
	return kinds
}
