terraform {
required_providers {
  google = {
version = "7.33.0"
source = "hashicorp/google"
}
}
backend "local" {
path = "google.tfstate"
}


}

provider "google" {
access_approval_custom_endpoint = "a-AccessApprovalCustomEndpoint"
access_context_manager_custom_endpoint = "a-AccessContextManagerCustomEndpoint"
access_token = "a-AccessToken"
active_directory_custom_endpoint = "a-ActiveDirectoryCustomEndpoint"
add_terraform_attribution_label = true
alloydb_custom_endpoint = "a-AlloydbCustomEndpoint"
apigee_custom_endpoint = "a-ApigeeCustomEndpoint"
apihub_custom_endpoint = "a-ApihubCustomEndpoint"
apikeys_custom_endpoint = "a-ApikeysCustomEndpoint"
app_engine_custom_endpoint = "a-AppEngineCustomEndpoint"
apphub_custom_endpoint = "a-ApphubCustomEndpoint"
artifact_registry_custom_endpoint = "a-ArtifactRegistryCustomEndpoint"
assured_workloads_custom_endpoint = "a-AssuredWorkloadsCustomEndpoint"
backup_dr_custom_endpoint = "a-BackupDrCustomEndpoint"
beyondcorp_custom_endpoint = "a-BeyondcorpCustomEndpoint"
big_query_custom_endpoint = "a-BigQueryCustomEndpoint"
biglake_custom_endpoint = "a-BiglakeCustomEndpoint"
biglake_iceberg_custom_endpoint = "a-BiglakeIcebergCustomEndpoint"
bigquery_analytics_hub_custom_endpoint = "a-BigqueryAnalyticsHubCustomEndpoint"
bigquery_connection_custom_endpoint = "a-BigqueryConnectionCustomEndpoint"
bigquery_data_transfer_custom_endpoint = "a-BigqueryDataTransferCustomEndpoint"
bigquery_datapolicy_custom_endpoint = "a-BigqueryDatapolicyCustomEndpoint"
bigquery_datapolicyv2_custom_endpoint = "a-BigqueryDatapolicyv2CustomEndpoint"
bigquery_reservation_custom_endpoint = "a-BigqueryReservationCustomEndpoint"
bigtable_custom_endpoint = "a-BigtableCustomEndpoint"
billing_budgets_custom_endpoint = "a-BillingBudgetsCustomEndpoint"
billing_custom_endpoint = "a-BillingCustomEndpoint"
billing_project = "a-BillingProject"
binary_authorization_custom_endpoint = "a-BinaryAuthorizationCustomEndpoint"
blockchain_node_engine_custom_endpoint = "a-BlockchainNodeEngineCustomEndpoint"
certificate_manager_custom_endpoint = "a-CertificateManagerCustomEndpoint"
ces_custom_endpoint = "a-CesCustomEndpoint"
chronicle_custom_endpoint = "a-ChronicleCustomEndpoint"
cloud_asset_custom_endpoint = "a-CloudAssetCustomEndpoint"
cloud_billing_custom_endpoint = "a-CloudBillingCustomEndpoint"
cloud_build_custom_endpoint = "a-CloudBuildCustomEndpoint"
cloud_functions_custom_endpoint = "a-CloudFunctionsCustomEndpoint"
cloud_identity_custom_endpoint = "a-CloudIdentityCustomEndpoint"
cloud_ids_custom_endpoint = "a-CloudIdsCustomEndpoint"
cloud_quotas_custom_endpoint = "a-CloudQuotasCustomEndpoint"
cloud_resource_manager_custom_endpoint = "a-CloudResourceManagerCustomEndpoint"
cloud_run_custom_endpoint = "a-CloudRunCustomEndpoint"
cloud_run_v2_custom_endpoint = "a-CloudRunV2CustomEndpoint"
cloud_scheduler_custom_endpoint = "a-CloudSchedulerCustomEndpoint"
cloud_security_compliance_custom_endpoint = "a-CloudSecurityComplianceCustomEndpoint"
cloud_tasks_custom_endpoint = "a-CloudTasksCustomEndpoint"
cloudbuildv2_custom_endpoint = "a-Cloudbuildv2CustomEndpoint"
clouddeploy_custom_endpoint = "a-ClouddeployCustomEndpoint"
clouddomains_custom_endpoint = "a-ClouddomainsCustomEndpoint"
cloudfunctions2_custom_endpoint = "a-Cloudfunctions2CustomEndpoint"
colab_custom_endpoint = "a-ColabCustomEndpoint"
composer_custom_endpoint = "a-ComposerCustomEndpoint"
compute_custom_endpoint = "a-ComputeCustomEndpoint"
contact_center_insights_custom_endpoint = "a-ContactCenterInsightsCustomEndpoint"
container_analysis_custom_endpoint = "a-ContainerAnalysisCustomEndpoint"
container_attached_custom_endpoint = "a-ContainerAttachedCustomEndpoint"
container_aws_custom_endpoint = "a-ContainerAwsCustomEndpoint"
container_azure_custom_endpoint = "a-ContainerAzureCustomEndpoint"
container_custom_endpoint = "a-ContainerCustomEndpoint"
core_billing_custom_endpoint = "a-CoreBillingCustomEndpoint"
credentials = "a-Credentials"
data_catalog_custom_endpoint = "a-DataCatalogCustomEndpoint"
data_fusion_custom_endpoint = "a-DataFusionCustomEndpoint"
data_lineage_custom_endpoint = "a-DataLineageCustomEndpoint"
data_loss_prevention_custom_endpoint = "a-DataLossPreventionCustomEndpoint"
data_pipeline_custom_endpoint = "a-DataPipelineCustomEndpoint"
database_migration_service_custom_endpoint = "a-DatabaseMigrationServiceCustomEndpoint"
dataflow_custom_endpoint = "a-DataflowCustomEndpoint"
dataform_custom_endpoint = "a-DataformCustomEndpoint"
dataplex_custom_endpoint = "a-DataplexCustomEndpoint"
dataproc_custom_endpoint = "a-DataprocCustomEndpoint"
dataproc_gdc_custom_endpoint = "a-DataprocGdcCustomEndpoint"
dataproc_metastore_custom_endpoint = "a-DataprocMetastoreCustomEndpoint"
datastream_custom_endpoint = "a-DatastreamCustomEndpoint"
default_labels = {
key = "a-DefaultLabels"
}
deletion_policy = "a-DeletionPolicy"
deployment_manager_custom_endpoint = "a-DeploymentManagerCustomEndpoint"
developer_connect_custom_endpoint = "a-DeveloperConnectCustomEndpoint"
dialogflow_custom_endpoint = "a-DialogflowCustomEndpoint"
dialogflow_cx_custom_endpoint = "a-DialogflowCxCustomEndpoint"
discovery_engine_custom_endpoint = "a-DiscoveryEngineCustomEndpoint"
dns_custom_endpoint = "a-DnsCustomEndpoint"
document_ai_custom_endpoint = "a-DocumentAiCustomEndpoint"
document_ai_warehouse_custom_endpoint = "a-DocumentAiWarehouseCustomEndpoint"
edgecontainer_custom_endpoint = "a-EdgecontainerCustomEndpoint"
edgenetwork_custom_endpoint = "a-EdgenetworkCustomEndpoint"
essential_contacts_custom_endpoint = "a-EssentialContactsCustomEndpoint"
eventarc_custom_endpoint = "a-EventarcCustomEndpoint"
filestore_custom_endpoint = "a-FilestoreCustomEndpoint"
firebase_app_check_custom_endpoint = "a-FirebaseAppCheckCustomEndpoint"
firebase_app_hosting_custom_endpoint = "a-FirebaseAppHostingCustomEndpoint"
firebase_data_connect_custom_endpoint = "a-FirebaseDataConnectCustomEndpoint"
firebase_remote_config_custom_endpoint = "a-FirebaseRemoteConfigCustomEndpoint"
firebaserules_custom_endpoint = "a-FirebaserulesCustomEndpoint"
firestore_custom_endpoint = "a-FirestoreCustomEndpoint"
gemini_custom_endpoint = "a-GeminiCustomEndpoint"
gke_backup_custom_endpoint = "a-GkeBackupCustomEndpoint"
gke_hub2_custom_endpoint = "a-GkeHub2CustomEndpoint"
gke_hub_custom_endpoint = "a-GkeHubCustomEndpoint"
gkeonprem_custom_endpoint = "a-GkeonpremCustomEndpoint"
healthcare_custom_endpoint = "a-HealthcareCustomEndpoint"
hypercomputecluster_custom_endpoint = "a-HypercomputeclusterCustomEndpoint"
iam2_custom_endpoint = "a-Iam2CustomEndpoint"
iam3_custom_endpoint = "a-Iam3CustomEndpoint"
iam_beta_custom_endpoint = "a-IamBetaCustomEndpoint"
iam_credentials_custom_endpoint = "a-IamCredentialsCustomEndpoint"
iam_custom_endpoint = "a-IamCustomEndpoint"
iam_workforce_pool_custom_endpoint = "a-IamWorkforcePoolCustomEndpoint"
iap_custom_endpoint = "a-IapCustomEndpoint"
identity_platform_custom_endpoint = "a-IdentityPlatformCustomEndpoint"
impersonate_service_account = "a-ImpersonateServiceAccount"
impersonate_service_account_delegates = [
"a-ImpersonateServiceAccountDelegates"
]
integration_connectors_custom_endpoint = "a-IntegrationConnectorsCustomEndpoint"
integrations_custom_endpoint = "a-IntegrationsCustomEndpoint"
kms_custom_endpoint = "a-KmsCustomEndpoint"
logging_custom_endpoint = "a-LoggingCustomEndpoint"
looker_custom_endpoint = "a-LookerCustomEndpoint"
lustre_custom_endpoint = "a-LustreCustomEndpoint"
managed_kafka_custom_endpoint = "a-ManagedKafkaCustomEndpoint"
memcache_custom_endpoint = "a-MemcacheCustomEndpoint"
memorystore_custom_endpoint = "a-MemorystoreCustomEndpoint"
migration_center_custom_endpoint = "a-MigrationCenterCustomEndpoint"
ml_engine_custom_endpoint = "a-MlEngineCustomEndpoint"
model_armor_custom_endpoint = "a-ModelArmorCustomEndpoint"
model_armor_global_custom_endpoint = "a-ModelArmorGlobalCustomEndpoint"
monitoring_custom_endpoint = "a-MonitoringCustomEndpoint"
netapp_custom_endpoint = "a-NetappCustomEndpoint"
network_connectivity_custom_endpoint = "a-NetworkConnectivityCustomEndpoint"
network_connectivityv1_custom_endpoint = "a-NetworkConnectivityv1CustomEndpoint"
network_management_custom_endpoint = "a-NetworkManagementCustomEndpoint"
network_security_custom_endpoint = "a-NetworkSecurityCustomEndpoint"
network_services_custom_endpoint = "a-NetworkServicesCustomEndpoint"
notebooks_custom_endpoint = "a-NotebooksCustomEndpoint"
observability_custom_endpoint = "a-ObservabilityCustomEndpoint"
oracle_database_custom_endpoint = "a-OracleDatabaseCustomEndpoint"
org_policy_custom_endpoint = "a-OrgPolicyCustomEndpoint"
os_config_custom_endpoint = "a-OsConfigCustomEndpoint"
os_config_v2_custom_endpoint = "a-OsConfigV2CustomEndpoint"
os_login_custom_endpoint = "a-OsLoginCustomEndpoint"
parallelstore_custom_endpoint = "a-ParallelstoreCustomEndpoint"
parameter_manager_custom_endpoint = "a-ParameterManagerCustomEndpoint"
parameter_manager_regional_custom_endpoint = "a-ParameterManagerRegionalCustomEndpoint"
poll_interval = "a-PollInterval"
prefer_global_endpoints = true
prefer_regional_endpoints = true
privateca_custom_endpoint = "a-PrivatecaCustomEndpoint"
privileged_access_manager_custom_endpoint = "a-PrivilegedAccessManagerCustomEndpoint"
project = "a-Project"
public_ca_custom_endpoint = "a-PublicCaCustomEndpoint"
pubsub_custom_endpoint = "a-PubsubCustomEndpoint"
pubsub_lite_custom_endpoint = "a-PubsubLiteCustomEndpoint"
recaptcha_enterprise_custom_endpoint = "a-RecaptchaEnterpriseCustomEndpoint"
redis_custom_endpoint = "a-RedisCustomEndpoint"
region = "a-Region"
request_reason = "a-RequestReason"
request_timeout = "a-RequestTimeout"
resource_manager3_custom_endpoint = "a-ResourceManager3CustomEndpoint"
resource_manager_custom_endpoint = "a-ResourceManagerCustomEndpoint"
resource_manager_v3_custom_endpoint = "a-ResourceManagerV3CustomEndpoint"
scopes = [
"a-Scopes"
]
secret_manager_custom_endpoint = "a-SecretManagerCustomEndpoint"
secret_manager_regional_custom_endpoint = "a-SecretManagerRegionalCustomEndpoint"
secure_source_manager_custom_endpoint = "a-SecureSourceManagerCustomEndpoint"
security_center_custom_endpoint = "a-SecurityCenterCustomEndpoint"
security_center_management_custom_endpoint = "a-SecurityCenterManagementCustomEndpoint"
security_center_v2_custom_endpoint = "a-SecurityCenterV2CustomEndpoint"
securityposture_custom_endpoint = "a-SecuritypostureCustomEndpoint"
service_directory_custom_endpoint = "a-ServiceDirectoryCustomEndpoint"
service_management_custom_endpoint = "a-ServiceManagementCustomEndpoint"
service_networking_custom_endpoint = "a-ServiceNetworkingCustomEndpoint"
service_usage_custom_endpoint = "a-ServiceUsageCustomEndpoint"
site_verification_custom_endpoint = "a-SiteVerificationCustomEndpoint"
source_repo_custom_endpoint = "a-SourceRepoCustomEndpoint"
spanner_custom_endpoint = "a-SpannerCustomEndpoint"
sql_custom_endpoint = "a-SqlCustomEndpoint"
storage_batch_operations_custom_endpoint = "a-StorageBatchOperationsCustomEndpoint"
storage_control_custom_endpoint = "a-StorageControlCustomEndpoint"
storage_custom_endpoint = "a-StorageCustomEndpoint"
storage_insights_custom_endpoint = "a-StorageInsightsCustomEndpoint"
storage_transfer_custom_endpoint = "a-StorageTransferCustomEndpoint"
tags_custom_endpoint = "a-TagsCustomEndpoint"
tags_location_custom_endpoint = "a-TagsLocationCustomEndpoint"
terraform_attribution_label_addition_strategy = "a-TerraformAttributionLabelAdditionStrategy"
transcoder_custom_endpoint = "a-TranscoderCustomEndpoint"
universe_domain = "a-UniverseDomain"
user_project_override = true
vector_search_custom_endpoint = "a-VectorSearchCustomEndpoint"
vertex_ai_custom_endpoint = "a-VertexAiCustomEndpoint"
vmwareengine_custom_endpoint = "a-VmwareengineCustomEndpoint"
vpc_access_custom_endpoint = "a-VpcAccessCustomEndpoint"
workbench_custom_endpoint = "a-WorkbenchCustomEndpoint"
workflows_custom_endpoint = "a-WorkflowsCustomEndpoint"
workload_identity_custom_endpoint = "a-WorkloadIdentityCustomEndpoint"
workstations_custom_endpoint = "a-WorkstationsCustomEndpoint"
zone = "a-Zone"
alias = "a-Alias"
batching {
enable_batching = true
send_after = "a-SendAfter"
}
external_credentials {
audience = "a-Audience"
identity_token = "a-IdentityToken"
service_account_email = "a-ServiceAccountEmail"
}
}
resource "google_gke_hub_membership" "membership" {
deletion_policy = "a-DeletionPolicy"
id = "a-Id"
labels = {
key = "a-Labels"
}
location = "a-Location"
membership_id = "a-MembershipId"
project = "a-Project"
authority {
issuer = "a-Issuer"
}
endpoint {
gke_cluster {
resource_link = "a-ResourceLink"
}
}
timeouts {
create = "a-Create"
delete = "a-Delete"
update = "a-Update"
}
}
resource "google_gke_hub_membership_iam_policy" "policy" {
id = "a-Id"
location = "a-Location"
membership_id = "a-MembershipId"
policy_data = "a-PolicyData"
project = "a-Project"
}
resource "google_gke_hub_membership_iam_binding" "binding" {
id = "a-Id"
location = "a-Location"
members = [
"a-Members"
]
membership_id = "a-MembershipId"
project = "a-Project"
role = "a-Role"
condition {
description = "a-Description"
expression = "a-Expression"
title = "a-Title"
}
}
resource "google_gke_hub_membership_iam_member" "member" {
id = "a-Id"
location = "a-Location"
member = "a-Member"
membership_id = "a-MembershipId"
project = "a-Project"
role = "a-Role"
condition {
description = "a-Description"
expression = "a-Expression"
title = "a-Title"
}
}
resource "google_gke_hub_feature" "feature" {
deletion_policy = "a-DeletionPolicy"
id = "a-Id"
labels = {
key = "a-Labels"
}
location = "a-Location"
name = "a-Name"
project = "a-Project"
fleet_default_member_config {
configmanagement {
management = "a-Management"
version = "a-Version"
config_sync {
enabled = true
metrics_gcp_service_account_email = "a-MetricsGcpServiceAccountEmail"
prevent_drift = true
source_format = "a-SourceFormat"
git {
gcp_service_account_email = "a-GcpServiceAccountEmail"
https_proxy = "a-HttpsProxy"
policy_dir = "a-PolicyDir"
secret_type = "a-SecretType"
sync_branch = "a-SyncBranch"
sync_repo = "a-SyncRepo"
sync_rev = "a-SyncRev"
sync_wait_secs = "a-SyncWaitSecs"
}
oci {
gcp_service_account_email = "a-GcpServiceAccountEmail"
policy_dir = "a-PolicyDir"
secret_type = "a-SecretType"
sync_repo = "a-SyncRepo"
sync_wait_secs = "a-SyncWaitSecs"
version = "a-Version"
}
}
}
mesh {
management = "a-Management"
}
policycontroller {
version = "a-Version"
policy_controller_hub_config {
audit_interval_seconds = 21
constraint_violation_limit = 25
exemptable_namespaces = [
"a-ExemptableNamespaces"
]
install_spec = "a-InstallSpec"
log_denies_enabled = true
mutation_enabled = true
referential_rules_enabled = true
deployment_configs {
component = "a-Component"
pod_affinity = "a-PodAffinity"
replica_count = 13
container_resources {
limits {
cpu = "a-Cpu"
memory = "a-Memory"
}
requests {
cpu = "a-Cpu"
memory = "a-Memory"
}
}
pod_toleration {
effect = "a-Effect"
key = "a-Key"
operator = "a-Operator"
value = "a-Value"
}
}
monitoring {
backends = [
"a-Backends"
]
}
policy_content {
bundles {
bundle = "a-Bundle"
exempted_namespaces = [
"a-ExemptedNamespaces"
]
}
template_library {
installation = "a-Installation"
}
}
}
}
}
spec {
clusterupgrade {
upstream_fleets = [
"a-UpstreamFleets"
]
gke_upgrade_overrides {
post_conditions {
soaking = "a-Soaking"
}
upgrade {
name = "a-Name"
version = "a-Version"
}
}
post_conditions {
soaking = "a-Soaking"
}
}
fleetobservability {
logging_config {
default_config {
mode = "a-Mode"
}
fleet_scope_logs_config {
mode = "a-Mode"
}
}
}
multiclusteringress {
config_membership = "a-ConfigMembership"
}
rbacrolebindingactuation {
allowed_custom_roles = [
"a-AllowedCustomRoles"
]
}
workloadidentity {
scope_tenancy_pool = "a-ScopeTenancyPool"
}
}
timeouts {
create = "a-Create"
delete = "a-Delete"
update = "a-Update"
}
}
resource "google_gke_hub_feature_membership" "joined" {
deletion_policy = "a-DeletionPolicy"
feature = "a-Feature"
id = "a-Id"
location = "a-Location"
membership = "a-Membership"
membership_location = "a-MembershipLocation"
project = "a-Project"
configmanagement {
management = "a-Management"
version = "a-Version"
config_sync {
enabled = true
metrics_gcp_service_account_email = "a-MetricsGcpServiceAccountEmail"
prevent_drift = true
source_format = "a-SourceFormat"
stop_syncing = true
deployment_overrides {
deployment_name = "a-DeploymentName"
deployment_namespace = "a-DeploymentNamespace"
containers {
container_name = "a-ContainerName"
cpu_limit = "a-CpuLimit"
cpu_request = "a-CpuRequest"
memory_limit = "a-MemoryLimit"
memory_request = "a-MemoryRequest"
}
}
git {
gcp_service_account_email = "a-GcpServiceAccountEmail"
https_proxy = "a-HttpsProxy"
policy_dir = "a-PolicyDir"
secret_type = "a-SecretType"
sync_branch = "a-SyncBranch"
sync_repo = "a-SyncRepo"
sync_rev = "a-SyncRev"
sync_wait_secs = "a-SyncWaitSecs"
}
oci {
gcp_service_account_email = "a-GcpServiceAccountEmail"
policy_dir = "a-PolicyDir"
secret_type = "a-SecretType"
sync_repo = "a-SyncRepo"
sync_wait_secs = "a-SyncWaitSecs"
}
}
hierarchy_controller {
enable_hierarchical_resource_quota = true
enable_pod_tree_labels = true
enabled = true
}
policy_controller {
audit_interval_seconds = "a-AuditIntervalSeconds"
enabled = true
exemptable_namespaces = [
"a-ExemptableNamespaces"
]
log_denies_enabled = true
mutation_enabled = true
referential_rules_enabled = true
template_library_installed = true
monitoring {
backends = [
"a-Backends"
]
}
}
}
mesh {
control_plane = "a-ControlPlane"
management = "a-Management"
}
policycontroller {
version = "a-Version"
policy_controller_hub_config {
audit_interval_seconds = 21
constraint_violation_limit = 25
exemptable_namespaces = [
"a-ExemptableNamespaces"
]
install_spec = "a-InstallSpec"
log_denies_enabled = true
mutation_enabled = true
referential_rules_enabled = true
deployment_configs {
component_name = "a-ComponentName"
pod_affinity = "a-PodAffinity"
replica_count = 13
container_resources {
limits {
cpu = "a-Cpu"
memory = "a-Memory"
}
requests {
cpu = "a-Cpu"
memory = "a-Memory"
}
}
pod_tolerations {
effect = "a-Effect"
key = "a-Key"
operator = "a-Operator"
value = "a-Value"
}
}
monitoring {
backends = [
"a-Backends"
]
}
policy_content {
bundles {
bundle_name = "a-BundleName"
exempted_namespaces = [
"a-ExemptedNamespaces"
]
}
template_library {
installation = "a-Installation"
}
}
}
}
timeouts {
create = "a-Create"
delete = "a-Delete"
update = "a-Update"
}
}
data "google_gke_hub_membership" "found" {
id = "a-Id"
location = "a-Location"
membership_id = "a-MembershipId"
project = "a-Project"
}
data "google_gke_hub_membership_iam_policy" "found_policy" {
id = "a-Id"
location = "a-Location"
membership_id = "a-MembershipId"
project = "a-Project"
}