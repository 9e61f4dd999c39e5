terraform {
required_providers {
  azurerm = {
version = "4.74.0"
source = "hashicorp/azurerm"
}
}
backend "local" {
path = "azure.tfstate"
}


}

provider "azurerm" {
ado_pipeline_service_connection_id = "a-AdoPipelineServiceConnectionId"
auxiliary_tenant_ids = [
"a-AuxiliaryTenantIds"
]
client_certificate = "a-ClientCertificate"
client_certificate_password = "a-ClientCertificatePassword"
client_certificate_path = "a-ClientCertificatePath"
client_id = "a-ClientId"
client_id_file_path = "a-ClientIdFilePath"
client_secret = "a-ClientSecret"
client_secret_file_path = "a-ClientSecretFilePath"
disable_correlation_request_id = true
disable_terraform_partner_id = true
environment = "a-Environment"
metadata_host = "a-MetadataHost"
msi_api_version = "a-MsiApiVersion"
msi_endpoint = "a-MsiEndpoint"
oidc_request_token = "a-OidcRequestToken"
oidc_request_url = "a-OidcRequestUrl"
oidc_token = "a-OidcToken"
oidc_token_file_path = "a-OidcTokenFilePath"
partner_id = "a-PartnerId"
resource_provider_registrations = "a-ResourceProviderRegistrations"
resource_providers_to_register = [
"a-ResourceProvidersToRegister"
]
skip_provider_registration = true
storage_use_azuread = true
subscription_id = "a-SubscriptionId"
tenant_id = "a-TenantId"
use_aks_workload_identity = true
use_cli = true
use_msi = true
use_oidc = true
alias = "a-Alias"
enhanced_validation {
locations = true
resource_providers = true
}
features {
api_management {
purge_soft_delete_on_destroy = true
recover_soft_deleted = true
}
app_configuration {
purge_soft_delete_on_destroy = true
recover_soft_deleted = true
}
application_insights {
disable_generated_rule = true
}
cognitive_account {
purge_soft_delete_on_destroy = true
}
databricks_workspace {
force_delete = true
}
key_vault {
purge_soft_delete_on_destroy = true
purge_soft_deleted_certificates_on_destroy = true
purge_soft_deleted_hardware_security_module_keys_on_destroy = true
purge_soft_deleted_hardware_security_modules_on_destroy = true
purge_soft_deleted_keys_on_destroy = true
purge_soft_deleted_secrets_on_destroy = true
recover_soft_deleted_certificates = true
recover_soft_deleted_hardware_security_module_keys = true
recover_soft_deleted_key_vaults = true
recover_soft_deleted_keys = true
recover_soft_deleted_secrets = true
}
log_analytics_workspace {
permanently_delete_on_destroy = true
}
machine_learning {
purge_soft_deleted_workspace_on_destroy = true
}
managed_disk {
expand_without_downtime = true
}
netapp {
delete_backups_on_backup_vault_destroy = true
prevent_volume_destruction = true
}
postgresql_flexible_server {
restart_server_on_configuration_value_change = true
}
recovery_service {
purge_protected_items_from_vault_on_destroy = true
vm_backup_stop_protection_and_retain_data_on_destroy = true
vm_backup_suspend_protection_and_retain_data_on_destroy = true
}
recovery_services_vaults {
recover_soft_deleted_backup_protected_vm = true
}
resource_group {
prevent_deletion_if_contains_resources = true
}
storage {
data_plane_available = true
}
subscription {
prevent_cancellation_on_destroy = true
}
template_deployment {
delete_nested_items_during_deletion = true
}
virtual_machine {
delete_os_disk_on_deletion = true
detach_implicit_data_disk_on_deletion = true
graceful_shutdown = true
skip_shutdown_and_force_delete = true
}
virtual_machine_scale_set {
force_delete = true
reimage_on_manual_upgrade = true
roll_instances_when_required = true
scale_to_zero_before_deletion = true
}
}
}
resource "azurerm_kubernetes_cluster_extension" "extension" {
cluster_id = "a-ClusterId"
configuration_settings = {
key = "a-ConfigurationSettings"
}
extension_type = "a-ExtensionType"
id = "a-Id"
name = "a-Name"
release_namespace = "a-ReleaseNamespace"
release_train = "a-ReleaseTrain"
target_namespace = "a-TargetNamespace"
version = "a-Version"
plan {
name = "a-Name"
product = "a-Product"
promotion_code = "a-PromotionCode"
publisher = "a-Publisher"
version = "a-Version"
}
timeouts {
create = "a-Create"
delete = "a-Delete"
read = "a-Read"
update = "a-Update"
}
}
resource "azurerm_arc_kubernetes_cluster_extension" "arc_extension" {
cluster_id = "a-ClusterId"
configuration_settings = {
key = "a-ConfigurationSettings"
}
extension_type = "a-ExtensionType"
id = "a-Id"
name = "a-Name"
release_namespace = "a-ReleaseNamespace"
release_train = "a-ReleaseTrain"
target_namespace = "a-TargetNamespace"
version = "a-Version"
identity {
type = "a-Type"
}
timeouts {
create = "a-Create"
delete = "a-Delete"
read = "a-Read"
update = "a-Update"
}
}
resource "azurerm_kubernetes_flux_configuration" "flux" {
cluster_id = "a-ClusterId"
continuous_reconciliation_enabled = true
id = "a-Id"
name = "a-Name"
namespace = "a-Namespace"
scope = "a-Scope"
blob_storage {
account_key = "a-AccountKey"
container_id = "a-ContainerId"
local_auth_reference = "a-LocalAuthReference"
sas_token = "a-SasToken"
sync_interval_in_seconds = 22
timeout_in_seconds = 17
managed_identity {
client_id = "a-ClientId"
}
service_principal {
client_certificate_base64 = "a-ClientCertificateBase64"
client_certificate_password = "a-ClientCertificatePassword"
client_certificate_send_chain = true
client_id = "a-ClientId"
client_secret = "a-ClientSecret"
tenant_id = "a-TenantId"
}
}
bucket {
access_key = "a-AccessKey"
bucket_name = "a-BucketName"
local_auth_reference = "a-LocalAuthReference"
secret_key_base64 = "a-SecretKeyBase64"
sync_interval_in_seconds = 22
timeout_in_seconds = 17
tls_enabled = true
url = "a-Url"
}
git_repository {
https_ca_cert_base64 = "a-HttpsCaCertBase64"
https_key_base64 = "a-HttpsKeyBase64"
https_user = "a-HttpsUser"
local_auth_reference = "a-LocalAuthReference"
provider = "a-Provider"
reference_type = "a-ReferenceType"
reference_value = "a-ReferenceValue"
ssh_known_hosts_base64 = "a-SshKnownHostsBase64"
ssh_private_key_base64 = "a-SshPrivateKeyBase64"
sync_interval_in_seconds = 22
timeout_in_seconds = 17
url = "a-Url"
}
kustomizations {
depends_on = [
"a-DependsOn"
]
garbage_collection_enabled = true
name = "a-Name"
path = "a-Path"
recreating_enabled = true
retry_interval_in_seconds = 23
sync_interval_in_seconds = 22
timeout_in_seconds = 17
wait = true
post_build {
substitute = {
key = "a-Substitute"
}
substitute_from {
kind = "a-Kind"
name = "a-Name"
optional = true
}
}
}
timeouts {
create = "a-Create"
delete = "a-Delete"
read = "a-Read"
update = "a-Update"
}
}
resource "azurerm_arc_kubernetes_flux_configuration" "arc_flux" {
cluster_id = "a-ClusterId"
continuous_reconciliation_enabled = true
id = "a-Id"
name = "a-Name"
namespace = "a-Namespace"
scope = "a-Scope"
blob_storage {
account_key = "a-AccountKey"
container_id = "a-ContainerId"
local_auth_reference = "a-LocalAuthReference"
sas_token = "a-SasToken"
sync_interval_in_seconds = 22
timeout_in_seconds = 17
service_principal {
client_certificate_base64 = "a-ClientCertificateBase64"
client_certificate_password = "a-ClientCertificatePassword"
client_certificate_send_chain = true
client_id = "a-ClientId"
client_secret = "a-ClientSecret"
tenant_id = "a-TenantId"
}
}
bucket {
access_key = "a-AccessKey"
bucket_name = "a-BucketName"
local_auth_reference = "a-LocalAuthReference"
secret_key_base64 = "a-SecretKeyBase64"
sync_interval_in_seconds = 22
timeout_in_seconds = 17
tls_enabled = true
url = "a-Url"
}
git_repository {
https_ca_cert_base64 = "a-HttpsCaCertBase64"
https_key_base64 = "a-HttpsKeyBase64"
https_user = "a-HttpsUser"
local_auth_reference = "a-LocalAuthReference"
reference_type = "a-ReferenceType"
reference_value = "a-ReferenceValue"
ssh_known_hosts_base64 = "a-SshKnownHostsBase64"
ssh_private_key_base64 = "a-SshPrivateKeyBase64"
sync_interval_in_seconds = 22
timeout_in_seconds = 17
url = "a-Url"
}
kustomizations {
depends_on = [
"a-DependsOn"
]
garbage_collection_enabled = true
name = "a-Name"
path = "a-Path"
recreating_enabled = true
retry_interval_in_seconds = 23
sync_interval_in_seconds = 22
timeout_in_seconds = 17
}
timeouts {
create = "a-Create"
delete = "a-Delete"
read = "a-Read"
update = "a-Update"
}
}