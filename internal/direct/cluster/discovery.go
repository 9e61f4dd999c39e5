package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"golang.org/x/sync/singleflight"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
)

// ErrNoKind is wrapped by the error for a kind that the server does not have in the version asked for.
var ErrNoKind = errors.New("the server has no such kind")

// discovery reads one group's version at a time, and reads it again for a kind that it lacks: a CRD may have come since.
// client-go's own would read every group, and compile every built-in type into the provider.
type discovery struct {
	// known holds a metav1.APIResource for each schema.GroupVersionKind.
	known   sync.Map
	reading singleflight.Group
}

// ForgetKinds has kinds looked up anew, after a CRD has changed.
func (c *Client) ForgetKinds() { c.kinds.known.Clear() }

func pathOf(version schema.GroupVersion) string {
	if version.Group == "" {
		return "/api/" + version.Version
	}
	return "/apis/" + version.String()
}

func (c *Client) resourceOf(ctx context.Context, kind schema.GroupVersionKind) (metav1.APIResource, error) {
	if kind.Version == "" || len(rest.IsValidPathSegmentName(kind.Group))+len(rest.IsValidPathSegmentName(kind.Version)) > 0 {
		return metav1.APIResource{}, apierrors.NewBadRequest("the apiVersion must be a version, or a group and a version, such as apps/v1")
	}
	// A read that another request began may be older than the kind, so only a second miss counts.
	for tries := 0; ; tries++ {
		if resource, ok := c.kinds.known.Load(kind); ok {
			return resource.(metav1.APIResource), nil
		}
		if tries == 2 {
			return metav1.APIResource{}, fmt.Errorf("%w as %s in %s", ErrNoKind, kind.Kind, kind.GroupVersion())
		}
		// The read serves other requests too, so it does not end with this one.
		read := c.kinds.reading.DoChan(kind.GroupVersion().String(), func() (any, error) {
			return nil, c.discover(context.WithoutCancel(ctx), kind.GroupVersion())
		})
		select {
		case <-ctx.Done():
			return metav1.APIResource{}, ctx.Err()
		case result := <-read:
			if result.Err != nil {
				return metav1.APIResource{}, result.Err
			}
		}
	}
}

func (c *Client) discover(ctx context.Context, version schema.GroupVersion) error {
	var list metav1.APIResourceList
	err := c.send(ctx, &list, func(r *rest.RESTClient) *rest.Request { return r.Get().AbsPath(pathOf(version)) })
	if apierrors.IsNotFound(err) {
		// Any web server has a 404 for that path. Taken at its word, every object would count as deleted.
		var core metav1.APIVersions
		if err = c.send(ctx, &core, func(r *rest.RESTClient) *rest.Request { return r.Get().AbsPath("/api") }); apierrors.IsNotFound(err) || err == nil && len(core.Versions) == 0 {
			return errors.New("the provider's host does not answer as a Kubernetes API server does")
		}
	}
	for _, resource := range list.APIResources {
		if !strings.Contains(resource.Name, "/") {
			c.kinds.known.Store(version.WithKind(resource.Kind), resource)
		}
	}
	return err
}

// otherVersion gives the same object in a version that the server has, or ErrNoKind.
func (c *Client) otherVersion(ctx context.Context, ref Ref) (Ref, error) {
	var group metav1.APIGroup
	err := c.send(ctx, &group, func(r *rest.RESTClient) *rest.Request { return r.Get().AbsPath("/apis", ref.Group()) })
	if err != nil && !apierrors.IsNotFound(err) {
		return ref, err
	}
	for _, version := range group.Versions {
		ref.APIVersion = version.GroupVersion
		if _, err := c.resourceOf(ctx, ref.kind()); !errors.Is(err, ErrNoKind) {
			return ref, err
		}
	}
	return ref, ErrNoKind
}
