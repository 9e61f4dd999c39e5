package standin

import (
	"fmt"
	"net/http"
	"reflect"
	"regexp"
	"strings"
)

const clusterPattern = `/providers/(?:Microsoft\.ContainerService/managedClusters|Microsoft\.Kubernetes/connectedClusters|Microsoft\.HybridContainerService/provisionedClusters)/[^/]+`

var (
	onClusterRoute = regexp.MustCompile(`(?i)^` + groupPattern + clusterPattern + `/providers/` + namespace + `/(extensions|fluxConfigurations|sourceControlConfigurations)/[^/]+$`)
	scopeRoute     = regexp.MustCompile(`(?i)^(` + groupPattern + `/providers/` + namespace + `/privateLinkScopes/[^/]+)(/privateEndpointConnections/[^/]+)?$`)
)

// target is a resource, as one API version sees it.
type target struct {
	azureType
	azureVersion
	id, typeName, parent string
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
	if t.azureVersion = t.versions[version]; t.body == nil {
		return t, fmt.Errorf("%s has no API version %q", t.typeName, version)
	}
	return t, nil
}

func (t target) view(resource Object) Object {
	seen := clone(resource)
	for _, path := range t.lacks {
		setAt(seen, strings.Split(path, "."), nil)
	}
	return seen
}

func (s *Server) serveAzureResource(c call) (int, any, error) {
	t, err := locate(c.id, c.apiVersion())
	if err != nil {
		return 0, nil, err
	}
	for name, values := range c.URL.Query() {
		isForce := name == "forceDelete" && c.Method == http.MethodDelete && t.onAgent && (values[0] == "true" || values[0] == "false")
		if name != "api-version" && !isForce {
			return 0, nil, fmt.Errorf("the route has no query parameter %s=%s", name, values[0])
		}
	}
	existing, missing := s.find(c.id)
	switch {
	case c.Method == http.MethodGet:
		return http.StatusOK, t.view(existing), missing
	case c.Method == http.MethodPut && missing != nil:
		return s.writeAzure(c, t, c.body, http.StatusCreated)
	case c.Method == http.MethodPut:
		return s.writeAzure(c, t, c.body, http.StatusOK)
	case c.Method == http.MethodPatch && t.patch != nil:
		return s.patchAzure(c, t)
	case c.Method == http.MethodDelete && missing != nil:
		return http.StatusNoContent, nil, nil
	case c.Method == http.MethodDelete:
		return s.deleteAzure(c, t, existing)
	}
	return 0, nil, errNoRoute
}

func (s *Server) patchAzure(c call, t target) (int, any, error) {
	if _, err := t.patch.accept(c.body); err != nil {
		return 0, nil, err
	}
	existing, err := s.find(c.id)
	if err != nil {
		return 0, nil, err
	}
	patched := t.view(existing)
	if c.body["tags"] != nil {
		delete(patched, "tags")
	}
	merge(patched, clone(c.body))
	if t.onAgent {
		return s.writeAzure(c, t, patched, http.StatusAccepted)
	}
	return s.writeAzure(c, t, patched, http.StatusOK)
}

// writeAzure answers at once for a type that is written so, unless a fault asks for an operation.
func (s *Server) writeAzure(c call, t target, body Object, status int) (int, any, error) {
	resource, err := s.storeAzure(t, body)
	if err != nil {
		return 0, nil, err
	}
	s.record(c)
	f, answer := s.takeFault(c, false), t.view(resource)
	o := s.begin(t.id, f, func() (Object, error) {
		t.settle(resource, f)
		return nil, nil
	})
	if !t.onAgent && t.parent == "" && f.Polls == 0 && !f.Fails {
		return status, t.view(resource), nil
	}
	s.pollLater(c, o)
	if t.parent != "" {
		return http.StatusAccepted, nil, nil
	}
	return status, answer, nil
}

func (s *Server) deleteAzure(c call, t target, resource Object) (int, any, error) {
	s.record(c)
	if c.URL.Query().Get("forceDelete") == "true" {
		s.remove(t.id)
		return http.StatusOK, nil, nil
	}
	setAt(resource, provisioningState, "Deleting")
	f := s.takeFault(c, false)
	s.pollLater(c, s.begin(t.id, f, func() (Object, error) {
		if t.settle(resource, f); !f.Fails {
			s.remove(t.id)
		}
		return nil, nil
	}))
	return http.StatusAccepted, nil, nil
}

var provisioningState = []string{"properties", "provisioningState"}

// settle leaves a resource as the end of an operation does.
func (t target) settle(resource Object, f Fault) {
	if !f.Fails {
		setAt(resource, provisioningState, "Succeeded")
		return
	}
	setAt(resource, provisioningState, "Failed")
	switch t.typeName {
	case "extensions":
		setAt(resource, []string{"properties", "errorInfo"}, errorDetail(f.failure()))
	case "fluxConfigurations":
		setAt(resource, []string{"properties", "errorMessage"}, f.Message)
	}
}

// storeAzure checks a whole body and stores it, with its operation still to settle.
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
	resource["id"], resource["name"], resource["type"] = t.id, lastSegment(t.id), namespace+"/"+t.typeName
	resource["systemData"] = Object{
		"createdAt": timestamp, "createdBy": client, "createdByType": "Application",
		"lastModifiedAt": timestamp, "lastModifiedBy": client, "lastModifiedByType": "Application",
	}
	if err := t.complete(resource, objectAt(resource, "properties")); err != nil {
		return nil, err
	}
	setAt(resource, provisioningState, "Creating")
	if existing, err := s.find(t.id); err == nil {
		for _, path := range t.fixed {
			keys := strings.Split(path, ".")
			// A test's Put may have left out what the service would have filled in.
			if before := At(existing, keys...); (before != nil || existing["type"] != nil) && !reflect.DeepEqual(before, At(resource, keys...)) {
				return nil, fmt.Errorf("%s cannot change", path)
			}
		}
		setAt(resource, provisioningState, "Updating")
	}
	s.resources[strings.ToLower(t.id)] = resource
	return resource, nil
}
