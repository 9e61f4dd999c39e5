package standin

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

const (
	groupPattern   = `/subscriptions/` + Subscription + `/resourceGroups/[-\w.()]{1,90}`
	clusterPattern = `/providers/(?:Microsoft\.ContainerService/managedClusters|Microsoft\.Kubernetes/connectedClusters|Microsoft\.HybridContainerService/provisionedClusters)/[^/]+`
	operationPath  = "/subscriptions/" + Subscription + "/providers/" + namespace + "/operations/done"
)

var (
	deploymentRoute = regexp.MustCompile(`(?i)^((` + groupPattern + `)/providers/Microsoft\.Resources/deployments/([-\w.()]{1,64}))(/validate|/exportTemplate)?$`)
	onClusterRoute  = regexp.MustCompile(`(?i)^` + groupPattern + clusterPattern + `/providers/` + namespace + `/(extensions|fluxConfigurations|sourceControlConfigurations)/[^/]+$`)
	scopeRoute      = regexp.MustCompile(`(?i)^(` + groupPattern + `/providers/` + namespace + `/privateLinkScopes/[^/]+)(/privateEndpointConnections/[^/]+)?$`)

	azureToken = unsignedJWT(`{"alg":"none"}`, fmt.Sprintf(`{"oid":%q,"tid":%q,"appid":%q}`, GeneratedID, tenant, client))
)

func unsignedJWT(header, claims string) string {
	encode := base64.RawURLEncoding.EncodeToString
	return encode([]byte(header)) + "." + encode([]byte(claims)) + "."
}

func azureError(f failure) Object {
	return Object{"error": Object{"code": cmp.Or(f.code, strings.ReplaceAll(http.StatusText(f.status), " ", "")), "message": f.message}}
}

// azureID mends the path of azurerm's older client, which doubles the first slash and spells one segment in lower case.
func azureID(r *http.Request) string {
	return "/" + strings.Replace(strings.TrimLeft(r.URL.Path, "/"), "/resourcegroups/", "/resourceGroups/", 1)
}

func (s *Server) serveAzure(c call) (int, any, error) {
	path := c.id
	base := s.azure.URL
	switch c.Method + " " + path {
	case "GET /metadata/endpoints":
		return http.StatusOK, Object{
			"name": "local", "resourceManager": base, "microsoftGraphResourceId": base,
			"authentication": Object{"loginEndpoint": base, "audiences": []any{base}, "tenant": "common", "identityProvider": "AAD"},
			"suffixes":       Object{"storage": "core.windows.net", "keyVaultDns": "vault.local.invalid"},
		}, nil
	case "POST /" + tenant + "/oauth2/v2.0/token":
		return http.StatusOK, Object{"access_token": azureToken, "token_type": "Bearer", "expires_in": 86400}, nil
	}
	if c.Header.Get("Authorization") != "Bearer "+azureToken {
		return 0, nil, errNoToken
	}
	if err := s.interrupt(c); err != nil {
		return 0, nil, err
	}
	switch c.Method + " " + path {
	case "GET " + operationPath:
		c.reply.Set("Retry-After", "0")
		return http.StatusOK, Object{"status": "Succeeded"}, nil
	case "GET /subscriptions/" + Subscription + "/providers/" + namespace:
		return http.StatusOK, describeNamespace(), nil
	}
	if match := deploymentRoute.FindStringSubmatch(path); match != nil {
		return s.serveDeployment(c, deployment{id: match[1], group: match[2], name: match[3]}, match[4])
	}
	return s.serveAzureResource(c, path)
}

func describeNamespace() Object {
	var types []any
	for _, name := range slices.Sorted(maps.Keys(azureTypes)) {
		versions := slices.Sorted(maps.Keys(azureTypes[name].versions))
		slices.Reverse(versions)
		types = append(types, Object{"resourceType": name, "apiVersions": versions})
	}
	return Object{"namespace": namespace, "registrationState": "Registered", "resourceTypes": types}
}

// target is a resource, as one API version sees it.
type target struct {
	azureType
	id, typeName, parent string
	body                 shape
}

func locate(id, version string) (target, error) {
	t := target{id: id}
	if match := onClusterRoute.FindStringSubmatch(id); match != nil {
		t.typeName = match[1]
	} else if match = scopeRoute.FindStringSubmatch(id); match == nil {
		return t, errNoRoute
	} else if match[2] == "" {
		t.typeName = "privateLinkScopes"
	} else {
		t.typeName, t.parent = "privateLinkScopes/privateEndpointConnections", match[1]
	}
	t.azureType = azureTypes[t.typeName]
	if t.body = t.versions[version]; t.body == nil {
		return t, fmt.Errorf("%s has no API version %q", t.typeName, version)
	}
	return t, nil
}

func (s *Server) serveAzureResource(c call, id string) (int, any, error) {
	version := c.URL.Query().Get("api-version")
	t, err := locate(id, version)
	if err != nil {
		return 0, nil, err
	}
	existing, missing := s.find(id)
	// Without these headers the provider waits ten seconds before it polls.
	later := func() {
		c.reply.Set("Azure-AsyncOperation", s.azure.URL+operationPath+"?api-version="+version)
		c.reply.Set("Retry-After", "0")
	}
	switch {
	case c.Method == http.MethodGet:
		return http.StatusOK, existing, missing
	case c.Method == http.MethodPut:
		later()
		resource, err := s.putAzure(t, c.URL.Query(), c.body)
		return http.StatusCreated, resource, err
	case c.Method == http.MethodPatch && t.patch != nil:
		if missing != nil {
			return 0, nil, missing
		}
		if _, err := t.patch.accept(c.body); err != nil {
			return 0, nil, err
		}
		patched := clone(existing)
		merge(patched, c.body)
		resource, err := s.storeAzure(t, patched)
		s.record(c)
		later()
		return http.StatusAccepted, resource, err
	case c.Method == http.MethodDelete && missing != nil:
		return http.StatusNoContent, nil, nil
	case c.Method == http.MethodDelete:
		delete(s.resources, strings.ToLower(id))
		s.record(c)
		return http.StatusOK, nil, nil
	}
	return 0, nil, errNoRoute
}

func (s *Server) putAzure(t target, query url.Values, body Object) (Object, error) {
	resource, err := s.storeAzure(t, body)
	if err == nil {
		s.requests = append(s.requests, Request{http.MethodPut, t.id, query, clone(body)})
	}
	return resource, err
}

func (s *Server) storeAzure(t target, body Object) (Object, error) {
	resource, err := t.body.accept(body)
	if err != nil {
		return nil, err
	}
	if t.parent != "" {
		if _, err := s.find(t.parent); err != nil {
			return nil, err
		}
	}
	properties := objectAt(resource, "properties")
	if existing, err := s.find(t.id); err == nil {
		for _, name := range t.fixed {
			if At(existing, "properties", name) != properties[name] {
				return nil, fmt.Errorf("properties.%s cannot change", name)
			}
		}
	}
	resource["id"], resource["name"], resource["type"] = t.id, t.id[strings.LastIndex(t.id, "/")+1:], namespace+"/"+t.typeName
	resource["systemData"] = Object{"createdAt": timestamp, "createdBy": client, "createdByType": "Application"}
	properties["provisioningState"] = "Succeeded"
	t.complete(resource, properties)
	s.resources[strings.ToLower(t.id)] = resource
	return resource, nil
}
