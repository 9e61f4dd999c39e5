terraform {
required_providers {
  kubernetes = {
version = "3.1.0"
source = "hashicorp/kubernetes"
}
}
backend "local" {
path = "from.tfstate"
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

output "cross-stack-output-kubernetes_cluster_role_v1sourcemetadata0labels" {
value = "${kubernetes_cluster_role_v1.source.metadata[0].labels}"
sensitive = true
}

output "cross-stack-output-kubernetes_cluster_role_v1sourcemetadata0name" {
value = "${kubernetes_cluster_role_v1.source.metadata[0].name}"
sensitive = true
}

output "cross-stack-output-kubernetes_cluster_role_v1sourcerule0verbs" {
value = "${kubernetes_cluster_role_v1.source.rule[0].verbs}"
sensitive = true
}

output "cross-stack-output-kubernetes_cluster_role_v1sourcerule" {
value = "${kubernetes_cluster_role_v1.source.rule}"
sensitive = true
}