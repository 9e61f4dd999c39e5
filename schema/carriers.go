package schema

const library = "github.com/fleetcdk/fleetcdk/"

// The library's own values of [Resource.Carrier]. Saved models hold them, so they never change.
const (
	CarrierObject        = library + "manifest.ObjectCarrier"
	CarrierApplied       = library + "manifest.AppliedCarrier"
	CarrierPatch         = library + "manifest.PatchCarrier"
	CarrierLookup        = library + "manifest.LookupCarrier"
	CarrierListLookup    = library + "manifest.ListLookupCarrier"
	CarrierProvider      = library + "manifest.ProviderCarrier"
	CarrierHub           = library + "manifest.HubCarrier"
	CarrierARMDeployment = library + "internal/arm.Deployment"
	CarrierARMLookup     = library + "internal/arm.Lookup"
)

// ManagesObject reports whether the construct manages a whole Kubernetes object through a carrier.
func (r *Resource) ManagesObject() bool {
	return r.Carrier == CarrierObject || r.Carrier == CarrierApplied
}

// Untyped reports whether the construct is for Kubernetes objects of any kind, which it has in one free-form field.
func (r *Resource) Untyped() bool {
	switch r.Carrier {
	case CarrierObject, CarrierApplied, CarrierPatch, CarrierLookup, CarrierListLookup:
		return r.Kubernetes == nil
	}
	return false
}
