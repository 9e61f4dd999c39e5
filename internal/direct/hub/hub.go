// Package hub is the provider's client of GKE Hub.
package hub

import "github.com/fleetcdk/fleetcdk/internal/direct/cloud"

// Settings are the provider's attribute google.
type Settings struct {
	Project                   string `json:"project"`
	Credentials               string `json:"credentials"`
	AccessToken               string `json:"access_token"`
	ImpersonateServiceAccount string `json:"impersonate_service_account"`
	BillingProject            string `json:"billing_project"`
	Endpoint                  string `json:"endpoint"`
}

// Client signs in when it is first used.
type Client struct{ settings *Settings }

// New takes nil for settings that are not known yet.
func New(settings *Settings) *Client { return &Client{settings} }

// Memberships has the option force_delete.
func (c *Client) Memberships() cloud.Service { return nil }

// Policies gives the memberships' IAM policies.
func (c *Client) Policies() cloud.Service { return nil }

// Features gives a membership's settings in a feature. It has the option deletion_policy.
func (c *Client) Features() cloud.Service { return nil }
