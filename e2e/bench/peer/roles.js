// programs/roles in JavaScript, on cdktf and the prebuilt provider. It loads only the two classes that it needs.
"use strict";
const { App, TerraformStack } = require("cdktf");
const { ClusterRoleV1 } = require("@cdktf/provider-kubernetes/lib/cluster-role-v1");
const { KubernetesProvider } = require("@cdktf/provider-kubernetes/lib/provider");

const [count, chained] = process.argv.slice(2);
const app = new App();
const stack = new TerraformStack(app, "bench");
new KubernetesProvider(stack, "kubernetes", {});

/** @type {ClusterRoleV1 | undefined} */
let previous;
for (let i = 0; i < Number(count); i++) {
  const name = `role-${i}`;
  const rule = ["pods", "services", "configmaps", "endpoints", "events"].map((resource) => ({
    apiGroups: [""],
    resources: [resource],
    verbs: ["get", "list", "watch"],
  }));
  /** @type {Record<string, string> | undefined} */
  const annotations = chained && previous ? { after: previous.metadata.name } : undefined;
  previous = new ClusterRoleV1(stack, name, { metadata: { name, labels: { team: "platform" }, annotations }, rule });
}
app.synth();
