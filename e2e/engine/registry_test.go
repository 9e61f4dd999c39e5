//go:build !jsii

package engine

import (
	"reflect"
	"runtime"
	"strings"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
)

// structsInAny are those that a program may give where Go's type is any.
var structsInAny = []reflect.Type{
	reflect.TypeFor[cdktf.SSHProvisionerConnection](), reflect.TypeFor[cdktf.WinrmProvisionerConnection](),
	reflect.TypeFor[cdktf.FileProvisioner](), reflect.TypeFor[cdktf.LocalExecProvisioner](), reflect.TypeFor[cdktf.RemoteExecProvisioner](),
	reflect.TypeFor[cdktf.TerraformModuleProvider](),
}

func byName(all ...any) map[string]reflect.Value {
	found := map[string]reflect.Value{}
	for _, function := range all {
		name := runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name()
		found[name[strings.LastIndexByte(name, '.')+1:]] = reflect.ValueOf(function)
	}
	return found
}

// functions are those that a program may call.
var functions = byName(
	NewResource, NewProvider, NewStamp, constructs.NewConstruct, constructs.NewDependencyGroup,
	cdktf.Annotations_Of, cdktf.Aspects_Of, cdktf.DataResource_GenerateConfigForImport, cdktf.Fn_Abs, cdktf.Fn_Abspath, cdktf.Fn_Alltrue,
	cdktf.Fn_Anytrue, cdktf.Fn_Base64decode, cdktf.Fn_Base64encode, cdktf.Fn_Base64gzip, cdktf.Fn_Base64sha256, cdktf.Fn_Base64sha512, cdktf.Fn_Basename,
	cdktf.Fn_Bcrypt, cdktf.Fn_Can, cdktf.Fn_Ceil, cdktf.Fn_Chomp, cdktf.Fn_Chunklist, cdktf.Fn_Cidrhost, cdktf.Fn_Cidrnetmask, cdktf.Fn_Cidrsubnet,
	cdktf.Fn_Cidrsubnets, cdktf.Fn_Coalesce, cdktf.Fn_Coalescelist, cdktf.Fn_Compact, cdktf.Fn_Concat, cdktf.Fn_Conditional, cdktf.Fn_Contains,
	cdktf.Fn_Csvdecode, cdktf.Fn_Dirname, cdktf.Fn_Distinct, cdktf.Fn_Element, cdktf.Fn_Endswith, cdktf.Fn_File, cdktf.Fn_Filebase64,
	cdktf.Fn_Filebase64sha256, cdktf.Fn_Filebase64sha512, cdktf.Fn_Fileexists, cdktf.Fn_Filemd5, cdktf.Fn_Fileset, cdktf.Fn_Filesha1, cdktf.Fn_Filesha256,
	cdktf.Fn_Filesha512, cdktf.Fn_Flatten, cdktf.Fn_Floor, cdktf.Fn_Format, cdktf.Fn_Formatdate, cdktf.Fn_Formatlist, cdktf.Fn_Indent, cdktf.Fn_Index,
	cdktf.Fn_Join, cdktf.Fn_Jsondecode, cdktf.Fn_Jsonencode, cdktf.Fn_Keys, cdktf.Fn_LengthOf, cdktf.Fn_Log, cdktf.Fn_Lookup, cdktf.Fn_LookupNested,
	cdktf.Fn_Lower, cdktf.Fn_Matchkeys, cdktf.Fn_Max, cdktf.Fn_Md5, cdktf.Fn_Merge, cdktf.Fn_Min, cdktf.Fn_Nonsensitive, cdktf.Fn_One, cdktf.Fn_Parseint,
	cdktf.Fn_Pathexpand, cdktf.Fn_Plantimestamp, cdktf.Fn_Pow, cdktf.Fn_Range, cdktf.Fn_RawString, cdktf.Fn_Regex, cdktf.Fn_Regexall, cdktf.Fn_Replace,
	cdktf.Fn_Reverse, cdktf.Fn_Rsadecrypt, cdktf.Fn_Sensitive, cdktf.Fn_Setintersection, cdktf.Fn_Setproduct, cdktf.Fn_Setsubtract, cdktf.Fn_Setunion,
	cdktf.Fn_Sha1, cdktf.Fn_Sha256, cdktf.Fn_Sha512, cdktf.Fn_Signum, cdktf.Fn_Slice, cdktf.Fn_Sort, cdktf.Fn_Split, cdktf.Fn_Startswith,
	cdktf.Fn_Strcontains, cdktf.Fn_Strrev, cdktf.Fn_Substr, cdktf.Fn_Sum, cdktf.Fn_Templatefile, cdktf.Fn_Textdecodebase64, cdktf.Fn_Textencodebase64,
	cdktf.Fn_Timeadd, cdktf.Fn_Timecmp, cdktf.Fn_Timestamp, cdktf.Fn_Title, cdktf.Fn_Tobool, cdktf.Fn_Tolist, cdktf.Fn_Tomap, cdktf.Fn_Tonumber,
	cdktf.Fn_Toset, cdktf.Fn_Tostring, cdktf.Fn_Transpose, cdktf.Fn_Trim, cdktf.Fn_Trimprefix, cdktf.Fn_Trimspace, cdktf.Fn_Trimsuffix, cdktf.Fn_Try,
	cdktf.Fn_Upper, cdktf.Fn_Urlencode, cdktf.Fn_Uuid, cdktf.Fn_Uuidv5, cdktf.Fn_Values, cdktf.Fn_Yamldecode, cdktf.Fn_Yamlencode, cdktf.Fn_Zipmap,
	cdktf.Lazy_AnyValue, cdktf.Lazy_ListValue, cdktf.Lazy_NumberValue, cdktf.Lazy_StringValue, cdktf.NewAnyListList, cdktf.NewAnyListMap, cdktf.NewAnyMap,
	cdktf.NewAnyMapList, cdktf.NewApp, cdktf.NewAzurermBackend, cdktf.NewBooleanList, cdktf.NewBooleanListList, cdktf.NewBooleanListMap,
	cdktf.NewBooleanMap, cdktf.NewBooleanMapList, cdktf.NewCloudBackend, cdktf.NewComplexObject, cdktf.NewConsulBackend, cdktf.NewCosBackend,
	cdktf.NewDataResource, cdktf.NewDataTerraformRemoteState, cdktf.NewDataTerraformRemoteStateAzurerm, cdktf.NewDataTerraformRemoteStateConsul,
	cdktf.NewDataTerraformRemoteStateCos, cdktf.NewDataTerraformRemoteStateGcs, cdktf.NewDataTerraformRemoteStateHttp,
	cdktf.NewDataTerraformRemoteStateLocal, cdktf.NewDataTerraformRemoteStateOss, cdktf.NewDataTerraformRemoteStatePg,
	cdktf.NewDataTerraformRemoteStateS3, cdktf.NewGcsBackend, cdktf.NewHttpBackend, cdktf.NewLocalBackend, cdktf.NewMigrateIds,
	cdktf.NewNamedCloudWorkspace, cdktf.NewNamedRemoteWorkspace, cdktf.NewNumberListList, cdktf.NewNumberListMap, cdktf.NewNumberMap,
	cdktf.NewNumberMapList, cdktf.NewOssBackend, cdktf.NewPgBackend, cdktf.NewPrefixedRemoteWorkspaces, cdktf.NewRemoteBackend, cdktf.NewS3Backend,
	cdktf.NewStringListList, cdktf.NewStringListMap, cdktf.NewStringMap, cdktf.NewStringMapList, cdktf.NewTaggedCloudWorkspaces, cdktf.NewTerraformAsset,
	cdktf.NewTerraformDataSource, cdktf.NewTerraformHclModule, cdktf.NewTerraformLocal, cdktf.NewTerraformOutput, cdktf.NewTerraformResource,
	cdktf.NewTerraformStack, cdktf.NewTerraformVariable, cdktf.Op_Add, cdktf.Op_And, cdktf.Op_Div, cdktf.Op_Eq, cdktf.Op_Gt, cdktf.Op_Gte, cdktf.Op_Lt,
	cdktf.Op_Lte, cdktf.Op_Mod, cdktf.Op_Mul, cdktf.Op_Negate, cdktf.Op_Neq, cdktf.Op_Not, cdktf.Op_Or, cdktf.Op_Sub, cdktf.TerraformCount_Of,
	cdktf.TerraformIterator_FromComplexList, cdktf.TerraformIterator_FromList, cdktf.TerraformIterator_FromMap, cdktf.TerraformIterator_FromResources,
	cdktf.TerraformSelf_GetAny, cdktf.TerraformSelf_GetNumber, cdktf.TerraformSelf_GetString, cdktf.Testing_App, cdktf.Testing_RenderConstructTree,
	cdktf.Testing_Synth, cdktf.Testing_ToHaveDataSource, cdktf.Testing_ToHaveProvider, cdktf.Testing_ToHaveResourceWithProperties,
	cdktf.Token_ANY_MAP_TOKEN_VALUE, cdktf.Token_AsAny, cdktf.Token_AsAnyMap, cdktf.Token_AsBooleanMap, cdktf.Token_AsList, cdktf.Token_AsMap,
	cdktf.Token_AsNumber, cdktf.Token_AsNumberList, cdktf.Token_AsNumberMap, cdktf.Token_AsString, cdktf.Token_AsStringMap, cdktf.Token_IsUnresolved,
	cdktf.Token_NUMBER_MAP_TOKEN_VALUE, cdktf.Token_NullValue, cdktf.Token_STRING_MAP_TOKEN_VALUE, cdktf.Tokenization_StringifyNumber,
	cdktf.VariableType_ANY, cdktf.VariableType_List, cdktf.VariableType_MAP_BOOL, cdktf.VariableType_Map, cdktf.VariableType_Object,
	cdktf.VariableType_Set, cdktf.VariableType_Tuple,
)
