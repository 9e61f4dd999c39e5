terraform {
required_providers {
  kubernetes = {
version = "3.1.0"
source = "hashicorp/kubernetes"
}
}
backend "local" {
path = "to.tfstate"
}


}

provider "kubernetes" {
}
resource "kubernetes_cluster_role_v1" "user" {
metadata {
labels = "${data.terraform_remote_state.cross-stack-reference-input-from.outputs.cross-stack-output-kubernetes_cluster_role_v1sourcemetadata0labels}"
name = "${data.terraform_remote_state.cross-stack-reference-input-from.outputs.cross-stack-output-kubernetes_cluster_role_v1sourcemetadata0name}-copy"
}
rule {
verbs = "${data.terraform_remote_state.cross-stack-reference-input-from.outputs.cross-stack-output-kubernetes_cluster_role_v1sourcerule0verbs}"
}
}

output "wrapper" {
value = "${jsonencode(data.terraform_remote_state.cross-stack-reference-input-from.outputs.cross-stack-output-kubernetes_cluster_role_v1sourcerule)}"
}

output "set" {
value = "${tolist(data.terraform_remote_state.cross-stack-reference-input-from.outputs.cross-stack-output-kubernetes_cluster_role_v1sourcerule).0.verbs}"
}
data "terraform_remote_state" "cross-stack-reference-input-from" {
backend = "local"
workspace = "${terraform.workspace}"
config = {
path = "from.tfstate"
}
}