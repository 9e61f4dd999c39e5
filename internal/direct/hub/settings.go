package hub

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/mitchellh/go-homedir"
	"golang.org/x/oauth2"
	gkehub "google.golang.org/api/gkehub/v1"
	"google.golang.org/api/impersonate"
	"google.golang.org/api/option"
)

// Settings are the provider's attribute google.
type Settings struct {
	Project                   string `json:"project"`
	Credentials               string `json:"credentials"`
	AccessToken               string `json:"access_token"`
	ImpersonateServiceAccount string `json:"impersonate_service_account"`
	BillingProject            string `json:"billing_project"`
	Endpoint                  string `json:"endpoint"`
}

// withVariables fills what is unset from the google provider's variables.
func (s Settings) withVariables() Settings {
	fill := func(setting *string, variables ...string) {
		for _, name := range variables {
			*setting = cmp.Or(*setting, os.Getenv(name))
		}
	}
	// A token wins over a key, but one from a variable must not win over a key that the program gives.
	if s.Credentials == "" && s.AccessToken == "" {
		fill(&s.Credentials, "GOOGLE_CREDENTIALS", "GOOGLE_CLOUD_KEYFILE_JSON", "GCLOUD_KEYFILE_JSON")
		fill(&s.AccessToken, "GOOGLE_OAUTH_ACCESS_TOKEN")
	}
	fill(&s.Project, "GOOGLE_PROJECT", "GOOGLE_CLOUD_PROJECT", "GCLOUD_PROJECT", "CLOUDSDK_CORE_PROJECT")
	fill(&s.ImpersonateServiceAccount, "GOOGLE_IMPERSONATE_SERVICE_ACCOUNT")
	fill(&s.BillingProject, "GOOGLE_BILLING_PROJECT")
	fill(&s.Endpoint, "GOOGLE_GKE_HUB_CUSTOM_ENDPOINT", "GOOGLE_GKE_HUB2_CUSTOM_ENDPOINT")
	return s
}

// apiVersion matches the end of an endpoint as the google provider takes it. The clients add their own versions.
var apiVersion = regexp.MustCompile(`(/v1(alpha|beta)?\d*)?/*$`)

func (s Settings) options(ctx context.Context) ([]option.ClientOption, error) {
	options, err := s.credentials()
	if err != nil {
		return nil, err
	}
	if s.ImpersonateServiceAccount != "" {
		config := impersonate.CredentialsConfig{TargetPrincipal: s.ImpersonateServiceAccount, Scopes: []string{gkehub.CloudPlatformScope}}
		tokens, err := impersonate.CredentialsTokenSource(ctx, config, options...)
		if err != nil {
			return nil, fmt.Errorf("cannot act as %s: %w", s.ImpersonateServiceAccount, err)
		}
		options = []option.ClientOption{option.WithTokenSource(tokens)}
	}
	if s.BillingProject != "" {
		options = append(options, option.WithQuotaProject(s.BillingProject))
	}
	if s.Endpoint != "" {
		options = append(options, option.WithEndpoint(apiVersion.ReplaceAllString(s.Endpoint, "")+"/"))
	}
	return append(options, option.WithUserAgent("fleetcdk"), option.WithTelemetryDisabled()), nil
}

// credentials gives no option where Google's default credentials are to sign in.
// Its errors leave out their causes, which would quote the setting.
func (s Settings) credentials() ([]option.ClientOption, error) {
	switch {
	case s.AccessToken != "":
		return []option.ClientOption{option.WithTokenSource(oauth2.StaticTokenSource(&oauth2.Token{AccessToken: strings.TrimSpace(s.AccessToken)}))}, nil
	case s.Credentials == "":
		return nil, nil
	}
	key := []byte(s.Credentials)
	if !strings.HasPrefix(strings.TrimSpace(s.Credentials), "{") {
		path, err := homedir.Expand(s.Credentials)
		if err == nil {
			key, err = os.ReadFile(path)
		}
		if err != nil {
			return nil, errors.New("the Google credentials are neither JSON nor the path of a file that can be read")
		}
	}
	var header struct{ Type option.CredentialsType }
	if json.Unmarshal(key, &header) != nil || header.Type == "" {
		return nil, errors.New(`the Google credentials are not a JSON object with a "type"`)
	}
	return []option.ClientOption{option.WithAuthCredentialsJSON(header.Type, key)}, nil
}
