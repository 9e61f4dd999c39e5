package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/fleetcdk/fleetcdk/internal/direct"
)

// Ref names an object.
type Ref struct{ APIVersion, Kind, Namespace, Name string }

// RefOf reads an object's name. A part that is no string is empty.
func RefOf(object map[string]any) (ref Ref) {
	metadata, _ := object["metadata"].(map[string]any)
	ref.APIVersion, _ = object["apiVersion"].(string)
	ref.Kind, _ = object["kind"].(string)
	ref.Namespace, _ = metadata["namespace"].(string)
	ref.Name, _ = metadata["name"].(string)
	return ref
}

// Bare gives an object that has nothing but its name.
func (r Ref) Bare() map[string]any {
	metadata := map[string]any{"name": r.Name}
	if r.Namespace != "" {
		metadata["namespace"] = r.Namespace
	}
	return map[string]any{"apiVersion": r.APIVersion, "kind": r.Kind, "metadata": metadata}
}

func (r Ref) kind() schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(r.APIVersion, r.Kind)
}

// Group is empty for the core group.
func (r Ref) Group() string { return r.kind().Group }

// GroupKind is Kind.group, or the kind alone in the core group.
func (r Ref) GroupKind() string { return r.kind().GroupKind().String() }

func (r Ref) String() string {
	if r.Namespace == "" {
		return r.Kind + " " + strconv.Quote(r.Name)
	}
	return r.Kind + " " + strconv.Quote(r.Namespace+"/"+r.Name)
}

// request sends one about the object or, if ref has no name, its kind.
func (c *Client) request(ctx context.Context, verb string, ref Ref, with func(*rest.Request)) (object map[string]any, err error) {
	resource, err := c.resourceOf(ctx, ref.kind())
	switch {
	case err != nil:
		return nil, err
	case resource.Namespaced && ref.Namespace == "":
		return nil, apierrors.NewBadRequest("a " + ref.Kind + " lives in a namespace; set metadata.namespace")
	case len(rest.IsValidPathSegmentName(ref.Name))+len(rest.IsValidPathSegmentName(ref.Namespace)) > 0:
		return nil, apierrors.NewBadRequest(`a name or a namespace cannot be "." or "..", nor hold "/" or "%"`)
	}
	err = c.send(ctx, &object, func(client *rest.RESTClient) *rest.Request {
		r := client.Verb(verb).AbsPath(pathOf(ref.kind().GroupVersion())).NamespaceIfScoped(ref.Namespace, resource.Namespaced && ref.Namespace != AllNamespaces).Resource(resource.Name)
		if ref.Name != "" {
			r.Name(ref.Name)
		}
		with(r)
		return r
	})
	return object, err
}

// Get gives nil for an object that does not exist. Where the server no longer has ref's version, it answers in another.
func (c *Client) Get(ctx context.Context, ref Ref) (map[string]any, error) {
	object, err := c.request(ctx, http.MethodGet, ref, func(*rest.Request) {})
	if errors.Is(err, ErrNoKind) {
		if ref, err = c.otherVersion(ctx, ref); err == nil {
			object, err = c.request(ctx, http.MethodGet, ref, func(*rest.Request) {})
		}
	}
	if apierrors.IsNotFound(err) || errors.Is(err, ErrNoKind) {
		return nil, nil
	}
	return object, err
}

// AllNamespaces is a Ref's namespace for List. No real one has such a name.
const AllNamespaces = "(all)"

// List gives the objects of ref's kind and namespace that match the selectors.
func (c *Client) List(ctx context.Context, ref Ref, labelSelector, fieldSelector string) (objects []map[string]any, err error) {
	for next := ""; ; {
		page, err := c.request(ctx, http.MethodGet, ref, func(r *rest.Request) {
			r.Param("labelSelector", labelSelector).Param("fieldSelector", fieldSelector).Param("limit", "500").Param("continue", next)
		})
		if err != nil {
			return nil, err
		}
		items, _ := page["items"].([]any)
		for _, item := range items {
			if object, ok := item.(map[string]any); ok {
				object["apiVersion"], object["kind"] = ref.APIVersion, ref.Kind // A list of a built-in kind leaves them out.
				objects = append(objects, object)
			}
		}
		metadata, _ := page["metadata"].(map[string]any)
		if next, _ = metadata["continue"].(string); next == "" {
			return objects, nil
		}
	}
}

// Write says who makes a change, and how.
type Write struct {
	Manager       string
	Force, DryRun bool
}

func (c *Client) write(ctx context.Context, verb string, ref Ref, contentType types.PatchType, body any, w Write) (map[string]any, error) {
	data, err := json.Marshal(body)
	if err != nil {
		return nil, err
	}
	return c.request(ctx, verb, ref, func(r *rest.Request) {
		r.SetHeader("Content-Type", string(contentType)).Body(data)
		if w.Manager != "" {
			r.Param("fieldManager", w.Manager)
		}
		if w.Force {
			r.Param("force", "true")
		}
		if w.DryRun {
			r.Param("dryRun", metav1.DryRunAll)
		}
	})
}

// Apply does a server-side apply.
func (c *Client) Apply(ctx context.Context, object map[string]any, w Write) (map[string]any, error) {
	return c.write(ctx, http.MethodPatch, RefOf(object), types.ApplyYAMLPatchType, object, w)
}

// Merge sends a JSON merge patch.
func (c *Client) Merge(ctx context.Context, ref Ref, patch map[string]any, manager string) (map[string]any, error) {
	return c.write(ctx, http.MethodPatch, ref, types.MergePatchType, patch, Write{Manager: manager})
}

// Overwrite sets the top-level fields that an object has, other than its metadata and status, to exactly their values there.
// If it has a resourceVersion, that must be the live one's.
func (c *Client) Overwrite(ctx context.Context, object map[string]any, w Write) (map[string]any, error) {
	steps := []map[string]any{}
	for name, value := range object {
		path := direct.Pointer(name)
		if metadata, _ := value.(map[string]any); name == "metadata" {
			path, value = path+"/resourceVersion", metadata["resourceVersion"]
		}
		if value != nil && name != "status" {
			steps = append(steps, map[string]any{"op": "add", "path": path, "value": value})
		}
	}
	return c.write(ctx, http.MethodPatch, RefOf(object), types.JSONPatchType, steps, w)
}

// TryAsNew gives the error that creating the object would get if it did not exist. The server looks at the name last.
func (c *Client) TryAsNew(ctx context.Context, object map[string]any) error {
	ref := RefOf(object)
	ref.Name = ""
	if _, err := c.write(ctx, http.MethodPost, ref, "application/json", object, Write{DryRun: true}); !apierrors.IsAlreadyExists(err) {
		return err
	}
	return nil
}

// Delete starts the deletion of an object and of what it owns. One that is gone, or has another uid, is left alone.
func (c *Client) Delete(ctx context.Context, ref Ref, uid string) error {
	options := metav1.DeleteOptions{Preconditions: metav1.NewUIDPreconditions(uid), PropagationPolicy: new(metav1.DeletePropagationBackground)}
	if _, err := c.write(ctx, http.MethodDelete, ref, "application/json", options, Write{}); !apierrors.IsNotFound(err) && !apierrors.IsConflict(err) {
		return err
	}
	return nil
}
