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
config_path = "config"
}

provider "kubernetes" {
host = "https://127.0.0.1"
insecure = false
alias = "renamed"
exec {
api_version = "v1"
args = [
"--id",
"1"
]
command = "login"
env = {
home = "/"
}
}
}
resource "kubernetes_cluster_role_v1" "first" {
metadata {
labels = {
"example.com/team" = "web"
}
name = "first"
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
resource "kubernetes_cluster_role_v1" "second" {
metadata {
labels = {
"example.com/team" = "web"
}
name = "second"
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
"kubernetes_cluster_role_v1.first",
]
provider = "kubernetes.renamed"
lifecycle {
  ignore_changes = [
"rule",
]
  prevent_destroy = true
  replace_triggered_by = [
"${kubernetes_cluster_role_v1.first}",
"${kubernetes_cluster_role_v1.first.metadata[0].name}",
]
}
connection {
host = "127.0.0.1"
type = "ssh"
}
provisioner "local-exec" {
command = "true"
}
}
resource "kubernetes_cluster_role_v1" "later" {
metadata {
labels = {
"example.com/team" = "web"
}
name = "later"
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
"${kubernetes_cluster_role_v1.first}",
]
count = 0
provider = "kubernetes.renamed"
lifecycle {
  create_before_destroy = true
}
}