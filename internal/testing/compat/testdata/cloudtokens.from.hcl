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
path = "from.tfstate"
}


}

provider "azurerm" {
features {

}
}

provider "google" {
}

variable "cluster" {

}
resource "azurerm_kubernetes_cluster_extension" "add-on" {
cluster_id = "${var.cluster}"
configuration_settings = {
UPPER_CASE = "$${kept}"
camelCase = "007"
"helm-controller.enabled" = "true"
}
extension_type = "microsoft.flux"
name = "flux"
}

variable "paths" {

}

variable "running" {

}
resource "azurerm_kubernetes_flux_configuration" "looped" {
cluster_id = "${azurerm_kubernetes_cluster_extension.add-on.cluster_id}"
continuous_reconciliation_enabled = "${var.running}"
name = "looped"
namespace = "${azurerm_kubernetes_cluster_extension.add-on.release_namespace}"
dynamic "kustomizations" {
for_each = "${toset(var.paths)}"
iterator = each
content {
  name = "${each.key}"
path = "${each.value}"
  }
}
depends_on = [
"azurerm_kubernetes_cluster_extension.add-on",
]
}

variable "labels" {

}
resource "google_gke_hub_membership" "member" {
labels = "${var.labels}"
membership_id = "member"
}
data "google_gke_hub_membership" "found" {
location = "${google_gke_hub_membership.member.location}"
membership_id = "${google_gke_hub_membership.member.membership_id}"
}

variable "viewers" {

}
resource "google_gke_hub_membership_iam_binding" "granted" {
members = "${var.viewers}"
membership_id = "${google_gke_hub_membership.member.membership_id}"
role = "roles/gkehub.viewer"
}
resource "google_gke_hub_feature" "feature" {
location = "global"
name = "servicemesh"
}
resource "azurerm_kubernetes_flux_configuration" "user" {
cluster_id = "${azurerm_kubernetes_flux_configuration.looped.cluster_id}"
name = "user"
namespace = "user"
kustomizations {
depends_on = "${tolist(azurerm_kubernetes_flux_configuration.looped.kustomizations).0.depends_on}"
name = "${tolist(azurerm_kubernetes_flux_configuration.looped.kustomizations).0.name}"
timeout_in_seconds = "${tolist(azurerm_kubernetes_flux_configuration.looped.kustomizations).0.timeout_in_seconds}"
wait = "${tolist(azurerm_kubernetes_flux_configuration.looped.kustomizations).0.wait}"
}
kustomizations {
name = "whole-map"
post_build {
substitute = "${azurerm_kubernetes_cluster_extension.add-on.configuration_settings}"
}
}
kustomizations {
name = "entries"
post_build {
substitute = {
link = "${data.google_gke_hub_membership.found.endpoint[0].gke_cluster[0].resource_link}"
principal = "${azurerm_kubernetes_cluster_extension.add-on.aks_assigned_identity[0].principal_id}"
state = "${google_gke_hub_feature.feature.state[0].state[0].code}"
team = "${google_gke_hub_membership.member.effective_labels["example.com/team"]}"
}
}
}
}
resource "google_gke_hub_membership_iam_binding" "copy" {
members = "${tolist(google_gke_hub_membership_iam_binding.granted.members)}"
membership_id = "${data.google_gke_hub_membership.found.membership_id}"
role = "roles/gkehub.editor"
}

output "first_member" {
value = "${element(tolist(google_gke_hub_membership_iam_binding.granted.members), 0)}"
}
resource "google_gke_hub_membership_iam_member" "each" {
member = "${each.value.principal_id}"
membership_id = "${google_gke_hub_membership.member.membership_id}"
role = "roles/gkehub.viewer"
for_each = "${{ for key, val in azurerm_kubernetes_cluster_extension.add-on.aks_assigned_identity: val.type => val }}"
}

output "cross-stack-output-azurerm_kubernetes_flux_configurationloopedcluster_id" {
value = "${azurerm_kubernetes_flux_configuration.looped.cluster_id}"
sensitive = true
}

output "cross-stack-output-azurerm_kubernetes_flux_configurationloopedkustomizations" {
value = "${azurerm_kubernetes_flux_configuration.looped.kustomizations}"
sensitive = true
}

output "cross-stack-output-azurerm_kubernetes_cluster_extensionadd-onconfiguration_settings" {
value = "${azurerm_kubernetes_cluster_extension.add-on.configuration_settings}"
sensitive = true
}

output "cross-stack-output-datagoogle_gke_hub_membershipfoundendpoint0gke_cluster0resource_link" {
value = "${data.google_gke_hub_membership.found.endpoint[0].gke_cluster[0].resource_link}"
sensitive = true
}

output "cross-stack-output-azurerm_kubernetes_cluster_extensionadd-onaks_assigned_identity0principal_id" {
value = "${azurerm_kubernetes_cluster_extension.add-on.aks_assigned_identity[0].principal_id}"
sensitive = true
}

output "cross-stack-output-google_gke_hub_featurefeaturestate0state0code" {
value = "${google_gke_hub_feature.feature.state[0].state[0].code}"
sensitive = true
}

output "cross-stack-output-google_gke_hub_membershipmembereffective_labelsexamplecom--team" {
value = "${google_gke_hub_membership.member.effective_labels["example.com/team"]}"
sensitive = true
}

output "cross-stack-output-google_gke_hub_membership_iam_bindinggrantedmembers" {
value = "${google_gke_hub_membership_iam_binding.granted.members}"
sensitive = true
}

output "cross-stack-output-datagoogle_gke_hub_membershipfoundmembership_id" {
value = "${data.google_gke_hub_membership.found.membership_id}"
sensitive = true
}