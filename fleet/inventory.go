package fleet

import (
	"encoding/base64"
	"encoding/pem"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/fleetcdk/fleetcdk/internal/kube/yamlread"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/provider"
)

// ReadClusters reads an inventory: YAML or JSON with a list of clusters, or with a document for each. The name is that of
// the file. The error has a line for each mistake, which starts with that name and the number of the line.
//
//	# clusters.yaml
//	- name: eu
//	  labels: {env: prod}
//	  values: {region: eu-west-1}
//	  kubeconfig: {path: ~/.kube/config, context: eu}
//
// Terraform evaluates none of the text.
func ReadClusters(name string, text []byte) ([]Cluster, error) {
	documents, err := yamlread.ReadStable(name, text)
	if bad, ok := errors.AsType[*yamlread.Error](err); ok && bad.Message == yamlread.SingleValue {
		bad.Message = "expected a cluster with a name, but found a single value"
	}
	if err != nil {
		return nil, err
	}
	if len(documents) == 0 {
		return nil, &yamlread.Error{File: name, Message: "the file has no cluster"}
	}
	var (
		clusters []Cluster
		failures []*yamlread.Error
		roster   roster
		servers  map[string]string
	)
	for _, d := range documents {
		before, at := len(failures), entry{document: d, value: d.Value, failures: &failures}
		c := readCluster(at)
		if len(failures) > before {
			continue
		}
		if err := roster.admit(c); err != nil {
			at.key("name").fail("cluster %s: %v", c.Name, err)
		}
		// New must go on taking two platforms with one context, so only a file is held to this.
		if server := serverOf(c.Kubernetes); server != "" && servers[server] != "" && len(failures) == before {
			at.key("kubeconfig").fail("this is the cluster %s again, and two states would fight over it", servers[server])
		} else {
			put(&servers, server, c.Name)
		}
		clusters = append(clusters, c)
	}
	if len(failures) > 0 {
		return nil, inOrder(failures)
	}
	return clusters, nil
}

var platformKeys = []string{"aks", "arc", "eks", "gke", "hive"}

func readCluster(at entry) Cluster {
	if at.key("clusters").isSet() {
		at.key("clusters").fail("write the list at the top of the file, without this key")
		return Cluster{}
	}
	at.allow(append([]string{"name", "labels", "values", "noPrune", "kubeconfig", "server"}, platformKeys...)...)
	c := Cluster{Name: at.key("name").required(), Labels: readLabels(at.key("labels")), Values: at.key("values").texts(), NoPrune: at.key("noPrune").flag()}
	if c.Name != "" && !isName(c.Name) {
		at.key("name").fail("%q %s", c.Name, notName)
	}
	for _, key := range platformKeys {
		if platform := at.key(key); platform.isSet() && c.Platform != nil {
			platform.fail("the cluster has the platform %s already", c.Platform.label())
		} else if platform.isSet() {
			c.Platform = readPlatform(key, platform)
		}
	}
	cloud, signsIn := c.Platform.(interface {
		SignIn(Server) *provider.KubernetesProviderConfig
	})
	switch kubeconfig, server := at.key("kubeconfig"), at.key("server"); {
	case kubeconfig.isSet() && server.isSet():
		server.fail("the cluster has a kubeconfig already; keep one of the two")
	case kubeconfig.isSet() && at.key("hive").isSet():
		kubeconfig.fail("a Hive-managed cluster is reached through hive.hub; remove this")
	case kubeconfig.isSet():
		c.Kubernetes = readKubeconfig(kubeconfig)
	case server.isSet() && !signsIn:
		server.fail("only an aks, eks or gke cluster can sign in to a server; give any other a kubeconfig")
	case server.isSet():
		if c.Kubernetes = cloud.SignIn(readServer(server)); at.key("eks").isSet() && at.key("eks").key("name").value == nil {
			at.key("eks").key("name").fail("signing in needs the cluster's name at AWS")
		}
	case c.Platform == nil || at.key("eks").isSet():
		at.fail("nothing reaches the cluster; give it a kubeconfig, or a platform and its server")
	}
	return c
}

func readPlatform(key string, at entry) Platform {
	switch key {
	case "aks":
		return AKS{ID: at.allow("id").key("id").required()}
	case "arc":
		return Arc{ID: at.allow("id").key("id").required()}
	case "gke":
		return GKE{ID: at.allow("id", "noIssuer").key("id").required(), NoIssuer: at.key("noIssuer").flag()}
	case "eks":
		at.allow("name", "region", "profile", "roleARN")
		return EKS{Name: at.key("name").text(), Region: at.key("region").text(), Profile: at.key("profile").text(), RoleARN: at.key("roleARN").text()}
	}
	at.allow("hub", "namespace", "matchLabels")
	h := Hive{Hub: readKubeconfig(at.key("hub")), Namespace: at.key("namespace").text(), MatchLabels: readLabels(at.key("matchLabels"))}
	if h.Namespace != "" && !isName(h.Namespace) {
		at.key("namespace").fail("%q %s", h.Namespace, notName)
	}
	return h
}

// readLabels refuses what no selector could name.
func readLabels(at entry) map[string]string {
	labels := at.texts()
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		if len(validation.IsQualifiedName(key))+len(validation.IsValidLabelValue(labels[key])) > 0 {
			at.key(key).fail("a label's key and value are each up to 63 letters, digits and inner hyphens, dots and underscores; put other text into values")
		}
	}
	return labels
}

// readKubeconfig needs a context, since the current one is whichever cluster was used last.
func readKubeconfig(at entry) *provider.KubernetesProviderConfig {
	path := at.allow("path", "context").key("path").text()
	if path != "" && !filepath.IsAbs(path) && !strings.HasPrefix(path, "/") && !strings.HasPrefix(path, "~/") {
		at.key("path").fail("Terraform runs in each stack's own folder, so start the path with / or ~/, or leave it to KUBE_CONFIG_PATH")
	}
	return Kubeconfig(path, at.key("context").required())
}

func readServer(at entry) Server {
	server := Server{URL: at.allow("url", "certificateAuthorityData").key("url").required()}
	if server.URL != "" && !strings.HasPrefix(server.URL, "https://") {
		at.key("url").fail("it must start with https://")
	}
	if data := at.key("certificateAuthorityData"); data.text() != "" {
		decoded, err := base64.StdEncoding.DecodeString(data.text())
		block, _ := pem.Decode(decoded)
		if err != nil || block == nil || block.Type != "CERTIFICATE" {
			data.fail("it must be a PEM certificate in base64, as a kubeconfig has it")
		}
		server.CACertificate = objects.Literal(string(decoded))
	}
	return server
}
