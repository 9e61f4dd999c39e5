package check

import "github.com/fleetcdk/fleetcdk/internal/ruleid"

// fileRules are reported as files and live clusters are read.
var fileRules = []Rule{
	{ID: ruleid.DeletesWorkloads, Severity: Warning, Summary: "A plan deletes what takes workloads with it: a Namespace, a CRD, a volume, a HelmRelease, a kustomization that prunes, or a SyncSet in the mode `Sync`."},
	{ID: ruleid.NotBuilt, Severity: Warning, Summary: "A kustomization needs something remote, a plugin or more than the limits allow, and gives no objects without it."},
	{ID: ruleid.Unreadable, Severity: Error, Summary: "A manifest or a kustomization in a folder is broken, or a live cluster cannot be read. The rest is still checked."},
}
