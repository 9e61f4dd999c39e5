package standin

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"strings"
)

const (
	clientSecret  = "stand-in"
	vaultAudience = "https://vault.azure.net"
)

var azureToken, vaultToken = unsignedJWT("resource-manager"), unsignedJWT(vaultAudience)

func unsignedJWT(audience string) string {
	encode := base64.RawURLEncoding.EncodeToString
	claims := fmt.Appendf(nil, `{"aud":%q,"oid":%q,"tid":%q,"appid":%q}`, audience, GeneratedID, tenant, client)
	return encode([]byte(`{"alg":"none"}`)) + "." + encode(claims) + "."
}

// serveSignIn answers what a client asks before it has a token.
func (s *Server) serveSignIn(c call) (int, any, error) {
	base := s.azure.URL
	authority := base + "/" + tenant
	switch c.Method + " " + c.id {
	case "GET /metadata/endpoints":
		return http.StatusOK, Object{
			"name": "local", "resourceManager": base, "microsoftGraphResourceId": base,
			"authentication": Object{"loginEndpoint": base, "audiences": []any{base}, "tenant": "common", "identityProvider": "AAD"},
			"suffixes":       Object{"storage": "core.windows.net", "keyVaultDns": "vault.local.invalid"},
		}, nil
	case "GET /" + tenant + "/v2.0/.well-known/openid-configuration":
		return http.StatusOK, Object{
			"issuer": authority + "/v2.0", "authorization_endpoint": authority + "/oauth2/v2.0/authorize", "token_endpoint": authority + "/oauth2/v2.0/token",
		}, nil
	case "POST /" + tenant + "/oauth2/v2.0/token":
		return issueToken(c)
	}
	return 0, nil, errNoRoute
}

// issueToken takes any certificate or federated token, but only the right secret.
func issueToken(c call) (int, any, error) {
	scope := c.FormValue("scope")
	if c.FormValue("grant_type") != "client_credentials" || !strings.Contains(scope, "/.default") {
		return 0, nil, errors.New("a token needs the grant client_credentials and a scope that ends in /.default")
	}
	if c.FormValue("client_id") != client || c.FormValue("client_secret") != clientSecret && c.FormValue("client_assertion") == "" {
		return http.StatusUnauthorized, Object{"error": "invalid_client", "error_description": "the client or its secret is wrong"}, nil
	}
	token := azureToken
	if strings.HasPrefix(scope, vaultAudience+"/") {
		token = vaultToken
	}
	return http.StatusOK, Object{"access_token": token, "token_type": "Bearer", "expires_in": 86400}, nil
}
