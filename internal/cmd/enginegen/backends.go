package main

import (
	"strconv"
	"strings"
)

// allBackends holds each backend's settings. Where workspaces is set, another stack reads its state in the current workspace.
var allBackends = []struct {
	name       string
	workspaces bool
	fields     string
}{
	{"Local", true, "Path WorkspaceDir"},
	{"Remote", false, "Organization! Workspaces!:IRemoteWorkspace Hostname Token"},
	{"Azurerm", true, `ContainerName! Key! StorageAccountName! AccessKey ClientCertificatePassword ClientCertificatePath ClientId ClientSecret
		Endpoint Environment MetadataHost MsiEndpoint OidcRequestToken OidcRequestUrl OidcToken OidcTokenFilePath ResourceGroupName SasToken
		Snapshot:bool SubscriptionId TenantId UseAzureadAuth:bool UseMicrosoftGraph:bool UseMsi:bool UseOidc:bool`},
	{"Consul", true, "AccessToken! Path! Address CaFile CertFile Datacenter Gzip:bool HttpAuth KeyFile Lock:bool Scheme"},
	{"Cos", true, `Bucket! Accelerate:bool Acl AssumeRole:*CosBackendAssumeRole Domain Encrypt:bool Endpoint Key Prefix Region SecretId SecretKey
		SecurityToken`},
	{"Gcs", true, `Bucket! AccessToken Credentials EncryptionKey ImpersonateServiceAccount ImpersonateServiceAccountDelegates:list
		KmsEncryptionKey Prefix StoreageCustomEndpoint`},
	{"Http", false, `Address! ClientCaCertificatePem ClientCertificatePem ClientPrivateKeyPem LockAddress LockMethod Password RetryMax:number
		RetryWaitMax:number RetryWaitMin:number SkipCertVerification:bool UnlockAddress UnlockMethod UpdateMethod Username`},
	{"Oss", false, `Bucket! AccessKey Acl AssumeRole:*OssAssumeRole AssumeRolePolicy AssumeRoleRoleArn AssumeRoleSessionExpiration:number
		AssumeRoleSessionName EcsRoleName Encrypt:bool Endpoint Key Prefix Profile Region SecretKey SecurityToken SharedCredentialsFile
		StsEndpoint TablestoreEndpoint TablestoreTable`},
	{"Pg", true, "ConnStr! SchemaName SkipIndexCreation:bool SkipSchemaCreation:bool SkipTableCreation:bool"},
	{"S3", true, `Bucket! Key! AccessKey Acl AllowedAccountIds:list AssumeRole:*S3BackendAssumeRoleConfig AssumeRolePolicy AssumeRolePolicyArns:list
		AssumeRoleTags:map AssumeRoleTransitiveTagKeys:list AssumeRoleWithWebIdentity:*S3BackendAssumeRoleWithWebIdentityConfig CustomCaBundle
		DynamodbEndpoint DynamodbTable Ec2MetadataServiceEndpoint Ec2MetadataServiceEndpointMode Encrypt:bool Endpoint
		Endpoints:*S3BackendEndpointConfig ExternalId ForbiddenAccountIds:list ForcePathStyle:bool HttpProxy HttpsProxy IamEndpoint Insecure:bool
		KmsKeyId MaxRetries:number NoProxy Profile Region RetryMode RoleArn SecretKey SessionName SharedConfigFiles:list SharedCredentialsFile
		SharedCredentialsFiles:list SkipCredentialsValidation:bool SkipMetadataApiCheck:bool SkipRegionValidation:bool
		SkipRequestingAccountId:bool SkipS3Checksum:bool SseCustomerKey StsEndpoint StsRegion Token UseLegacyWorkflow:bool UsePathStyle:bool
		WorkspaceKeyPrefix`},
}

func remoteStateClass(backend string) string {
	return "DataTerraformRemoteState" + strings.TrimPrefix(backend, "Remote")
}

func backends(f *file) error {
	for _, b := range allBackends {
		class, wire, props := b.name+"Backend", `"`+strings.ToLower(b.name)+`"`, `kit.Given("props", props)`
		if !strings.Contains(b.fields, "!") {
			props = "props"
		}
		f.structType(class+"Config", "holds the settings of Terraform's backend "+wire, b.fields)
		f.class(class, "keeps a stack's state in Terraform's backend "+wire, "TerraformBackend",
			"scope constructs.Construct, props *"+class+"Config",
			"newBackend(SELF, scope, "+wire+", "+props+", "+strconv.FormatBool(b.workspaces)+")")

		class, config := remoteStateClass(b.name), "DataTerraformRemoteState"+b.name+"Config"
		f.structType(config, "holds the inputs of [New"+class+"]", remoteStateFields+b.fields)
		f.class(class, "reads a state in Terraform's backend "+wire, "TerraformRemoteState",
			"scope constructs.Construct, id *string, config *"+config,
			"newRemoteState(SELF, scope, id, "+wire+`, kit.Given("config", config))`)
	}
	return nil
}
