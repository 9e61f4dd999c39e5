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
resource "kubernetes_cluster_role_v1" "imported" {
metadata {
labels = {
"example.com/team" = "web"
}
name = "imported"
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

import {
to = kubernetes_cluster_role_v1.imported
id = "view"
provider = kubernetes
}

import {
to = kubernetes_cluster_role_v1.generated
id = "edit"
}
resource "kubernetes_cluster_role_v1" "target" {
metadata {
labels = {
"example.com/team" = "web"
}
name = "target"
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

moved {
to = kubernetes_cluster_role_v1.target["key"]
from = kubernetes_cluster_role_v1.old
}
resource "kubernetes_cluster_role_v1" "renamed" {
metadata {
labels = {
"example.com/team" = "web"
}
name = "renamed"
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

moved {
to = kubernetes_cluster_role_v1.renamed
from = kubernetes_cluster_role_v1.before
}

moved {
to = kubernetes_cluster_role_v1.elsewhere
from = kubernetes_cluster_role_v1.leaving
}
resource "kubernetes_cluster_role_v1" "chosen" {
metadata {
labels = {
"example.com/team" = "web"
}
name = "logical"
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
resource "kubernetes_cluster_role_v1" "group_nested_A93F29BB" {
metadata {
labels = {
"example.com/team" = "web"
}
name = "nested"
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