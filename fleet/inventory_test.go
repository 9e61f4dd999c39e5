package fleet_test

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fleetcdk/fleetcdk/fleet"
)

const certificate = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"

var inventory = `- name: eu
  labels: &production {env: prod}
  values: {motto: "a ${b}", empty: ""}
  kubeconfig: {path: ~/.kube/config, context: eu}
  noPrune: true
- name: aws
  labels: *production
  eks: {name: shop, region: eu-west-1, profile: ops, roleARN: role}
  server: {url: "https://eks.example.com", certificateAuthorityData: ` + base64.StdEncoding.EncodeToString([]byte(certificate)) + `}
- {name: aks, aks: {id: ` + aksID + `}, server: {url: "https://aks.example.com"}}
- {name: arc, arc: {id: ` + arcID + `}}
- {name: gke, gke: {id: ` + gkeID + `, noIssuer: true}}
- {name: ocp, hive: {hub: {context: hub}, namespace: shop, matchLabels: {a: b}}}
`

func TestReadClusters(t *testing.T) {
	production, eks := map[string]string{"env": "prod"}, fleet.EKS{Name: "shop", Region: "eu-west-1", Profile: "ops", RoleARN: "role"}
	want := []fleet.Cluster{
		{Name: "eu", Labels: production, Values: map[string]string{"motto": "a ${b}", "empty": ""}, Kubernetes: fleet.Kubeconfig("~/.kube/config", "eu"), NoPrune: true},
		{Name: "aws", Labels: production, Platform: eks, Kubernetes: eks.SignIn(fleet.Server{URL: "https://eks.example.com", CACertificate: certificate})},
		{Name: "aks", Platform: fleet.AKS{ID: aksID}, Kubernetes: fleet.AKS{}.SignIn(fleet.Server{URL: "https://aks.example.com"})},
		{Name: "arc", Platform: fleet.Arc{ID: arcID}},
		{Name: "gke", Platform: fleet.GKE{ID: gkeID, NoIssuer: true}},
		{Name: "ocp", Platform: fleet.Hive{Hub: fleet.Kubeconfig("", "hub"), Namespace: "shop", MatchLabels: map[string]string{"a": "b"}}},
	}
	for form, text := range map[string]string{
		"clean":     inventory,
		"as saved":  "\ufeff---\r\n---\r\n" + strings.ReplaceAll(inventory, "\n", "\r\n") + "---\r\n",
		"documents": strings.ReplaceAll(inventory, "- {", "---\n{"),
	} {
		got, err := fleet.ReadClusters("clusters.yaml", []byte(text))
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %v\n%s", form, err, diff)
		}
	}
	build(t, &fleet.Config{Clusters: want})
}

func TestAnInventorysMistakeNamesItsLine(t *testing.T) {
	const reached = "\n  kubeconfig: {context: b}"
	for text, want := range map[string]string{
		"- name: b\n  lables: {}" + reached:                                 "3: lables: unknown key; here there are name, labels,",
		"- name: b\n  labels:\n    version: 1.30" + reached:                 "4: labels.version: YAML reads this as a number",
		"- name: b\n  values: {country: no}" + reached:                      "3: values.country: YAML reads this as a number or a truth value",
		"- name: b\n  values: {region: }" + reached:                         "3: values.region: it has no value",
		"- name: b\n  values: {zones: [s3cret]}" + reached:                  "3: values.zones: want text",
		"- name: b\n  labels: [env]" + reached:                              "3: labels: want a mapping",
		"- name: b\n  labels: {team: a b}" + reached:                        "3: labels.team: a label's key and value",
		"- name: b\n  labels: {fleetcdk/name: c}" + reached:                 "2: name: cluster b: the labels",
		"- name: b\n  noPrune: 1" + reached:                                 "3: noPrune: want true or false",
		"- name: b\n  name: c" + reached:                                    `3: duplicate key "name"`,
		"- name: B" + reached:                                               `2: name: "B" is not a DNS label`,
		"- name: a" + reached:                                               "2: name: cluster a: two clusters have the same name",
		"- labels: {}" + reached:                                            "2: name: this is required",
		"- name: b":                                                         "2: nothing reaches the cluster",
		"- b":                                                               "2: expected a cluster with a name",
		"- clusters: []":                                                    "2: clusters: write the list at the top",
		"- name: b\n  kubeconfig: {context: a}":                             "2: name: cluster b: this is the cluster a again",
		"- name: b\n  arc: {id: " + arcID + "}\n  kubeconfig: {context: a}": "4: kubeconfig: this is the cluster a again",
		"- name: b\n  kubeconfig:":                                          "3: kubeconfig.context: this is required",
		"- name: b\n  kubeconfig: {path: config, context: b}":               "3: kubeconfig.path: Terraform runs in each stack's own folder",
		"- name: b\n  aks: {id: c}":                                         "2: name: cluster b: the ID must be",
		"- name: b\n  aks: {id: c}\n  gke: {id: c}":                         "4: gke: the cluster has the platform aks already",
		"- name: b\n  hive: {}":                                             "3: hive.hub.context: this is required",
		"- name: b\n  hive: {hub: {context: h}}" + reached:                  "4: kubeconfig: a Hive-managed cluster is reached through hive.hub",
		"- name: b\n  server: {url: https://b}":                             "3: server: only an aks, eks or gke cluster",
		"- name: b\n  eks: {}\n  server: {url: https://b}":                  "3: eks.name: signing in needs",
		"- name: b\n  eks: {name: b}\n  server: {url: s3cret}":              "4: server.url: it must start with https://",
		"- name: b\n  eks: {}\n  server: {url: x}" + reached:                "4: server: the cluster has a kubeconfig already",
		"- name: b\n  eks: {name: b}\n  server:\n    url: https://b\n    certificateAuthorityData: s3cret": "6: server.certificateAuthorityData: it must be a PEM",
	} {
		clusters, err := fleet.ReadClusters("f.yaml", []byte("- {name: a, kubeconfig: {context: a}}\n"+text))
		if message := fmt.Sprint(err); !strings.HasPrefix(message, "f.yaml:"+want) || strings.ContainsAny(message, "\n") || strings.Contains(message, "s3cret") || clusters != nil {
			t.Errorf("%s\ngave %v; want one line with %q", text, err, want)
		}
	}
	if _, err := fleet.ReadClusters("f.yaml", []byte("# none\n")); fmt.Sprint(err) != "f.yaml: the file has no cluster" {
		t.Errorf("got %v", err)
	}
	if _, err := fleet.ReadClusters("f.yaml", []byte(strings.Repeat("- name: a\n", 60))); !strings.HasSuffix(fmt.Sprint(err), "server\nf.yaml: and 10 more mistakes") {
		t.Errorf("got %v", err)
	}
}
