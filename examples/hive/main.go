// Command hive describes OpenShift clusters on a Hive hub: a pool with a claim on it, a long-lived cluster
// with two machine pools, and the RBAC that every production cluster gets.
//
// It deploys to the hub that the provider's own variables name: KUBE_CONFIG_PATH and KUBE_CTX.
// Hive's CRDs must be installed there. Hive itself also needs three Secrets in the namespace "clusters":
// aws-credentials, shop-install-config, and pull-secret, with which the clusters pull OpenShift's images.
package main

import (
	"github.com/aws/jsii-runtime-go"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/hive/clusterclaim"
	"github.com/fleetcdk/fleetcdk/hive/clusterdeployment"
	"github.com/fleetcdk/fleetcdk/hive/clusterimageset"
	"github.com/fleetcdk/fleetcdk/hive/clusterpool"
	"github.com/fleetcdk/fleetcdk/hive/machinepool"
	"github.com/fleetcdk/fleetcdk/hive/selectorsyncset"
	"github.com/fleetcdk/fleetcdk/manifest"
	"github.com/fleetcdk/fleetcdk/provider"
)

var (
	baseDomain  = jsii.String("clusters.example.com")
	region      = jsii.String("eu-west-1")
	credentials = jsii.String("aws-credentials")
	pullSecret  = jsii.String("pull-secret")
	production  = &map[string]*string{"environment": jsii.String("production")}
)

func main() {
	defer jsii.Close()
	app := cdktf.NewApp(nil)
	stack := cdktf.NewTerraformStack(app, jsii.String("hive"))
	provider.NewKubernetesProvider(stack, jsii.String("kubernetes"), &provider.KubernetesProviderConfig{})

	home := manifest.NewManifest(stack, jsii.String("namespace"), &manifest.ManifestConfig{
		Manifest: map[string]any{"apiVersion": "v1", "kind": "Namespace", "metadata": map[string]any{"name": "clusters"}},
	})
	namespace := home.GetStringAttribute(jsii.String("object.metadata.name"))
	release := clusterimageset.NewClusterImageSet(stack, jsii.String("release"), &clusterimageset.ClusterImageSetConfig{
		Metadata: &clusterimageset.ClusterImageSetMetadata{Name: jsii.String("openshift-4.18")},
		Spec:     &clusterimageset.ClusterImageSetSpec{ReleaseImage: jsii.String("registry.example.com/ocp-release:4.18.1-x86_64")},
	})

	addPool(stack, namespace, release.Metadata().Name())
	addCluster(stack, namespace, release.Metadata().Name())
	addAccess(stack)
	app.Synth()
}

// addPool keeps three clusters ready for tests, and claims one for a working day.
func addPool(stack cdktf.TerraformStack, namespace, release *string) {
	pool := clusterpool.NewClusterPool(stack, jsii.String("pool"), &clusterpool.ClusterPoolConfig{
		Metadata: &clusterpool.ClusterPoolMetadata{Name: jsii.String("ci"), Namespace: namespace},
		Spec: &clusterpool.ClusterPoolSpec{
			Size:          jsii.Number(3),
			RunningCount:  jsii.Number(1),
			BaseDomain:    baseDomain,
			PullSecretRef: &clusterpool.ClusterPoolSpecPullSecretRef{Name: pullSecret},
			ImageSetRef:   &clusterpool.ClusterPoolSpecImageSetRef{Name: release},
			Platform: &clusterpool.ClusterPoolSpecPlatform{Aws: &clusterpool.ClusterPoolSpecPlatformAws{
				Region:               region,
				CredentialsSecretRef: &clusterpool.ClusterPoolSpecPlatformAwsCredentialsSecretRef{Name: credentials},
			}},
		},
	})
	clusterclaim.NewClusterClaim(stack, jsii.String("claim"), &clusterclaim.ClusterClaimConfig{
		Metadata: &clusterclaim.ClusterClaimMetadata{Name: jsii.String("upgrade-test"), Namespace: namespace},
		Spec:     &clusterclaim.ClusterClaimSpec{ClusterPoolName: pool.Metadata().Name(), Lifetime: jsii.String("8h")},
	})
}

// addCluster installs a cluster with fixed workers, and batch nodes that scale.
func addCluster(stack cdktf.TerraformStack, namespace, release *string) {
	cluster := clusterdeployment.NewClusterDeployment(stack, jsii.String("shop"), &clusterdeployment.ClusterDeploymentConfig{
		Metadata: &clusterdeployment.ClusterDeploymentMetadata{Name: jsii.String("shop"), Namespace: namespace, Labels: production},
		Spec: &clusterdeployment.ClusterDeploymentSpec{
			ClusterName:   jsii.String("shop"),
			BaseDomain:    baseDomain,
			PullSecretRef: &clusterdeployment.ClusterDeploymentSpecPullSecretRef{Name: pullSecret},
			Platform: &clusterdeployment.ClusterDeploymentSpecPlatform{Aws: &clusterdeployment.ClusterDeploymentSpecPlatformAws{
				Region:               region,
				CredentialsSecretRef: &clusterdeployment.ClusterDeploymentSpecPlatformAwsCredentialsSecretRef{Name: credentials},
			}},
			Provisioning: &clusterdeployment.ClusterDeploymentSpecProvisioning{
				ImageSetRef:            &clusterdeployment.ClusterDeploymentSpecProvisioningImageSetRef{Name: release},
				InstallConfigSecretRef: &clusterdeployment.ClusterDeploymentSpecProvisioningInstallConfigSecretRef{Name: jsii.String("shop-install-config")},
			},
		},
		Timeouts: &manifest.Timeouts{Delete: jsii.String("90m")},
	})

	machines := func(name, instanceType string) *machinepool.MachinePoolConfig {
		return &machinepool.MachinePoolConfig{
			Metadata: &machinepool.MachinePoolMetadata{Name: jsii.String("shop-" + name), Namespace: namespace},
			Spec: &machinepool.MachinePoolSpec{
				Name:                 &name,
				ClusterDeploymentRef: &machinepool.MachinePoolSpecClusterDeploymentRef{Name: cluster.Metadata().Name()},
				Platform: &machinepool.MachinePoolSpecPlatform{Aws: &machinepool.MachinePoolSpecPlatformAws{
					Type:       &instanceType,
					RootVolume: &machinepool.MachinePoolSpecPlatformAwsRootVolume{Type: jsii.String("gp3"), Size: jsii.Number(120)},
				}},
			},
		}
	}
	workers, batch := machines("worker", "m6i.xlarge"), machines("batch", "c6i.2xlarge")
	workers.Spec.Replicas = jsii.Number(3)
	batch.Spec.Autoscaling = &machinepool.MachinePoolSpecAutoscaling{MinReplicas: jsii.Number(0), MaxReplicas: jsii.Number(12)}
	machinepool.NewMachinePoolList(stack, jsii.String("machines"), &machinepool.MachinePoolListConfig{
		Items: []*machinepool.MachinePoolConfig{workers, batch},
	})
}

const auditNamespace = `
apiVersion: v1
kind: Namespace
metadata:
  name: audit
`

// addAccess has Hive apply a role, its binding and a namespace to every production cluster.
func addAccess(stack cdktf.TerraformStack) {
	selectorsyncset.NewSelectorSyncSet(stack, jsii.String("access"), &selectorsyncset.SelectorSyncSetConfig{
		Metadata: &selectorsyncset.SelectorSyncSetMetadata{Name: jsii.String("auditors")},
		Spec: &selectorsyncset.SelectorSyncSetSpec{
			ClusterDeploymentSelector: &selectorsyncset.SelectorSyncSetSpecClusterDeploymentSelector{MatchLabels: production},
			ResourceApplyMode:         jsii.String("Sync"),
			Resources: []any{
				clusterrole.Role("auditor", clusterrole.ReadOnly("", "pods", "nodes")),
				clusterrole.Bind("auditors", "auditor", clusterrole.Group("auditors")),
				auditNamespace,
			},
		},
	})
}
