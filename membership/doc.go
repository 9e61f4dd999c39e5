// Package membership registers clusters with a Google fleet (GKE Hub), grants access to them,
// and turns on the fleet's features for them. The constructs whose names start with Hub have all of the service's
// fields, and need the fleetcdk provider. The others are the google provider's, with the API of `cdktf get`.
package membership

//go:generate go run ../cmd/fleetcdk generate --provider hashicorp/google@7.33.0 --package membership --resource google_gke_hub_membership=Membership --resource google_gke_hub_membership_iam_policy=MembershipIamPolicy --resource google_gke_hub_membership_iam_binding=MembershipIamBinding --resource google_gke_hub_membership_iam_member=MembershipIamMember --resource google_gke_hub_feature=Feature --resource google_gke_hub_feature_membership=FeatureMembership --lookup google_gke_hub_membership=Membership --lookup google_gke_hub_membership_iam_policy=MembershipIamPolicy
//go:generate go run ../internal/cmd/armgen
