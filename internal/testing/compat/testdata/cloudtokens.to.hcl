terraform {
required_providers {
  azurerm = {
version = "4.74.0"
source = "hashicorp/azurerm"
}
  google = {
version = "7.33.0"
source = "hashicorp/google"
}
}
backend "local" {
path = "to.tfstate"
}


}

provider "azurerm" {
features {

}
}

provider "google" {
}
resource "azurerm_kubernetes_flux_configuration" "user" {
cluster_id = "${data.terraform_remote_state.cross-stack-reference-input-from.outputs.cross-stack-output-azurerm_kubernetes_flux_configurationloopedcluster_id}"
name = "user"
namespace = "user"
kustomizations {
depends_on = "${tolist(data.terraform_remote_state.cross-stack-reference-input-from.outputs.cross-stack-output-azurerm_kubernetes_flux_configurationloopedkustomizations).0.depends_on}"
name = "${tolist(data.terraform_remote_state.cross-stack-reference-input-from.outputs.cross-stack-output-azurerm_kubernetes_flux_configurationloopedkustomizations).0.name}"
timeout_in_seconds = "${tolist(data.terraform_remote_state.cross-stack-reference-input-from.outputs.cross-stack-output-azurerm_kubernetes_flux_configurationloopedkustomizations).0.timeout_in_seconds}"
wait = "${tolist(data.terraform_remote_state.cross-stack-reference-input-from.outputs.cross-stack-output-azurerm_kubernetes_flux_configurationloopedkustomizations).0.wait}"
}
kustomizations {
name = "whole-map"
post_build {
substitute = "${data.terraform_remote_state.cross-stack-reference-input-from.outputs.cross-stack-output-azurerm_kubernetes_cluster_extensionadd-onconfiguration_settings}"
}
}
kustomizations {
name = "entries"
post_build {
substitute = {
link = "${data.terraform_remote_state.cross-stack-reference-input-from.outputs.cross-stack-output-datagoogle_gke_hub_membershipfoundendpoint0gke_cluster0resource_link}"
principal = "${data.terraform_remote_state.cross-stack-reference-input-from.outputs.cross-stack-output-azurerm_kubernetes_cluster_extensionadd-onaks_assigned_identity0principal_id}"
state = "${data.terraform_remote_state.cross-stack-reference-input-from.outputs.cross-stack-output-google_gke_hub_featurefeaturestate0state0code}"
team = "${data.terraform_remote_state.cross-stack-reference-input-from.outputs.cross-stack-output-google_gke_hub_membershipmembereffective_labelsexamplecom--team}"
}
}
}
}
resource "google_gke_hub_membership_iam_binding" "copy" {
members = "${tolist(data.terraform_remote_state.cross-stack-reference-input-from.outputs.cross-stack-output-google_gke_hub_membership_iam_bindinggrantedmembers)}"
membership_id = "${data.terraform_remote_state.cross-stack-reference-input-from.outputs.cross-stack-output-datagoogle_gke_hub_membershipfoundmembership_id}"
role = "roles/gkehub.editor"
}

output "first_member" {
value = "${element(tolist(data.terraform_remote_state.cross-stack-reference-input-from.outputs.cross-stack-output-google_gke_hub_membership_iam_bindinggrantedmembers), 0)}"
}
data "terraform_remote_state" "cross-stack-reference-input-from" {
backend = "local"
workspace = "${terraform.workspace}"
config = {
path = "from.tfstate"
}
}