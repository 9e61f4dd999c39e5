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
host = "https://127.0.0.1"
}
resource "kubernetes_cluster_role_v1" "role" {
id = "after"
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
count = 2
}