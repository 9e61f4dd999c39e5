package standin

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
)

// vaultData, and then a vault's ID, is the path of its secrets. In Azure each vault has a host of its own.
const vaultData = "/vault-data"

var vaultRoute = regexp.MustCompile(`(?i)^` + groupPattern + `/providers/Microsoft\.KeyVault/vaults/[^/]+$`)

func (s *Server) serveVault(c call) (int, any, error) {
	if err := c.needVersion("2023-07-01"); err != nil {
		return 0, nil, err
	}
	for id := range s.secrets {
		if strings.HasPrefix(id, strings.ToLower(c.id)+"/") {
			properties := Object{"tenantId": tenant, "vaultUri": s.azure.URL + vaultData + c.id + "/"}
			return http.StatusOK, Object{"id": c.id, "name": lastSegment(c.id), "location": Location, "properties": properties}, nil
		}
	}
	return 0, nil, notFound(c.id)
}

func (s *Server) serveSecret(c call) (int, any, error) {
	if c.Method != http.MethodGet || !strings.Contains(c.id, "/secrets/") || c.apiVersion() == "" {
		return 0, nil, errNoRoute
	}
	if c.Header.Get("Authorization") != "Bearer "+vaultToken {
		c.reply.Set("WWW-Authenticate", fmt.Sprintf("Bearer authorization=%q, resource=%q", s.azure.URL+"/"+tenant, vaultAudience))
		return 0, nil, failure{status: http.StatusUnauthorized, message: "the request lacks a token for Key Vault"}
	}
	if err := s.interrupt(c); err != nil {
		return 0, nil, err
	}
	value, err := s.secret(strings.TrimPrefix(c.id, vaultData))
	return http.StatusOK, Object{"id": s.azure.URL + c.id, "value": value, "attributes": Object{"enabled": true}}, err
}

// secret takes a vault's ID, "/secrets/", a name, and perhaps a slash and a version.
func (s *Server) secret(id string) (string, error) {
	value, ok := s.secrets[strings.ToLower(strings.TrimSuffix(id, "/"))]
	if !ok {
		return "", failure{http.StatusNotFound, "SecretNotFound", id + " was not found"}
	}
	return value, nil
}
