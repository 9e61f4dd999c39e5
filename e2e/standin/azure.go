package standin

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

const (
	subscriptionPattern = `/subscriptions/[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`
	groupPattern        = subscriptionPattern + `/resourceGroups/[-\w.()]{1,90}`
)

var (
	groupRoute     = regexp.MustCompile(`(?i)^` + groupPattern + `$`)
	namespaceRoute = regexp.MustCompile(`(?i)^` + subscriptionPattern + `/providers/` + namespace + `$`)
	operationRoute = regexp.MustCompile(operations + `operation-\d+$`)
)

func azureError(f failure) Object {
	return Object{"error": Object{"code": cmp.Or(f.code, strings.ReplaceAll(http.StatusText(f.status), " ", ""), "ResourceOperationFailure"), "message": f.message}}
}

// azureID mends the path of azurerm's older client, which doubles the first slash and spells one segment in lower case.
func azureID(r *http.Request) string {
	return "/" + strings.Replace(strings.Trim(r.URL.Path, "/"), "/resourcegroups/", "/resourceGroups/", 1)
}

func (s *Server) serveAzure(c call) (int, any, error) {
	switch {
	case strings.HasPrefix(c.id, vaultData):
		return s.serveSecret(c)
	case !strings.HasPrefix(c.id, "/subscriptions/"):
		return s.serveSignIn(c)
	case c.Header.Get("Authorization") != "Bearer "+azureToken:
		return 0, nil, errNoToken
	}
	if err := s.interrupt(c); err != nil {
		return 0, nil, err
	}
	if match := deploymentRoute.FindStringSubmatch(c.id); match != nil {
		return s.serveDeployment(c, deployment{id: match[1], group: match[2], name: match[3]}, match[4])
	}
	switch get := c.Method == http.MethodGet; {
	case get && operationRoute.MatchString(c.id):
		return s.serveAzureOperation(c)
	case get && namespaceRoute.MatchString(c.id):
		return http.StatusOK, describeNamespace(), nil
	case get && groupRoute.MatchString(c.id):
		return http.StatusOK, Object{"id": c.id, "name": lastSegment(c.id), "location": Location}, c.needVersion("2021-04-01")
	case get && vaultRoute.MatchString(c.id):
		return s.serveVault(c)
	}
	return s.serveAzureResource(c)
}

func (c call) apiVersion() string { return c.URL.Query().Get("api-version") }

func (c call) needVersion(version string) error {
	if c.apiVersion() != version {
		return fmt.Errorf("the stand-in has no API version %q of this", c.apiVersion())
	}
	return nil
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

// pollLater tells the client where to ask how an operation has ended.
func (s *Server) pollLater(c call, o *operation) {
	c.reply.Set("Azure-AsyncOperation", s.azure.URL+(&url.URL{Path: o.id}).EscapedPath()+"?api-version="+c.apiVersion())
	hurry(c.reply)
}

func (s *Server) serveAzureOperation(c call) (int, any, error) {
	o, err := s.poll(c.id)
	if err != nil {
		return 0, nil, err
	}
	hurry(c.reply)
	answer := Object{"id": o.id, "name": lastSegment(o.id), "status": "InProgress"}
	if o.err != nil {
		answer["status"], answer["error"] = "Failed", errorDetail(o.err)
	} else if o.done {
		answer["status"] = "Succeeded"
	}
	return http.StatusOK, answer, nil
}

// errorDetail describes an error as an operation or a record holds it.
func errorDetail(err error) Object {
	detail := objectAt(azureError(asFailure(err)), "error")
	if errors.As(err, new(deploymentFailure)) {
		return Object{"code": "DeploymentFailed", "message": "A resource of the deployment failed.", "details": []any{detail}}
	}
	return detail
}
