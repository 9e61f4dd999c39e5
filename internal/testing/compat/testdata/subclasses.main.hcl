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
host = "h"
}
resource "kubernetes_cluster_role_v1" "stamped" {
metadata {
labels = {
"example.com/team" = "web"
}
name = "b"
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
resource "kubernetes_cluster_role_v1" "renamed" {
metadata {
labels = {
"example.com/team" = "web"
}
name = "c"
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
depends_on = [
"kubernetes_cluster_role_v1.stamped",
]
}

output "through_role" {
value = "${kubernetes_cluster_role_v1.renamed.renamed.metadata[0].name}"
}

output "through_wrapper" {
value = "${kubernetes_cluster_role_v1.stamped.metadata[0].name_renamed}"
}

output "rules" {
value = "${local.rules}"
}

output "verbs" {
value = "${kubernetes_cluster_role_v1.stamped.rule[0].verbs}"
}