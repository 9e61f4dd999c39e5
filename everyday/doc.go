// Package everyday is the parent of one package for each of Kubernetes' everyday kinds: Namespace, ServiceAccount, Role,
// RoleBinding, ResourceQuota, LimitRange and NetworkPolicy. Each is named after its kind in lower case, and has
// helpers that give a whole Config in one line. They are meant for the fleetcdk provider, and work without it.
package everyday

//go:generate go run ../internal/cmd/kindsgen everyday
