package check

// nativeSingles are the blocks that are one object to Kubernetes, and may be a list of one to Terraform.
var nativeSingles = map[string]bool{"metadata": true, "aggregation_rule": true, "role_ref": true}

// metaArguments are the keys of a block that belong to Terraform or cdktf, and not to the provider.
var metaArguments = map[string]bool{
	"//": true, "count": true, "for_each": true, "depends_on": true, "provider": true, "lifecycle": true,
	"provisioner": true, "connection": true,
}

// isUserMap reports whether the value's keys are the user's own, and so never renamed.
func (v value) isUserMap() bool {
	switch v.key {
	case "labels", "annotations", "match_labels", "data", "binary_data":
		return true
	}
	return false
}
