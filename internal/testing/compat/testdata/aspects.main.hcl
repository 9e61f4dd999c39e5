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
config_context = "platform"
}
resource "kubernetes_cluster_role_v1" "role" {
metadata {
labels = {
"example.com/team" = "web"
owner = "platform"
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
resource "kubernetes_cluster_role" "untouched" {
metadata {
name = "old"
}
}