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
resource "kubernetes_cluster_role_v1" "copied" {
metadata {
labels = {
"example.com/team" = "web"
}
name = "copied"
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
resource "kubernetes_cluster_role_v1" "kept-empty" {
aggregation_rule {

}
metadata {
labels = {
"example.com/team" = "web"
}
name = "kept-empty"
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
resource "kubernetes_cluster_role_v1" "gone" {
metadata {
labels = {
"example.com/team" = "web"
}
name = "gone"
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
resource "kubernetes_cluster_role_v1" "internal" {
metadata {
generate_name = "a-"
labels = {

}
}
rule {
api_groups = [

]
resources = [
"1",
"no"
]
verbs = [
"get"
]
}
}

output "internal_values" {
value = "= [{annotations:null,generateName:a-,labels:{},name:null},[{verbs:[get],apiGroups:[],nonResourceUrls:null,resourceNames:null,resources:[1,no]}]]"
}
resource "kubernetes_cluster_role_v1" "no-rules" {
metadata {
labels = {
"example.com/team" = "web"
}
name = "no-rules"
}

}