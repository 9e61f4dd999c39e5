package main

import (
	"cmp"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/tf/goname"
)

// A struct's fields are written as words: a name, "!" if it is required, and after a colon its type, where that is not
// a string. A type is one of shortTypes, or Go.
var shortTypes = map[string]string{
	"": "*string", "bool": "*bool", "number": "*float64", "list": "*[]*string", "map": "*map[string]*string", "anymap": "*map[string]any",
}

const (
	metaFields = "Connection:any Count:any DependsOn:*[]ITerraformDependable ForEach:ITerraformIterator " +
		"Lifecycle:*TerraformResourceLifecycle Provider:TerraformProvider Provisioners:*[]any "
	conditionFields   = "Condition!:any ErrorMessage!"
	moduleUserFields  = "DependsOn:*[]ITerraformDependable ForEach:ITerraformIterator Providers:*[]any SkipAssetCreationFromLocalModules:bool "
	remoteStateFields = "Defaults:anymap Workspace "
	generatorField    = " TerraformGeneratorMetadata:*TerraformProviderGeneratorMetadata"
)

var plainStructs = []struct{ name, doc, fields string }{
	{"AppConfig", "holds the inputs of [NewApp]", "Context:anymap HclOutput:bool Outdir SkipBackendValidation:bool SkipValidation:bool StackTraces:bool"},
	{"TestingAppConfig", "holds the inputs of [Testing_App]", "Context:anymap EnableFutureFlags:bool FakeCdktfJsonPath:bool Outdir StackTraces:bool StubVersion:bool"},
	{"StackManifest", "is a stack's entry in manifest.json",
		"Annotations!:*[]*StackAnnotation ConstructPath! Dependencies!:list Name! StackMetadataPath! SynthesizedStackPath! WorkingDirectory!"},
	{"StackAnnotation", "is a message that the cdktf CLI prints", "ConstructPath! Level!:AnnotationMetadataEntryType Message! Stacktrace:list"},

	{"TerraformMetaArguments", "are what any resource takes beside its attributes", metaFields},
	{"TerraformResourceConfig", "holds the inputs of a resource or data source of any type", metaFields + "TerraformResourceType!" + generatorField},
	{"DataConfig", "holds the inputs of [NewDataResource]", metaFields + "Input:anymap TriggersReplace:anymap"},
	{"TerraformResourceLifecycle", `is a lifecycle block. IgnoreChanges is a list of strings or "all", and ReplaceTriggeredBy holds constructs and references`,
		"CreateBeforeDestroy:bool IgnoreChanges:any Postcondition:*[]*Postcondition Precondition:*[]*Precondition PreventDestroy:bool ReplaceTriggeredBy:*[]any"},
	{"TerraformCondition", "is a condition, with the message for when it fails", conditionFields},
	{"Precondition", "must hold before a block is evaluated", conditionFields},
	{"Postcondition", "must hold after a block is evaluated", conditionFields},
	{"TerraformResourceImport", "names an object to adopt", "Id! Provider:TerraformProvider"},
	{"TerraformResourceMoveById", "is a move between two addresses", "From! To!"},
	{"TerraformResourceMoveByTarget", "is a move to a resource that AddMoveTarget has named", "MoveTarget! Index:any"},

	{"FileProvisioner", `has the Type "file"`, "Destination! Type! Connection:any Content Source"},
	{"LocalExecProvisioner", `has the Type "local-exec"`, "Command! Type! Environment:map Interpreter:list When WorkingDir"},
	{"RemoteExecProvisioner", `has the Type "remote-exec"`, "Type! Connection:any Inline:list Script Scripts:list"},
	{"SSHProvisionerConnection", `has the Type "ssh"`, `Host! Type! Agent AgentIdentity BastionCertificate BastionHost BastionHostKey BastionPassword
		BastionPort:number BastionPrivateKey BastionUser Certificate HostKey Password Port:number PrivateKey ProxyHost ProxyPort:number
		ProxyScheme ProxyUserName ProxyUserPassword ScriptPath TargetPlatform Timeout User`},
	{"WinrmProvisionerConnection", `has the Type "winrm"`, "Host! Type! Cacert Https:bool Insecure:bool Password Port:number ScriptPath Timeout UseNtlm:bool User"},

	{"TerraformProviderConfig", "names a provider", "TerraformResourceType!" + generatorField + " TerraformProviderSource"},
	{"TerraformProviderGeneratorMetadata", "names the provider that a block needs, and its version", "ProviderName! ProviderVersion ProviderVersionConstraint"},
	{"TerraformVariableConfig", "holds the inputs of [NewTerraformVariable]",
		"Default:any Description Nullable:bool Sensitive:bool Type Validation:*[]*TerraformVariableValidationConfig"},
	{"TerraformVariableValidationConfig", "must hold of a variable's value", conditionFields},
	{"TerraformOutputConfig", "holds the inputs of [NewTerraformOutput]",
		"Value!:any DependsOn:*[]ITerraformDependable Description Precondition:*Precondition Sensitive:bool StaticId:bool"},
	{"TerraformAssetConfig", "holds the inputs of [NewTerraformAsset]", "Path! AssetHash Type:AssetType"},
	{"TerraformModuleUserConfig", "holds a module's meta-arguments", moduleUserFields},
	{"TerraformModuleConfig", "adds the module's source", moduleUserFields + "Source! Version"},
	{"TerraformHclModuleConfig", "holds the inputs of [NewTerraformHclModule]", moduleUserFields + "Source! Version Variables:anymap"},
	{"TerraformModuleProvider", "gives a module a provider under one of the module's own aliases", "ModuleAlias! Provider!:TerraformProvider"},

	{"DataTerraformRemoteStateConfig", "holds what the remote states of all backends take", remoteStateFields},
	{"CloudBackendConfig", "holds the inputs of [NewCloudBackend]", "Organization! Workspaces!:any Hostname Token"},
	{"CosBackendAssumeRole", "is the cos backend's assume_role", "RoleArn! SessionDuration!:number SessionName! Policy:any"},
	{"OssAssumeRole", "is the oss backend's assume_role", "RoleArn! Policy SessionExpiration:number SessionName"},
	{"S3BackendAssumeRoleConfig", "is the s3 backend's assume_role",
		"RoleArn! Duration ExternalId Policy PolicyArns:list SessionName SourceIdentity Tags:map TransitiveTagKeys:list"},
	{"S3BackendAssumeRoleWithWebIdentityConfig", "is the s3 backend's assume_role_with_web_identity",
		"Duration Policy PolicyArns:list RoleArn SessionName WebIdentityToken WebIdentityTokenFile"},
	{"S3BackendEndpointConfig", "is the s3 backend's endpoints", "Dynamodb Iam S3 Sso Sts"},
}

func structs(f *file) error {
	for _, s := range plainStructs {
		f.structType(s.name, s.doc, s.fields)
	}
	return nil
}

func (f *file) structType(name, doc, fields string) {
	f.printf("\n// %s %s.\ntype %[1]s struct {\n", name, doc)
	for field := range strings.FieldsSeq(fields) {
		head, short, _ := strings.Cut(field, ":")
		head, required := strings.CutSuffix(head, "!")
		f.printf("%s %s `field:%q json:%q yaml:%[4]q`\n", head, cmp.Or(shortTypes[short], short),
			map[bool]string{true: "required", false: "optional"}[required], goname.Unexported(head))
	}
	f.printf("}\n")
}
