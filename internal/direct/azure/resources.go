package azure

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
)

// Resources has the options type, force_delete, secret_values and key_vault_values.
func (c *Client) Resources() cloud.Service { return resources{c} }

// Lookups has the option type, and only reads.
func (c *Client) Lookups() cloud.Service { return lookups{resources{c}} }

type resources struct{ *Client }

// kindIn is for a resource that Locate or Parse has accepted.
func kindIn(r cloud.Resource) *kind { return kindOf(fields.Text(r.Options, "type")) }

func (resources) Inputs(r cloud.Resource, answer cloud.Object) cloud.Object {
	return kindIn(r).inputs(answer)
}

func (resources) Expected(r cloud.Resource) cloud.Object { return kindIn(r).inputs(r.Body) }

func (resources) CreateOnly(r cloud.Resource) []cloud.Field { return kindIn(r).createOnly }

func (s resources) Get(ctx context.Context, r cloud.Resource) (cloud.Object, error) {
	answer, err := s.read(ctx, r)
	if state := fields.Text(answer, "properties", "provisioningState"); state == "Failed" || state == "Canceled" {
		reason := fields.Text(answer, "properties", "errorInfo", "message") + fields.Text(answer, "properties", "errorMessage")
		r.Warn("Azure's last operation on the resource did not succeed", strings.TrimSuffix("its provisioningState is "+state+": "+reason, ": "))
	}
	return answer, err
}

func (s resources) read(ctx context.Context, r cloud.Resource) (cloud.Object, error) {
	c, err := s.connect()
	if err != nil {
		return nil, err
	}
	answer, err := c.get(ctx, r.ID, kindIn(r).apiVersion)
	return c.withoutQuotes(ctx, r, withoutSecrets(answer)), err
}

// Create looks first, because a PUT overwrites.
func (s resources) Create(ctx context.Context, r cloud.Resource) (cloud.Object, error) {
	k := kindIn(r)
	if existing, err := s.read(ctx, r); err != nil {
		return nil, err
	} else if existing != nil && !k.isApproval {
		return nil, cloud.ErrExists
	}
	if k.name == extensions && strings.EqualFold(r.Address["clusterResourceName"], "connectedClusters") && r.Body["identity"] == nil {
		r.Body = fields.With(r.Body, "SystemAssigned", "identity", "type")
	}
	mayExist, err := s.put(ctx, r)
	if err == nil {
		answer, err := s.stored(ctx, r)
		if err == nil || k.isApproval {
			return answer, err
		}
		return cloud.Object{}, err
	}
	// To replace an approval would delete the connection, which only its endpoint can make again.
	if !mayExist || k.isApproval {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 30*time.Second)
	defer cancel()
	answer, unsure := s.read(ctx, r)
	if unsure != nil {
		answer = cloud.Object{}
	}
	return answer, err
}

// Update uses PUT too, since PATCH takes only some of the fields, and drops none. A create-only field goes back as Azure spells it.
func (s resources) Update(ctx context.Context, r cloud.Resource, _ cloud.Object) (cloud.Object, error) {
	for _, f := range kindIn(r).createOnly {
		if stored := fields.Get(r.Output, f.Path...); stored != nil && len(cloud.Missing(fields.Get(r.Body, f.Path...), stored)) == 0 {
			r.Body = fields.With(r.Body, stored, f.Path...)
		}
	}
	if _, err := s.put(ctx, r); err != nil {
		return nil, err
	}
	return s.stored(ctx, r)
}

// stored reads what has just been written.
func (s resources) stored(ctx context.Context, r cloud.Resource) (cloud.Object, error) {
	answer, err := s.read(ctx, r)
	if err == nil && answer == nil {
		err = errors.New("the write succeeded, yet Azure has no such resource")
	}
	return answer, err
}

func (s resources) put(ctx context.Context, r cloud.Resource) (mayHaveActed bool, _ error) {
	c, err := s.connect()
	if err != nil {
		return false, err
	}
	k := kindIn(r)
	body, err := c.withSecrets(ctx, r)
	if err != nil {
		return false, err
	}
	if k.name == scopes && body["location"] == nil {
		group, err := cloud.Existing(c.get(ctx, "/subscriptions/"+r.Address[subscription]+"/resourceGroups/"+r.Address[resourceGroup], "2021-04-01"))
		if err != nil {
			return false, fmt.Errorf("reading the resource group's location: %w", err)
		}
		body = fields.With(body, group["location"], "location")
	}
	return c.change(ctx, http.MethodPut, r.ID, version(k.apiVersion), body)
}

func (s resources) Delete(ctx context.Context, r cloud.Resource) error {
	c, err := s.connect()
	if err != nil {
		return err
	}
	k := kindIn(r)
	query := version(k.apiVersion)
	if r.Options["force_delete"] == true && k.canForce {
		query.Set("forceDelete", "true")
	}
	_, err = c.change(ctx, http.MethodDelete, r.ID, query, nil)
	// The cluster may be gone, or the operation's URL with the resource.
	if refused, ok := errors.AsType[*refusal](err); ok && refused.status == http.StatusNotFound {
		if answer, unsure := s.read(ctx, r); answer == nil && unsure == nil {
			return nil
		}
	}
	return err
}

type lookups struct{ resources }

func (s lookups) Create(ctx context.Context, r cloud.Resource) (cloud.Object, error) {
	return cloud.Existing(s.Get(ctx, r))
}

func (s lookups) Update(ctx context.Context, r cloud.Resource, _ cloud.Object) (cloud.Object, error) {
	return s.Create(ctx, r)
}

func (lookups) Delete(context.Context, cloud.Resource) error     { return nil }
func (lookups) Inputs(cloud.Resource, cloud.Object) cloud.Object { return nil }
func (lookups) Expected(cloud.Resource) cloud.Object             { return nil }
func (lookups) CreateOnly(cloud.Resource) []cloud.Field          { return nil }
