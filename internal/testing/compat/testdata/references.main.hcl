terraform {
required_providers {
  kubernetes = {
version = "3.1.0"
source = "hashicorp/kubernetes"
}
}
backend "local" {
path = "main.tfstate"
}


}

provider "kubernetes" {
}
resource "kubernetes_cluster_role_v1" "source" {
metadata {
labels = {
"example.com/team" = "web"
}
name = "source"
}
rule {
api_groups = [
""
]
resources = [
"pods"
]
verbs = [
"get"
]
}
}

variable "index" {
type = number
}
resource "kubernetes_cluster_role_v1" "user" {
metadata {
annotations = {
escaped = "$${kept}"
generation = "at ${kubernetes_cluster_role_v1.source.metadata[0].generation}"
raw = "${var.index}"
upper = "${upper(kubernetes_cluster_role_v1.source.metadata[0].uid)}"
}
labels = "${kubernetes_cluster_role_v1.source.metadata[0].labels}"
name = "copy-of-${kubernetes_cluster_role_v1.source.metadata[0].name}"
}
rule {
resources = [
"${kubernetes_cluster_role_v1.source.id}",
"pods"
]
verbs = "${kubernetes_cluster_role_v1.source.rule[0].verbs}"
}
}

output "out_any_map" {
value = "${kubernetes_cluster_role_v1.source.metadata[0].a}"
}

output "out_as_list" {
value = "${kubernetes_cluster_role_v1.source.metadata.*}"
}

output "out_as_string" {
value = "${kubernetes_cluster_role_v1.source.metadata[0]}"
}

output "out_attribute" {
value = "${kubernetes_cluster_role_v1.source.metadata[0].uid}"
}

output "out_boolean" {
value = "${kubernetes_cluster_role_v1.source.metadata[0].a}"
}

output "out_boolean_map" {
value = "${kubernetes_cluster_role_v1.source.metadata[0].a}"
}

output "out_deep" {
value = "${tolist(kubernetes_cluster_role_v1.source.aggregation_rule[0].cluster_role_selectors[0].match_expressions[2].values)}"
}

output "out_element" {
value = "${kubernetes_cluster_role_v1.source.rule[0]}"
}

output "out_fqn" {
value = "${kubernetes_cluster_role_v1.source}"
}

output "out_in_function" {
value = "${jsonencode(kubernetes_cluster_role_v1.source.rule)}"
}

output "out_list" {
value = "${kubernetes_cluster_role_v1.source.rule}"
}

output "out_lookup" {
value = "${lookup(kubernetes_cluster_role_v1.source.metadata[0].labels, "team", "none")}"
}

output "out_number" {
value = "${kubernetes_cluster_role_v1.source.metadata[0].a}"
}

output "out_number_map" {
value = "${kubernetes_cluster_role_v1.source.metadata[0].a}"
}

output "out_numbers" {
value = "${kubernetes_cluster_role_v1.source.metadata[0].a}"
}

output "out_object" {
value = "${kubernetes_cluster_role_v1.source.metadata[0]}"
}

output "out_own_element" {
value = "${kubernetes_cluster_role_v1.source.metadata[0].other[3].verbs}"
}

output "out_own_object" {
value = "${kubernetes_cluster_role_v1.source.other[0].name}"
}

output "out_resource" {
value = "${kubernetes_cluster_role_v1.source}"
}

output "out_set" {
value = "${tolist(kubernetes_cluster_role_v1.source.rule)}"
}

output "out_set_by_token" {
value = "${tolist(kubernetes_cluster_role_v1.source.rule)[var.index].verbs}"
}

output "out_set_element" {
value = "${tolist(kubernetes_cluster_role_v1.source.rule).1}"
}

output "out_set_field" {
value = "${tolist(kubernetes_cluster_role_v1.source.rule).1.verbs}"
}

output "out_set_nested" {
value = "${length(tolist(kubernetes_cluster_role_v1.source.rule).0.resources)}"
}

output "out_string" {
value = "${kubernetes_cluster_role_v1.source.metadata[0].a}"
}

output "out_string_map" {
value = "${kubernetes_cluster_role_v1.source.metadata[0].a}"
}

output "out_strings" {
value = "${kubernetes_cluster_role_v1.source.metadata[0].a}"
}

output "out_token_index" {
value = "${kubernetes_cluster_role_v1.source.rule[var.index].verbs}"
}

output "fields" {
value = "= [metadata,0,false,true,true,kubernetes_cluster_role,true,false,true,false,kubernetes_cluster_role_v1,{providerName:kubernetes,providerVersion:3.1.0,providerVersionConstraint:3.1.0}]"
}