package sample

import (
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/jsii-runtime-go"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/flowschema"
	"github.com/fleetcdk/fleetcdk/manifest"
)

// AddObjects adds the Kubernetes objects to scope, whose stack needs a Kubernetes provider.
func AddObjects(scope constructs.Construct) {
	webReaderRole := clusterrole.NewClusterRoleV1(scope, jsii.String("clusterrole-web-reader"),
		clusterrole.Role("web-reader",
			clusterrole.ReadOnly("", "pods", "services"),
			clusterrole.Allow([]string{"update"}, "", "configmaps").Named("flags"),
			&clusterrole.ClusterRoleV1Rule{
				ApiGroups: jsii.Strings("apps", "batch"),
				Resources: jsii.Strings("*"),
				Verbs:     jsii.Strings("get"),
			},
			clusterrole.AllowURLs([]string{"get"}, "/metrics"),
		).WithLabel("example.com/on-call", "true"))

	clusterrole.NewClusterRoleBindingV1(scope, jsii.String("clusterrolebinding-web-readers"),
		clusterrole.Bind("web-readers", *webReaderRole.Metadata().Name(),
			clusterrole.Group("web"),
			clusterrole.ServiceAccount("web", "app"),
		))

	clusterrole.NewClusterRoleV1(scope, jsii.String("clusterrole-on-call"),
		clusterrole.AggregatedRole("on-call", "example.com/on-call", "true"))

	noisyLevel := flowschema.NewPriorityLevelConfiguration(scope, jsii.String("prioritylevelconfiguration-noisy"), &flowschema.PriorityLevelConfigurationConfig{
		Metadata: &flowschema.PriorityLevelConfigurationMetadata{Name: jsii.String("noisy")},
		Spec: &flowschema.PriorityLevelConfigurationSpec{
			Limited: &flowschema.PriorityLevelConfigurationSpecLimited{
				LendablePercent: jsii.Number(0),
				LimitResponse: &flowschema.PriorityLevelConfigurationSpecLimitedLimitResponse{
					Type: jsii.String(flowschema.PriorityLevelConfigurationSpecLimitedLimitResponseTypeReject),
				},
				NominalConcurrencyShares: jsii.Number(5),
			},
			Type: jsii.String(flowschema.PriorityLevelConfigurationSpecTypeLimited),
		},
	})

	flowschema.NewFlowSchema(scope, jsii.String("flowschema-scanner"),
		flowschema.Route("scanner", *noisyLevel.Metadata().Name(), 8000,
			flowschema.RequestsBy(flowschema.ServiceAccount("security", "scanner")).
				ForResources([]string{"list"}, "", "pods"),
		))

	webNamespace := manifest.NewManifest(scope, jsii.String("namespace-web"), &manifest.ManifestConfig{
		Manifest: map[string]any{
			"apiVersion": "v1",
			"kind":       "Namespace",
			"metadata":   map[string]any{"name": "web"},
		},
	})

	manifest.NewManifest(scope, jsii.String("configmap-web-scripts"), &manifest.ManifestConfig{
		Manifest: map[string]any{
			"apiVersion": "v1",
			"kind":       "ConfigMap",
			"metadata":   map[string]any{"name": "scripts", "namespace": "web"},
			"data": map[string]any{
				"start.sh": manifest.Literal(`#!/bin/sh
exec app --home "${HOME}"
`),
			},
		},
		DependsOn: &[]cdktf.ITerraformDependable{webNamespace},
	})

	dbPasswordVariable := cdktf.NewTerraformVariable(scope, jsii.String("web_db_password"), &cdktf.TerraformVariableConfig{
		Description: jsii.String("password of Secret/web/db, in base64"),
		Type:        jsii.String("string"),
		Sensitive:   jsii.Bool(true),
	})
	manifest.NewManifest(scope, jsii.String("secret-web-db"), &manifest.ManifestConfig{
		Manifest: map[string]any{
			"apiVersion": "v1",
			"kind":       "Secret",
			"metadata":   map[string]any{"name": "db", "namespace": "web"},
			"data":       map[string]any{"password": dbPasswordVariable.StringValue()},
		},
		DependsOn: &[]cdktf.ITerraformDependable{webNamespace},
	})
}
