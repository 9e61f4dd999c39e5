package networkpolicy_test

import (
	"fmt"

	"github.com/fleetcdk/fleetcdk/everyday/networkpolicy"
	"github.com/fleetcdk/fleetcdk/manifest"
)

// NewNetworkPolicy deploys such a Config.
func Example() {
	text, err := manifest.YAML(
		networkpolicy.DenyIngress("vault", "closed").WithLabel("team", "web"),
		networkpolicy.AllowIngress("web", "team", networkpolicy.SameNamespace(), networkpolicy.Namespace("ingress")),
	)
	if err != nil {
		panic(err)
	}
	fmt.Print(text)
	// Output:
	// apiVersion: networking.k8s.io/v1
	// kind: NetworkPolicy
	// metadata:
	//   labels:
	//     team: web
	//   name: closed
	//   namespace: vault
	// spec:
	//   podSelector: {}
	//   policyTypes:
	//   - Ingress
	// ---
	// apiVersion: networking.k8s.io/v1
	// kind: NetworkPolicy
	// metadata:
	//   name: team
	//   namespace: web
	// spec:
	//   ingress:
	//   - from:
	//     - podSelector: {}
	//     - namespaceSelector:
	//         matchLabels:
	//           kubernetes.io/metadata.name: ingress
	//   podSelector: {}
	//   policyTypes:
	//   - Ingress
}
