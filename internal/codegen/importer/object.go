package importer

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/kube/yamlread"
)

// tree is a JSON object. Besides JSON values, it comes to hold a *variable or an *object where the source refers to one.
type tree = map[string]any

type groupKind struct{ group, kind string }

type identity struct {
	groupKind
	namespace, name string
}

// object is one Kubernetes object on its way to Go.
type object struct {
	identity
	apiVersion string
	value      tree
	document   yamlread.Document

	// typed is the object's construct, or nil for a Manifest. Then untyped may say why.
	typed   *construct
	untyped string

	variables []*variable
	// home is the object's Namespace, and target the role or level that it names, if those are imported too.
	home, target *object
	// goName is the Go variable of an object that others refer to.
	goName     string
	referenced bool
}

func (o *object) metadata() tree { return member(o.value, "metadata") }

func (id identity) String() string {
	text := strings.Join(slices.DeleteFunc([]string{id.kind, id.namespace, id.name}, func(part string) bool { return part == "" }), "/")
	if quoted := strconv.Quote(text); quoted[1:len(quoted)-1] != text {
		return quoted
	}
	return text
}

// locate starts a message about a field, or with no path about the whole object.
func (o *object) locate(at kube.Path) string {

	place := fmt.Sprintf("%s:%d: ", o.document.File, o.document.LineOf(at.Keys()...))
	for _, part := range []string{o.String(), at.String()} {
		if part != "" {
			place += part + ": "
		}
	}
	return place
}

// member gives the object at the end of the keys, or nil.
func member(t tree, keys ...string) tree {
	for _, key := range keys {
		t, _ = t[key].(tree)
	}
	return t
}

func stringAt(t tree, key string) string {
	text, _ := t[key].(string)
	return text
}

func isStringOrNull(value any) bool {
	_, ok := value.(string)
	return ok || value == nil
}

// identify gives the documents that are Kubernetes objects.
func (im *importer) identify(documents []yamlread.Document) (objects []*object) {
	for _, d := range documents {
		o := &object{value: d.Value, document: d, apiVersion: stringAt(d.Value, "apiVersion")}
		o.kind, o.name, o.namespace = stringAt(o.value, "kind"), stringAt(o.metadata(), "name"), stringAt(o.metadata(), "namespace")
		if group, _, ok := strings.Cut(o.apiVersion, "/"); ok {
			o.group = group
		}
		switch {
		case o.group == "kustomize.config.k8s.io":
			im.notef(o, nil, "left out, and not applied to the other files; to import its result, run `kubectl kustomize FOLDER | fleetcdk import -`")
		case o.apiVersion == "" || o.kind == "":
			im.failf(o, nil, "not a Kubernetes object: it needs both apiVersion and kind")
		case !isStringOrNull(o.metadata()["name"]):
			im.failf(o, kube.Path{"metadata", "name"}, "not a string; put it in quotes")
		case o.name == "" && stringAt(o.metadata(), "generateName") == "":
			im.failf(o, kube.Path{"metadata", "name"}, "every object needs a name")
		case !isStringOrNull(o.metadata()["namespace"]):
			im.failf(o, kube.Path{"metadata", "namespace"}, "not a string; put it in quotes")
		default:
			objects = append(objects, o)
		}
	}
	return objects
}

// distinct drops the second copy of an object, and reports one that differs from the first.
func (im *importer) distinct(objects []*object) []*object {
	seen := map[identity]*object{}
	return slices.DeleteFunc(objects, func(o *object) bool {
		first := seen[o.identity]
		if first == nil || o.name == "" {
			seen[o.identity] = o
			return false
		}
		if !reflect.DeepEqual(first.value, o.value) {
			im.failf(o, nil, "is defined otherwise at %s:%d; import only one of the two", first.document.File, first.document.Line)
		}
		return true
	})
}
