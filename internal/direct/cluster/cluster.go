// Package cluster is the provider's client of one API server. Objects are plain JSON values.
package cluster

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
)

// ErrUnknown is the answer to every request while the settings depend on something that is not applied yet.
var ErrUnknown = errors.New("the provider's settings are not known until apply")

// Client connects when it is first used, so a plan that needs no cluster needs no valid settings.
type Client struct {
	// Patience is how long a request is tried again.
	Patience time.Duration

	connect func() (*rest.RESTClient, error)
	kinds   discovery
	// reached is set once the server has answered. downSince is when it stopped, in Unix nanoseconds, or 0.
	reached   atomic.Bool
	downSince atomic.Int64
	// unreachable is why a probe got no answer.
	unreachable atomic.Pointer[error]
}

// New takes nil for settings that are not known yet.
func New(settings *Settings, patience time.Duration) *Client {
	return &Client{Patience: patience, connect: sync.OnceValues(func() (*rest.RESTClient, error) {
		if settings == nil {
			return nil, ErrUnknown
		}
		config, err := settings.restConfig()
		if err != nil {
			return nil, err
		}
		config = dynamic.ConfigFor(config)
		// Terraform bounds the requests in flight, and the server's flow control their rate.
		config.QPS, config.Timeout, config.WarningHandler, config.UserAgent = -1, requestTimeout, rest.NoWarnings{}, "fleetcdk"
		return rest.UnversionedRESTClientFor(config)
	})}
}

type warningsKey struct{}

// WithWarnings has tell called with each warning that the server sends for a request under the context.
func WithWarnings(ctx context.Context, tell func(text string)) context.Context {
	return context.WithValue(ctx, warningsKey{}, tell)
}

// send makes a request, as often as it takes, and decodes the answer.
func (c *Client) send(ctx context.Context, into any, build func(*rest.RESTClient) *rest.Request) error {
	client, err := c.connect()
	if err != nil {
		return err
	}
	var result rest.Result
	if err := c.retry(ctx, func() error {
		result = build(client).MaxRetries(0).Do(ctx)
		return result.Error()
	}); err != nil {
		return err
	}
	if tell, ok := ctx.Value(warningsKey{}).(func(string)); ok {
		for _, warning := range result.Warnings() {
			tell(warning.Text)
		}
	}
	body, _ := result.Raw() // Its error has been seen.
	return json.Unmarshal(body, into)
}
