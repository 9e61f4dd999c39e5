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
resource "kubernetes_cluster_role_v1" "counted" {
metadata {
labels = {
"example.com/team" = "web"
}
name = "counted-${count.index}"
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
count = 2
}

output "counted_name" {
value = "${kubernetes_cluster_role_v1.counted.metadata[0].name}"
}
resource "kubernetes_cluster_role_v1" "fixed" {
metadata {
labels = {
"example.com/team" = "web"
}
name = "fixed"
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
count = 3
}

variable "teams" {

}
resource "kubernetes_cluster_role_v1" "each" {
metadata {
labels = {
"example.com/team" = "web"
}
name = "${each.value}"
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
for_each = "${toset(var.teams)}"
}

output "each_name" {
value = "${kubernetes_cluster_role_v1.each.*.metadata[0].name}"
}
resource "kubernetes_cluster_role_v1" "dynamic" {
aggregation_rule {
dynamic "cluster_role_selectors" {
for_each = "${toset(var.teams)}"
iterator = each
content {
  match_labels = {
team = "${each.value}"
}
  }
}
}
metadata {
labels = {
"example.com/team" = "web"
}
name = "dynamic"
}
dynamic "rule" {
for_each = "${toset(var.teams)}"
iterator = each
content {
  resources = [
"${each.value}",
]
verbs = [
"get",
]
  }
}
}
resource "kubernetes_cluster_role_v1" "by-key" {
metadata {
labels = {
"example.com/team" = "web"
}
name = "${each.value.key}"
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
for_each = "${{ for key, val in kubernetes_cluster_role_v1.dynamic.rule: val.key => val }}"
}