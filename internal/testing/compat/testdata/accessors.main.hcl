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
resource "kubernetes_cluster_role" "role-set" {
id = "id"
aggregation_rule {
cluster_role_selectors {
match_labels = {
a = "b"
}
match_expressions {
key = "key"
operator = "operator"
values = [
"values",
"values2"
]
}
}
}
metadata {
annotations = {
key = "annotations"
}
generate_name = "generatename"
labels = {
key = "labels"
}
name = "name"
}
rule {
api_groups = [
"apigroups",
"apigroups2"
]
non_resource_urls = [
"nonresourceurls",
"nonresourceurls2"
]
resource_names = [
"resourcenames",
"resourcenames2"
]
resources = [
"resources",
"resources2"
]
verbs = [
"verbs",
"verbs2"
]
}
}

output "role-set_AggregationRule_ClusterRoleSelectors_MatchExpressions_Key" {
value = "${kubernetes_cluster_role.role-set.aggregation_rule[0].cluster_role_selectors[1].match_expressions[1].key}"
}

output "role-set_AggregationRule_ClusterRoleSelectors_MatchExpressions_KeyInput" {
value = "= [0,key]"
}

output "role-set_AggregationRule_ClusterRoleSelectors_MatchExpressions_Operator" {
value = "${kubernetes_cluster_role.role-set.aggregation_rule[0].cluster_role_selectors[1].match_expressions[1].operator}"
}

output "role-set_AggregationRule_ClusterRoleSelectors_MatchExpressions_OperatorInput" {
value = "= [0,operator]"
}

output "role-set_AggregationRule_ClusterRoleSelectors_MatchExpressions_Values" {
value = "${tolist(kubernetes_cluster_role.role-set.aggregation_rule[0].cluster_role_selectors[1].match_expressions[1].values)}"
}

output "role-set_AggregationRule_ClusterRoleSelectors_MatchExpressions_ValuesInput" {
value = "= [1,[values,values2]]"
}

output "role-set_AggregationRule_ClusterRoleSelectors_MatchExpressionsInput" {
value = "= [1,[{key:key,operator:operator,values:[values,values2]}]]"
}

output "role-set_AggregationRule_ClusterRoleSelectors_MatchLabels" {
value = "${kubernetes_cluster_role.role-set.aggregation_rule[0].cluster_role_selectors[1].match_labels}"
}

output "role-set_AggregationRule_ClusterRoleSelectors_MatchLabelsInput" {
value = "= [0,{key:matchlabels}]"
}

output "role-set_AggregationRule_ClusterRoleSelectorsInput" {
value = "= [1,[{matchExpressions:[{key:key,operator:operator,values:[values,values2]}],matchLabels:{a:b}}]]"
}

output "role-set_AggregationRuleInput" {
value = "= [0,{clusterRoleSelectors:[{matchExpressions:[{key:key,operator:operator,values:[values,values2]}],matchLabels:{a:b}}]}]"
}

output "role-set_Id" {
value = "${kubernetes_cluster_role.role-set.id}"
}

output "role-set_IdInput" {
value = "= [0,id]"
}

output "role-set_Metadata_Annotations" {
value = "${kubernetes_cluster_role.role-set.metadata[0].annotations}"
}

output "role-set_Metadata_AnnotationsInput" {
value = "= [0,{key:annotations}]"
}

output "role-set_Metadata_GenerateName" {
value = "${kubernetes_cluster_role.role-set.metadata[0].generate_name}"
}

output "role-set_Metadata_GenerateNameInput" {
value = "= [0,generatename]"
}

output "role-set_Metadata_Generation" {
value = "${kubernetes_cluster_role.role-set.metadata[0].generation}"
}

output "role-set_Metadata_Labels" {
value = "${kubernetes_cluster_role.role-set.metadata[0].labels}"
}

output "role-set_Metadata_LabelsInput" {
value = "= [0,{key:labels}]"
}

output "role-set_Metadata_Name" {
value = "${kubernetes_cluster_role.role-set.metadata[0].name}"
}

output "role-set_Metadata_NameInput" {
value = "= [0,name]"
}

output "role-set_Metadata_ResourceVersion" {
value = "${kubernetes_cluster_role.role-set.metadata[0].resource_version}"
}

output "role-set_Metadata_Uid" {
value = "${kubernetes_cluster_role.role-set.metadata[0].uid}"
}

output "role-set_MetadataInput" {
value = "= [0,{annotations:{key:annotations},generateName:generatename,labels:{key:labels},name:name}]"
}

output "role-set_Rule_ApiGroups" {
value = "${kubernetes_cluster_role.role-set.rule[1].api_groups}"
}

output "role-set_Rule_ApiGroupsInput" {
value = "= [1,[apigroups,apigroups2]]"
}

output "role-set_Rule_NonResourceUrls" {
value = "${kubernetes_cluster_role.role-set.rule[1].non_resource_urls}"
}

output "role-set_Rule_NonResourceUrlsInput" {
value = "= [1,[nonresourceurls,nonresourceurls2]]"
}

output "role-set_Rule_ResourceNames" {
value = "${kubernetes_cluster_role.role-set.rule[1].resource_names}"
}

output "role-set_Rule_ResourceNamesInput" {
value = "= [1,[resourcenames,resourcenames2]]"
}

output "role-set_Rule_Resources" {
value = "${kubernetes_cluster_role.role-set.rule[1].resources}"
}

output "role-set_Rule_ResourcesInput" {
value = "= [1,[resources,resources2]]"
}

output "role-set_Rule_Verbs" {
value = "${kubernetes_cluster_role.role-set.rule[1].verbs}"
}

output "role-set_Rule_VerbsInput" {
value = "= [1,[verbs,verbs2]]"
}

output "role-set_RuleInput" {
value = "= [1,[{verbs:[verbs,verbs2],apiGroups:[apigroups,apigroups2],nonResourceUrls:[nonresourceurls,nonresourceurls2],resourceNames:[resourcenames,resourcenames2],resources:[resources,resources2]}]]"
}
resource "kubernetes_cluster_role_v1" "role1-set" {
id = "id"
aggregation_rule {
cluster_role_selectors {
match_expressions {
key = "key"
operator = "operator"
values = [
"values",
"values2"
]
}
}
}
metadata {
annotations = {
key = "annotations"
}
generate_name = "generatename"
labels = {
key = "labels"
}
name = "name"
}
rule {
api_groups = [
"apigroups",
"apigroups2"
]
non_resource_urls = [
"nonresourceurls",
"nonresourceurls2"
]
resource_names = [
"resourcenames",
"resourcenames2"
]
resources = [
"resources",
"resources2"
]
verbs = [
"verbs",
"verbs2"
]
}
}

output "role1-set_AggregationRule_ClusterRoleSelectors_MatchExpressions_Key" {
value = "${kubernetes_cluster_role_v1.role1-set.aggregation_rule[0].cluster_role_selectors[1].match_expressions[1].key}"
}

output "role1-set_AggregationRule_ClusterRoleSelectors_MatchExpressions_KeyInput" {
value = "= [0,key]"
}

output "role1-set_AggregationRule_ClusterRoleSelectors_MatchExpressions_Operator" {
value = "${kubernetes_cluster_role_v1.role1-set.aggregation_rule[0].cluster_role_selectors[1].match_expressions[1].operator}"
}

output "role1-set_AggregationRule_ClusterRoleSelectors_MatchExpressions_OperatorInput" {
value = "= [0,operator]"
}

output "role1-set_AggregationRule_ClusterRoleSelectors_MatchExpressions_Values" {
value = "${tolist(kubernetes_cluster_role_v1.role1-set.aggregation_rule[0].cluster_role_selectors[1].match_expressions[1].values)}"
}

output "role1-set_AggregationRule_ClusterRoleSelectors_MatchExpressions_ValuesInput" {
value = "= [1,[values,values2]]"
}

output "role1-set_AggregationRule_ClusterRoleSelectors_MatchExpressionsInput" {
value = "= [1,[{key:key,operator:operator,values:[values,values2]}]]"
}

output "role1-set_AggregationRule_ClusterRoleSelectors_MatchLabels" {
value = "${kubernetes_cluster_role_v1.role1-set.aggregation_rule[0].cluster_role_selectors[1].match_labels}"
}

output "role1-set_AggregationRule_ClusterRoleSelectors_MatchLabelsInput" {
value = "= [0,{key:matchlabels}]"
}

output "role1-set_AggregationRule_ClusterRoleSelectorsInput" {
value = "= [1,[{matchExpressions:[{key:key,operator:operator,values:[values,values2]}],matchLabels:null}]]"
}

output "role1-set_AggregationRuleInput" {
value = "= [0,{clusterRoleSelectors:[{matchExpressions:[{key:key,operator:operator,values:[values,values2]}],matchLabels:null}]}]"
}

output "role1-set_Id" {
value = "${kubernetes_cluster_role_v1.role1-set.id}"
}

output "role1-set_IdInput" {
value = "= [0,id]"
}

output "role1-set_Metadata_Annotations" {
value = "${kubernetes_cluster_role_v1.role1-set.metadata[0].annotations}"
}

output "role1-set_Metadata_AnnotationsInput" {
value = "= [0,{key:annotations}]"
}

output "role1-set_Metadata_GenerateName" {
value = "${kubernetes_cluster_role_v1.role1-set.metadata[0].generate_name}"
}

output "role1-set_Metadata_GenerateNameInput" {
value = "= [0,generatename]"
}

output "role1-set_Metadata_Generation" {
value = "${kubernetes_cluster_role_v1.role1-set.metadata[0].generation}"
}

output "role1-set_Metadata_Labels" {
value = "${kubernetes_cluster_role_v1.role1-set.metadata[0].labels}"
}

output "role1-set_Metadata_LabelsInput" {
value = "= [0,{key:labels}]"
}

output "role1-set_Metadata_Name" {
value = "${kubernetes_cluster_role_v1.role1-set.metadata[0].name}"
}

output "role1-set_Metadata_NameInput" {
value = "= [0,name]"
}

output "role1-set_Metadata_ResourceVersion" {
value = "${kubernetes_cluster_role_v1.role1-set.metadata[0].resource_version}"
}

output "role1-set_Metadata_Uid" {
value = "${kubernetes_cluster_role_v1.role1-set.metadata[0].uid}"
}

output "role1-set_MetadataInput" {
value = "= [0,{annotations:{key:annotations},generateName:generatename,labels:{key:labels},name:name}]"
}

output "role1-set_Rule_ApiGroups" {
value = "${kubernetes_cluster_role_v1.role1-set.rule[1].api_groups}"
}

output "role1-set_Rule_ApiGroupsInput" {
value = "= [1,[apigroups,apigroups2]]"
}

output "role1-set_Rule_NonResourceUrls" {
value = "${kubernetes_cluster_role_v1.role1-set.rule[1].non_resource_urls}"
}

output "role1-set_Rule_NonResourceUrlsInput" {
value = "= [1,[nonresourceurls,nonresourceurls2]]"
}

output "role1-set_Rule_ResourceNames" {
value = "${kubernetes_cluster_role_v1.role1-set.rule[1].resource_names}"
}

output "role1-set_Rule_ResourceNamesInput" {
value = "= [1,[resourcenames,resourcenames2]]"
}

output "role1-set_Rule_Resources" {
value = "${kubernetes_cluster_role_v1.role1-set.rule[1].resources}"
}

output "role1-set_Rule_ResourcesInput" {
value = "= [1,[resources,resources2]]"
}

output "role1-set_Rule_Verbs" {
value = "${kubernetes_cluster_role_v1.role1-set.rule[1].verbs}"
}

output "role1-set_Rule_VerbsInput" {
value = "= [1,[verbs,verbs2]]"
}

output "role1-set_RuleInput" {
value = "= [1,[{verbs:[verbs,verbs2],apiGroups:[apigroups,apigroups2],nonResourceUrls:[nonresourceurls,nonresourceurls2],resourceNames:[resourcenames,resourcenames2],resources:[resources,resources2]}]]"
}
resource "kubernetes_cluster_role_binding" "binding-set" {
id = "id"
metadata {
annotations = {
key = "annotations"
}
generate_name = "generatename"
labels = {
key = "labels"
}
name = "name"
}
role_ref {
api_group = "apigroup"
kind = "kind"
name = "name"
}
subject {
api_group = "apigroup"
kind = "kind"
name = "name"
namespace = "namespace"
}
}

output "binding-set_Id" {
value = "${kubernetes_cluster_role_binding.binding-set.id}"
}

output "binding-set_IdInput" {
value = "= [0,id]"
}

output "binding-set_Metadata_Annotations" {
value = "${kubernetes_cluster_role_binding.binding-set.metadata[0].annotations}"
}

output "binding-set_Metadata_AnnotationsInput" {
value = "= [0,{key:annotations}]"
}

output "binding-set_Metadata_GenerateName" {
value = "${kubernetes_cluster_role_binding.binding-set.metadata[0].generate_name}"
}

output "binding-set_Metadata_GenerateNameInput" {
value = "= [0,generatename]"
}

output "binding-set_Metadata_Generation" {
value = "${kubernetes_cluster_role_binding.binding-set.metadata[0].generation}"
}

output "binding-set_Metadata_Labels" {
value = "${kubernetes_cluster_role_binding.binding-set.metadata[0].labels}"
}

output "binding-set_Metadata_LabelsInput" {
value = "= [0,{key:labels}]"
}

output "binding-set_Metadata_Name" {
value = "${kubernetes_cluster_role_binding.binding-set.metadata[0].name}"
}

output "binding-set_Metadata_NameInput" {
value = "= [0,name]"
}

output "binding-set_Metadata_ResourceVersion" {
value = "${kubernetes_cluster_role_binding.binding-set.metadata[0].resource_version}"
}

output "binding-set_Metadata_Uid" {
value = "${kubernetes_cluster_role_binding.binding-set.metadata[0].uid}"
}

output "binding-set_MetadataInput" {
value = "= [0,{annotations:{key:annotations},generateName:generatename,labels:{key:labels},name:name}]"
}

output "binding-set_RoleRef_ApiGroup" {
value = "${kubernetes_cluster_role_binding.binding-set.role_ref[0].api_group}"
}

output "binding-set_RoleRef_ApiGroupInput" {
value = "= [0,apigroup]"
}

output "binding-set_RoleRef_Kind" {
value = "${kubernetes_cluster_role_binding.binding-set.role_ref[0].kind}"
}

output "binding-set_RoleRef_KindInput" {
value = "= [0,kind]"
}

output "binding-set_RoleRef_Name" {
value = "${kubernetes_cluster_role_binding.binding-set.role_ref[0].name}"
}

output "binding-set_RoleRef_NameInput" {
value = "= [0,name]"
}

output "binding-set_RoleRefInput" {
value = "= [0,{apiGroup:apigroup,kind:kind,name:name}]"
}

output "binding-set_Subject_ApiGroup" {
value = "${kubernetes_cluster_role_binding.binding-set.subject[1].api_group}"
}

output "binding-set_Subject_ApiGroupInput" {
value = "= [0,apigroup]"
}

output "binding-set_Subject_Kind" {
value = "${kubernetes_cluster_role_binding.binding-set.subject[1].kind}"
}

output "binding-set_Subject_KindInput" {
value = "= [0,kind]"
}

output "binding-set_Subject_Name" {
value = "${kubernetes_cluster_role_binding.binding-set.subject[1].name}"
}

output "binding-set_Subject_NameInput" {
value = "= [0,name]"
}

output "binding-set_Subject_Namespace" {
value = "${kubernetes_cluster_role_binding.binding-set.subject[1].namespace}"
}

output "binding-set_Subject_NamespaceInput" {
value = "= [0,namespace]"
}

output "binding-set_SubjectInput" {
value = "= [1,[{kind:kind,name:name,apiGroup:apigroup,namespace:namespace}]]"
}
resource "kubernetes_cluster_role_binding_v1" "binding1-set" {
id = "id"
metadata {
annotations = {
key = "annotations"
}
generate_name = "generatename"
labels = {
key = "labels"
}
name = "name"
}
role_ref {
api_group = "apigroup"
kind = "kind"
name = "name"
}
subject {
api_group = "apigroup"
kind = "kind"
name = "name"
namespace = "namespace"
}
}

output "binding1-set_Id" {
value = "${kubernetes_cluster_role_binding_v1.binding1-set.id}"
}

output "binding1-set_IdInput" {
value = "= [0,id]"
}

output "binding1-set_Metadata_Annotations" {
value = "${kubernetes_cluster_role_binding_v1.binding1-set.metadata[0].annotations}"
}

output "binding1-set_Metadata_AnnotationsInput" {
value = "= [0,{key:annotations}]"
}

output "binding1-set_Metadata_GenerateName" {
value = "${kubernetes_cluster_role_binding_v1.binding1-set.metadata[0].generate_name}"
}

output "binding1-set_Metadata_GenerateNameInput" {
value = "= [0,generatename]"
}

output "binding1-set_Metadata_Generation" {
value = "${kubernetes_cluster_role_binding_v1.binding1-set.metadata[0].generation}"
}

output "binding1-set_Metadata_Labels" {
value = "${kubernetes_cluster_role_binding_v1.binding1-set.metadata[0].labels}"
}

output "binding1-set_Metadata_LabelsInput" {
value = "= [0,{key:labels}]"
}

output "binding1-set_Metadata_Name" {
value = "${kubernetes_cluster_role_binding_v1.binding1-set.metadata[0].name}"
}

output "binding1-set_Metadata_NameInput" {
value = "= [0,name]"
}

output "binding1-set_Metadata_ResourceVersion" {
value = "${kubernetes_cluster_role_binding_v1.binding1-set.metadata[0].resource_version}"
}

output "binding1-set_Metadata_Uid" {
value = "${kubernetes_cluster_role_binding_v1.binding1-set.metadata[0].uid}"
}

output "binding1-set_MetadataInput" {
value = "= [0,{annotations:{key:annotations},generateName:generatename,labels:{key:labels},name:name}]"
}

output "binding1-set_RoleRef_ApiGroup" {
value = "${kubernetes_cluster_role_binding_v1.binding1-set.role_ref[0].api_group}"
}

output "binding1-set_RoleRef_ApiGroupInput" {
value = "= [0,apigroup]"
}

output "binding1-set_RoleRef_Kind" {
value = "${kubernetes_cluster_role_binding_v1.binding1-set.role_ref[0].kind}"
}

output "binding1-set_RoleRef_KindInput" {
value = "= [0,kind]"
}

output "binding1-set_RoleRef_Name" {
value = "${kubernetes_cluster_role_binding_v1.binding1-set.role_ref[0].name}"
}

output "binding1-set_RoleRef_NameInput" {
value = "= [0,name]"
}

output "binding1-set_RoleRefInput" {
value = "= [0,{apiGroup:apigroup,kind:kind,name:name}]"
}

output "binding1-set_Subject_ApiGroup" {
value = "${kubernetes_cluster_role_binding_v1.binding1-set.subject[1].api_group}"
}

output "binding1-set_Subject_ApiGroupInput" {
value = "= [0,apigroup]"
}

output "binding1-set_Subject_Kind" {
value = "${kubernetes_cluster_role_binding_v1.binding1-set.subject[1].kind}"
}

output "binding1-set_Subject_KindInput" {
value = "= [0,kind]"
}

output "binding1-set_Subject_Name" {
value = "${kubernetes_cluster_role_binding_v1.binding1-set.subject[1].name}"
}

output "binding1-set_Subject_NameInput" {
value = "= [0,name]"
}

output "binding1-set_Subject_Namespace" {
value = "${kubernetes_cluster_role_binding_v1.binding1-set.subject[1].namespace}"
}

output "binding1-set_Subject_NamespaceInput" {
value = "= [0,namespace]"
}

output "binding1-set_SubjectInput" {
value = "= [1,[{kind:kind,name:name,apiGroup:apigroup,namespace:namespace}]]"
}

provider "kubernetes" {
client_certificate = "clientcertificate"
client_key = "clientkey"
cluster_ca_certificate = "clustercacertificate"
config_context = "configcontext"
config_context_auth_info = "configcontextauthinfo"
config_context_cluster = "configcontextcluster"
config_path = "configpath"
config_paths = [
"configpaths",
"configpaths2"
]
host = "host"
ignore_annotations = [
"ignoreannotations",
"ignoreannotations2"
]
ignore_labels = [
"ignorelabels",
"ignorelabels2"
]
insecure = true
password = "password"
proxy_url = "proxyurl"
tls_server_name = "tlsservername"
token = "token"
username = "username"
alias = "alias"
exec {
api_version = "apiversion"
args = [
"args",
"args2"
]
command = "command"
env = {
key = "env"
}
}
experiments {
manifest_resource = true
}
}

output "provider-set_Alias" {
value = "= alias"
}

output "provider-set_AliasInput" {
value = "= [0,alias]"
}

output "provider-set_ClientCertificate" {
value = "= clientcertificate"
}

output "provider-set_ClientCertificateInput" {
value = "= [0,clientcertificate]"
}

output "provider-set_ClientKey" {
value = "= clientkey"
}

output "provider-set_ClientKeyInput" {
value = "= [0,clientkey]"
}

output "provider-set_ClusterCaCertificate" {
value = "= clustercacertificate"
}

output "provider-set_ClusterCaCertificateInput" {
value = "= [0,clustercacertificate]"
}

output "provider-set_ConfigContextAuthInfo" {
value = "= configcontextauthinfo"
}

output "provider-set_ConfigContextAuthInfoInput" {
value = "= [0,configcontextauthinfo]"
}

output "provider-set_ConfigContextCluster" {
value = "= configcontextcluster"
}

output "provider-set_ConfigContextClusterInput" {
value = "= [0,configcontextcluster]"
}

output "provider-set_ConfigContext" {
value = "= configcontext"
}

output "provider-set_ConfigContextInput" {
value = "= [0,configcontext]"
}

output "provider-set_ConfigPath" {
value = "= configpath"
}

output "provider-set_ConfigPathInput" {
value = "= [0,configpath]"
}

output "provider-set_ConfigPaths" {
value = "= [configpaths,configpaths2]"
}

output "provider-set_ConfigPathsInput" {
value = "= [1,[configpaths,configpaths2]]"
}

output "provider-set_Exec" {
value = "= [{apiVersion:apiversion,command:command,args:[args,args2],env:{key:env}}]"
}

output "provider-set_ExecInput" {
value = "= [1,[{apiVersion:apiversion,command:command,args:[args,args2],env:{key:env}}]]"
}

output "provider-set_Experiments" {
value = "= [{manifestResource:true}]"
}

output "provider-set_ExperimentsInput" {
value = "= [1,[{manifestResource:true}]]"
}

output "provider-set_Host" {
value = "= host"
}

output "provider-set_HostInput" {
value = "= [0,host]"
}

output "provider-set_IgnoreAnnotations" {
value = "= [ignoreannotations,ignoreannotations2]"
}

output "provider-set_IgnoreAnnotationsInput" {
value = "= [1,[ignoreannotations,ignoreannotations2]]"
}

output "provider-set_IgnoreLabels" {
value = "= [ignorelabels,ignorelabels2]"
}

output "provider-set_IgnoreLabelsInput" {
value = "= [1,[ignorelabels,ignorelabels2]]"
}

output "provider-set_Insecure" {
value = "= true"
}

output "provider-set_InsecureInput" {
value = "= [0,true]"
}

output "provider-set_Password" {
value = "= password"
}

output "provider-set_PasswordInput" {
value = "= [0,password]"
}

output "provider-set_ProxyUrl" {
value = "= proxyurl"
}

output "provider-set_ProxyUrlInput" {
value = "= [0,proxyurl]"
}

output "provider-set_TlsServerName" {
value = "= tlsservername"
}

output "provider-set_TlsServerNameInput" {
value = "= [0,tlsservername]"
}

output "provider-set_Token" {
value = "= token"
}

output "provider-set_TokenInput" {
value = "= [0,token]"
}

output "provider-set_Username" {
value = "= username"
}

output "provider-set_UsernameInput" {
value = "= [0,username]"
}
resource "kubernetes_cluster_role" "role-reset" {
}

output "role-reset_AggregationRule_ClusterRoleSelectors_MatchExpressions_KeyInput" {
value = "= [0,null]"
}

output "role-reset_AggregationRule_ClusterRoleSelectors_MatchExpressions_OperatorInput" {
value = "= [0,null]"
}

output "role-reset_AggregationRule_ClusterRoleSelectors_MatchExpressions_ValuesInput" {
value = "= [1,null]"
}

output "role-reset_AggregationRule_ClusterRoleSelectors_MatchExpressionsInput" {
value = "= [0,null]"
}

output "role-reset_AggregationRule_ClusterRoleSelectors_MatchLabelsInput" {
value = "= [0,null]"
}

output "role-reset_AggregationRule_ClusterRoleSelectorsInput" {
value = "= [0,null]"
}

output "role-reset_AggregationRuleInput" {
value = "= [0,null]"
}

output "role-reset_IdInput" {
value = "= [0,null]"
}

output "role-reset_Metadata_AnnotationsInput" {
value = "= [0,null]"
}

output "role-reset_Metadata_GenerateNameInput" {
value = "= [0,null]"
}

output "role-reset_Metadata_Generation" {
value = "${kubernetes_cluster_role.role-reset.metadata[0].generation}"
}

output "role-reset_Metadata_LabelsInput" {
value = "= [0,null]"
}

output "role-reset_Metadata_NameInput" {
value = "= [0,null]"
}

output "role-reset_Metadata_ResourceVersion" {
value = "${kubernetes_cluster_role.role-reset.metadata[0].resource_version}"
}

output "role-reset_Metadata_Uid" {
value = "${kubernetes_cluster_role.role-reset.metadata[0].uid}"
}

output "role-reset_MetadataInput" {
value = "= [0,null]"
}

output "role-reset_Rule_ApiGroupsInput" {
value = "= [1,null]"
}

output "role-reset_Rule_NonResourceUrlsInput" {
value = "= [1,null]"
}

output "role-reset_Rule_ResourceNamesInput" {
value = "= [1,null]"
}

output "role-reset_Rule_ResourcesInput" {
value = "= [1,null]"
}

output "role-reset_Rule_VerbsInput" {
value = "= [1,[verbs,verbs2]]"
}

output "role-reset_RuleInput" {
value = "= [0,null]"
}
resource "kubernetes_cluster_role_v1" "role1-reset" {
}

output "role1-reset_AggregationRule_ClusterRoleSelectors_MatchExpressions_KeyInput" {
value = "= [0,null]"
}

output "role1-reset_AggregationRule_ClusterRoleSelectors_MatchExpressions_OperatorInput" {
value = "= [0,null]"
}

output "role1-reset_AggregationRule_ClusterRoleSelectors_MatchExpressions_ValuesInput" {
value = "= [1,null]"
}

output "role1-reset_AggregationRule_ClusterRoleSelectors_MatchExpressionsInput" {
value = "= [0,null]"
}

output "role1-reset_AggregationRule_ClusterRoleSelectors_MatchLabelsInput" {
value = "= [0,null]"
}

output "role1-reset_AggregationRule_ClusterRoleSelectorsInput" {
value = "= [0,null]"
}

output "role1-reset_AggregationRuleInput" {
value = "= [0,null]"
}

output "role1-reset_IdInput" {
value = "= [0,null]"
}

output "role1-reset_Metadata_AnnotationsInput" {
value = "= [0,null]"
}

output "role1-reset_Metadata_GenerateNameInput" {
value = "= [0,null]"
}

output "role1-reset_Metadata_Generation" {
value = "${kubernetes_cluster_role_v1.role1-reset.metadata[0].generation}"
}

output "role1-reset_Metadata_LabelsInput" {
value = "= [0,null]"
}

output "role1-reset_Metadata_NameInput" {
value = "= [0,null]"
}

output "role1-reset_Metadata_ResourceVersion" {
value = "${kubernetes_cluster_role_v1.role1-reset.metadata[0].resource_version}"
}

output "role1-reset_Metadata_Uid" {
value = "${kubernetes_cluster_role_v1.role1-reset.metadata[0].uid}"
}

output "role1-reset_MetadataInput" {
value = "= [0,null]"
}

output "role1-reset_Rule_ApiGroupsInput" {
value = "= [1,null]"
}

output "role1-reset_Rule_NonResourceUrlsInput" {
value = "= [1,null]"
}

output "role1-reset_Rule_ResourceNamesInput" {
value = "= [1,null]"
}

output "role1-reset_Rule_ResourcesInput" {
value = "= [1,null]"
}

output "role1-reset_Rule_VerbsInput" {
value = "= [1,[verbs,verbs2]]"
}

output "role1-reset_RuleInput" {
value = "= [0,null]"
}
resource "kubernetes_cluster_role_binding" "binding-reset" {
role_ref {
api_group = "apigroup"
kind = "kind"
name = "name"
}
subject {
api_group = "apigroup"
kind = "kind"
name = "name"
namespace = "namespace"
}
}

output "binding-reset_IdInput" {
value = "= [0,null]"
}

output "binding-reset_Metadata_AnnotationsInput" {
value = "= [0,null]"
}

output "binding-reset_Metadata_GenerateNameInput" {
value = "= [0,null]"
}

output "binding-reset_Metadata_Generation" {
value = "${kubernetes_cluster_role_binding.binding-reset.metadata[0].generation}"
}

output "binding-reset_Metadata_LabelsInput" {
value = "= [0,null]"
}

output "binding-reset_Metadata_NameInput" {
value = "= [0,null]"
}

output "binding-reset_Metadata_ResourceVersion" {
value = "${kubernetes_cluster_role_binding.binding-reset.metadata[0].resource_version}"
}

output "binding-reset_Metadata_Uid" {
value = "${kubernetes_cluster_role_binding.binding-reset.metadata[0].uid}"
}

output "binding-reset_MetadataInput" {
value = "= [0,null]"
}

output "binding-reset_RoleRef_ApiGroupInput" {
value = "= [0,apigroup]"
}

output "binding-reset_RoleRef_KindInput" {
value = "= [0,kind]"
}

output "binding-reset_RoleRef_NameInput" {
value = "= [0,name]"
}

output "binding-reset_RoleRefInput" {
value = "= [0,{apiGroup:apigroup,kind:kind,name:name}]"
}

output "binding-reset_Subject_ApiGroupInput" {
value = "= [0,null]"
}

output "binding-reset_Subject_KindInput" {
value = "= [0,kind]"
}

output "binding-reset_Subject_NameInput" {
value = "= [0,name]"
}

output "binding-reset_Subject_NamespaceInput" {
value = "= [0,null]"
}

output "binding-reset_SubjectInput" {
value = "= [1,[{kind:kind,name:name,apiGroup:apigroup,namespace:namespace}]]"
}
resource "kubernetes_cluster_role_binding_v1" "binding1-reset" {
role_ref {
api_group = "apigroup"
kind = "kind"
name = "name"
}
subject {
api_group = "apigroup"
kind = "kind"
name = "name"
namespace = "namespace"
}
}

output "binding1-reset_IdInput" {
value = "= [0,null]"
}

output "binding1-reset_Metadata_AnnotationsInput" {
value = "= [0,null]"
}

output "binding1-reset_Metadata_GenerateNameInput" {
value = "= [0,null]"
}

output "binding1-reset_Metadata_Generation" {
value = "${kubernetes_cluster_role_binding_v1.binding1-reset.metadata[0].generation}"
}

output "binding1-reset_Metadata_LabelsInput" {
value = "= [0,null]"
}

output "binding1-reset_Metadata_NameInput" {
value = "= [0,null]"
}

output "binding1-reset_Metadata_ResourceVersion" {
value = "${kubernetes_cluster_role_binding_v1.binding1-reset.metadata[0].resource_version}"
}

output "binding1-reset_Metadata_Uid" {
value = "${kubernetes_cluster_role_binding_v1.binding1-reset.metadata[0].uid}"
}

output "binding1-reset_MetadataInput" {
value = "= [0,null]"
}

output "binding1-reset_RoleRef_ApiGroupInput" {
value = "= [0,apigroup]"
}

output "binding1-reset_RoleRef_KindInput" {
value = "= [0,kind]"
}

output "binding1-reset_RoleRef_NameInput" {
value = "= [0,name]"
}

output "binding1-reset_RoleRefInput" {
value = "= [0,{apiGroup:apigroup,kind:kind,name:name}]"
}

output "binding1-reset_Subject_ApiGroupInput" {
value = "= [0,null]"
}

output "binding1-reset_Subject_KindInput" {
value = "= [0,kind]"
}

output "binding1-reset_Subject_NameInput" {
value = "= [0,name]"
}

output "binding1-reset_Subject_NamespaceInput" {
value = "= [0,null]"
}

output "binding1-reset_SubjectInput" {
value = "= [1,[{kind:kind,name:name,apiGroup:apigroup,namespace:namespace}]]"
}

provider "kubernetes" {
}

output "provider-reset_Alias" {
value = "= alias"
}

output "provider-reset_AliasInput" {
value = "= [0,null]"
}

output "provider-reset_ClientCertificate" {
value = "= clientcertificate"
}

output "provider-reset_ClientCertificateInput" {
value = "= [0,null]"
}

output "provider-reset_ClientKey" {
value = "= clientkey"
}

output "provider-reset_ClientKeyInput" {
value = "= [0,null]"
}

output "provider-reset_ClusterCaCertificate" {
value = "= clustercacertificate"
}

output "provider-reset_ClusterCaCertificateInput" {
value = "= [0,null]"
}

output "provider-reset_ConfigContextAuthInfo" {
value = "= configcontextauthinfo"
}

output "provider-reset_ConfigContextAuthInfoInput" {
value = "= [0,null]"
}

output "provider-reset_ConfigContextCluster" {
value = "= configcontextcluster"
}

output "provider-reset_ConfigContextClusterInput" {
value = "= [0,null]"
}

output "provider-reset_ConfigContext" {
value = "= configcontext"
}

output "provider-reset_ConfigContextInput" {
value = "= [0,null]"
}

output "provider-reset_ConfigPath" {
value = "= configpath"
}

output "provider-reset_ConfigPathInput" {
value = "= [0,null]"
}

output "provider-reset_ConfigPaths" {
value = "= [configpaths,configpaths2]"
}

output "provider-reset_ConfigPathsInput" {
value = "= [1,null]"
}

output "provider-reset_Exec" {
value = "= [{apiVersion:apiversion,command:command,args:[args,args2],env:{key:env}}]"
}

output "provider-reset_ExecInput" {
value = "= [0,null]"
}

output "provider-reset_Experiments" {
value = "= [{manifestResource:true}]"
}

output "provider-reset_ExperimentsInput" {
value = "= [0,null]"
}

output "provider-reset_Host" {
value = "= host"
}

output "provider-reset_HostInput" {
value = "= [0,null]"
}

output "provider-reset_IgnoreAnnotations" {
value = "= [ignoreannotations,ignoreannotations2]"
}

output "provider-reset_IgnoreAnnotationsInput" {
value = "= [1,null]"
}

output "provider-reset_IgnoreLabels" {
value = "= [ignorelabels,ignorelabels2]"
}

output "provider-reset_IgnoreLabelsInput" {
value = "= [1,null]"
}

output "provider-reset_Insecure" {
value = "= true"
}

output "provider-reset_InsecureInput" {
value = "= [0,null]"
}

output "provider-reset_Password" {
value = "= password"
}

output "provider-reset_PasswordInput" {
value = "= [0,null]"
}

output "provider-reset_ProxyUrl" {
value = "= proxyurl"
}

output "provider-reset_ProxyUrlInput" {
value = "= [0,null]"
}

output "provider-reset_TlsServerName" {
value = "= tlsservername"
}

output "provider-reset_TlsServerNameInput" {
value = "= [0,null]"
}

output "provider-reset_Token" {
value = "= token"
}

output "provider-reset_TokenInput" {
value = "= [0,null]"
}

output "provider-reset_Username" {
value = "= username"
}

output "provider-reset_UsernameInput" {
value = "= [0,null]"
}