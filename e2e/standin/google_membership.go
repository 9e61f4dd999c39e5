package standin

import (
	"errors"
	"maps"
	"slices"
	"strings"
)

// What the stand-in reports of every registered cluster.
const (
	KubernetesVersion  = "v1.34.3"
	MembershipManifest = "apiVersion: hub.gke.io/v1\nkind: Membership\nmetadata:\n  name: membership\n"
	ConnectManifest    = "apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: connect-agent-sa\n  namespace: gke-connect\n"
)

var manifests = Object{"endpoint": Object{"kubernetesResource": Object{
	"membershipResources": []any{Object{"manifest": MembershipManifest, "clusterScoped": true}},
	"connectResources":    []any{Object{"manifest": ConnectManifest}},
}}}

func (*Server) completeMembership(before, after Object) error {
	after["state"] = Object{"code": "READY"}
	if before == nil {
		after["uniqueId"] = GeneratedID
	}
	if endpoint := objectAt(after, "endpoint"); endpoint != nil {
		clusters := slices.DeleteFunc(slices.Collect(maps.Keys(endpoint)), func(name string) bool { return !strings.HasSuffix(name, "Cluster") })
		if len(clusters) > 1 {
			return errors.New("an endpoint has only one kind of cluster")
		}
		endpoint["kubernetesMetadata"] = Object{
			"kubernetesApiServerVersion": KubernetesVersion, "nodeProviderId": "gce",
			"nodeCount": 3.0, "vcpuCount": 6.0, "memoryMb": 12288.0, "updateTime": timestamp,
		}
		if endpoint["gkeCluster"] != nil && after["externalId"] == nil {
			after["externalId"] = GeneratedID
		}
	}

	authority, old, issuer := objectAt(after, "authority"), textAt(before, "authority", "issuer"), textAt(after, "authority", "issuer")
	switch {
	case issuer == "":
		delete(authority, "identityProvider")
		delete(authority, "workloadIdentityPool")
		if len(authority) == 0 {
			delete(after, "authority")
		}
	case !strings.HasPrefix(issuer, "https://"):
		return errors.New("authority.issuer must start with https://")
	case old != "" && old != issuer:
		return errors.New("authority.issuer must be cleared before it is changed")
	default:
		name := textAt(after, "name")
		authority["workloadIdentityPool"] = projectOf(name) + ".svc.id.goog"
		authority["identityProvider"] = "https://gkehub.googleapis.com/" + name
	}
	return nil
}
