package kinds

import (
	"reflect"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/everyday/limitrange"
	"github.com/fleetcdk/fleetcdk/everyday/namespace"
	"github.com/fleetcdk/fleetcdk/everyday/networkpolicy"
	"github.com/fleetcdk/fleetcdk/everyday/resourcequota"
	"github.com/fleetcdk/fleetcdk/everyday/role"
	"github.com/fleetcdk/fleetcdk/everyday/rolebinding"
	"github.com/fleetcdk/fleetcdk/everyday/serviceaccount"
	"github.com/fleetcdk/fleetcdk/flowschema"
	"github.com/fleetcdk/fleetcdk/hive/checkpoint"
	"github.com/fleetcdk/fleetcdk/hive/clusterclaim"
	"github.com/fleetcdk/fleetcdk/hive/clusterdeployment"
	"github.com/fleetcdk/fleetcdk/hive/clusterdeploymentcustomization"
	"github.com/fleetcdk/fleetcdk/hive/clusterdeprovision"
	"github.com/fleetcdk/fleetcdk/hive/clusterimageset"
	"github.com/fleetcdk/fleetcdk/hive/clusterpool"
	"github.com/fleetcdk/fleetcdk/hive/clusterprovision"
	"github.com/fleetcdk/fleetcdk/hive/clusterrelocate"
	"github.com/fleetcdk/fleetcdk/hive/clusterstate"
	"github.com/fleetcdk/fleetcdk/hive/dnszone"
	"github.com/fleetcdk/fleetcdk/hive/hiveconfig"
	"github.com/fleetcdk/fleetcdk/hive/machinepool"
	"github.com/fleetcdk/fleetcdk/hive/machinepoolnamelease"
	"github.com/fleetcdk/fleetcdk/hive/selectorsyncidentityprovider"
	"github.com/fleetcdk/fleetcdk/hive/selectorsyncset"
	"github.com/fleetcdk/fleetcdk/hive/syncidentityprovider"
	"github.com/fleetcdk/fleetcdk/hive/syncset"
	"github.com/fleetcdk/fleetcdk/manifest"
	"github.com/fleetcdk/fleetcdk/schema"
)

var (
	flowControlKinds = []kind{
		kindOf(flowschema.NewFlowSchema, flowschema.LookupFlowSchema),
		kindOf(flowschema.NewPriorityLevelConfiguration, flowschema.LookupPriorityLevelConfiguration),
	}
	everydayKinds = []kind{
		kindOf(limitrange.NewLimitRange, limitrange.LookupLimitRange),
		kindOf(namespace.NewNamespace, namespace.LookupNamespace),
		kindOf(networkpolicy.NewNetworkPolicy, networkpolicy.LookupNetworkPolicy),
		kindOf(resourcequota.NewResourceQuota, resourcequota.LookupResourceQuota),
		kindOf(role.NewRole, role.LookupRole),
		kindOf(rolebinding.NewRoleBinding, rolebinding.LookupRoleBinding),
		kindOf(serviceaccount.NewServiceAccount, serviceaccount.LookupServiceAccount),
	}
	hiveKinds = []kind{
		kindOf(checkpoint.NewCheckpoint, checkpoint.LookupCheckpoint),
		kindOf(clusterclaim.NewClusterClaim, clusterclaim.LookupClusterClaim),
		kindOf(clusterdeployment.NewClusterDeployment, clusterdeployment.LookupClusterDeployment),
		kindOf(clusterdeploymentcustomization.NewClusterDeploymentCustomization, clusterdeploymentcustomization.LookupClusterDeploymentCustomization),
		kindOf(clusterdeprovision.NewClusterDeprovision, clusterdeprovision.LookupClusterDeprovision),
		kindOf(clusterimageset.NewClusterImageSet, clusterimageset.LookupClusterImageSet),
		kindOf(clusterpool.NewClusterPool, clusterpool.LookupClusterPool),
		kindOf(clusterprovision.NewClusterProvision, clusterprovision.LookupClusterProvision),
		kindOf(clusterrelocate.NewClusterRelocate, clusterrelocate.LookupClusterRelocate),
		kindOf(clusterstate.NewClusterState, clusterstate.LookupClusterState),
		kindOf(dnszone.NewDNSZone, dnszone.LookupDNSZone),
		kindOf(hiveconfig.NewHiveConfig, hiveconfig.LookupHiveConfig),
		kindOf(machinepool.NewMachinePool, machinepool.LookupMachinePool),
		kindOf(machinepoolnamelease.NewMachinePoolNameLease, machinepoolnamelease.LookupMachinePoolNameLease),
		kindOf(selectorsyncidentityprovider.NewSelectorSyncIdentityProvider, selectorsyncidentityprovider.LookupSelectorSyncIdentityProvider),
		kindOf(selectorsyncset.NewSelectorSyncSet, selectorsyncset.LookupSelectorSyncSet),
		kindOf(syncidentityprovider.NewSyncIdentityProvider, syncidentityprovider.LookupSyncIdentityProvider),
		kindOf(syncset.NewSyncSet, syncset.LookupSyncSet),
	}
)

// kind drives one kind's typed API from JSON values.
type kind struct {
	*schema.Resource
	// config gives the Config that describes an object, and add deploys that.
	config func(object) any
	add    func(scope constructs.Construct, id string, o object) cdktf.TerraformResource
	// lookUpUID reads the uid of a deployed object through the kind's lookup.
	lookUpUID func(of cdktf.TerraformResource, name string) *string
}

func kindOf[C, L any, R cdktf.TerraformResource, D any](create func(constructs.Construct, *string, *C) R, lookUp func(constructs.Construct, *string, *L) D) kind {
	definition, _ := binding.Values(new(C))
	k := kind{Resource: definition.Schema()}
	k.config = func(o object) (config any) {
		config = new(C)
		fill(k.Root, o, reflect.ValueOf(config).Elem())
		return config
	}
	k.add = func(scope constructs.Construct, id string, o object) cdktf.TerraformResource {
		return create(scope, &id, k.config(o).(*C))
	}
	k.lookUpUID = func(of cdktf.TerraformResource, name string) *string {
		config := new(L)
		fields := reflect.ValueOf(config).Elem()
		fields.FieldByName("Name").Set(reflect.ValueOf(&name))
		fields.FieldByName("DependsOn").Set(reflect.ValueOf(&[]cdktf.ITerraformDependable{of}))
		if k.Kubernetes.Namespaced {
			fields.FieldByName("Namespace").Set(reflect.ValueOf(new("default")))
		}
		metadata := reflect.ValueOf(lookUp(of, new("lookup"), config)).MethodByName("Metadata").Call(nil)[0]
		return metadata.Interface().(interface{ Uid() *string }).Uid()
	}
	return k
}

// path is where the server keeps an object of the kind, or with no name all of them.
func (k kind) path(name string) string {
	namespace := ""
	if k.Kubernetes.Namespaced {
		namespace = "namespaces/default/"
	}
	root := "/apis/"
	if k.Kubernetes.APIVersion == "v1" {
		root = "/api/"
	}
	return root + k.Kubernetes.APIVersion + "/" + namespace + k.Kubernetes.Plural + "/" + name
}

// fill sets a Go value from a JSON one, as a user would who wants all text kept as it is.
func fill(t *schema.Type, value any, into reflect.Value) {
	switch into.Kind() {
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		fill(t, value, into.Elem())
	case reflect.Struct:
		for name, item := range value.(object) {
			if f := t.Field(name); f != nil {
				fill(f.Type, item, into.FieldByName(f.GoName))
			} else if name != "apiVersion" && name != "kind" {
				panic(into.Type().Name() + " has no field for " + name)
			}
		}
	case reflect.Slice:
		items := value.([]any)
		into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
		for i, item := range items {
			fill(t.Elem, item, into.Index(i))
		}
	case reflect.Map:
		into.Set(reflect.MakeMap(into.Type()))
		for key, item := range value.(object) {
			entry := reflect.New(into.Type().Elem()).Elem()
			fill(t.Elem, item, entry)
			into.SetMapIndex(reflect.ValueOf(*manifest.Literal(key)), entry)
		}
	default:
		into.Set(reflect.ValueOf(literal(value)))
	}
}

func literal(value any) any {
	switch v := value.(type) {
	case string:
		return *manifest.Literal(v)
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = literal(item)
		}
		return items
	case object:
		fields := object{}
		for key, item := range v {
			fields[*manifest.Literal(key)] = literal(item)
		}
		return fields
	}
	return value
}
