// programs/flowschemas in JavaScript, on cdktf and the prebuilt provider, which has only untyped manifests for them.
"use strict";
const { App, TerraformStack } = require("cdktf");
const { Manifest } = require("@cdktf/provider-kubernetes/lib/manifest");
const { KubernetesProvider } = require("@cdktf/provider-kubernetes/lib/provider");

const app = new App();
const stack = new TerraformStack(app, "bench");
new KubernetesProvider(stack, "kubernetes", {});
for (let i = 0; i < 1000; i++) {
  const name = `team-${i}`;
  const resourceRules = [{ verbs: ["get", "list", "watch"], apiGroups: [""], resources: ["pods", "services"], namespaces: ["*"], clusterScope: true }];
  const spec = {
    priorityLevelConfiguration: { name: "workload-low" },
    matchingPrecedence: 2000 + i,
    distinguisherMethod: { type: "ByUser" },
    rules: [{ subjects: [{ kind: "Group", group: { name } }], resourceRules }],
  };
  new Manifest(stack, name, { manifest: { apiVersion: "flowcontrol.apiserver.k8s.io/v1", kind: "FlowSchema", metadata: { name }, spec } });
}
app.synth();
