terraform {
required_providers {
  kubernetes = {
version = "3.1.0"
source = "hashicorp/kubernetes"
}
}
backend "local" {
path = "prefixed.tfstate"
}


}

provider "kubernetes" {
}
resource "kubernetes_cluster_role_v1" "x_role" {
metadata {
labels = {
"example.com/team" = "web"
}
name = "role"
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

output "x_name" {
value = "${kubernetes_cluster_role_v1.x_role.metadata[0].name}"
}