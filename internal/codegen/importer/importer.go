// Package importer turns Kubernetes objects into Go source that makes them with this library.
package importer

import (
	"errors"
	"fmt"
	"go/token"
	"regexp"

	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/kube/yamlread"
)

// Options say what to write.
type Options struct {
	// Package, if set, names the package of a function that adds the objects to a scope.
	// Otherwise the source is a whole program, with a stack named Stack.
	Package, Stack string
	// Namespace is for the objects that need one and name none.
	Namespace string
	// Adopt adds Terraform import blocks.
	Adopt bool
	// Direct writes for the library's own provider, and with the everyday kinds typed.
	Direct bool
}

// Result is the source, and what its reader should know of how it differs from the input.
type Result struct {
	Source []byte
	Notes  []string
}

var stackName = regexp.MustCompile(`^[A-Za-z0-9][\w-]*$`)

func (o Options) validate() error {
	switch {
	case o.Package != "" && (!token.IsIdentifier(o.Package) || o.Package == "_"):
		return fmt.Errorf("%q cannot name a Go package", o.Package)
	case o.Package == "" && !stackName.MatchString(o.Stack):
		return fmt.Errorf("%q cannot name a stack; use letters, digits, - and _", o.Stack)
	case o.Namespace != "" && !kube.DNSLabel.Valid(o.Namespace):
		return fmt.Errorf("%q cannot name a namespace", o.Namespace)
	}
	return nil
}

// Import takes the documents' values over. It reports every object that cannot be imported, and then gives no source.
func Import(documents []yamlread.Document, options Options) (Result, error) {
	if err := options.validate(); err != nil {
		return Result{}, err
	}
	im := importer{Options: options}
	objects := im.identify(documents)
	im.place(objects)
	for _, o := range objects {
		im.strip(o)
	}
	objects = im.distinct(objects)
	for _, o := range objects {
		im.hideSecrets(o, o.value, nil)
		im.chooseConstruct(o)
		im.checkDeployable(o)
	}
	if len(im.failures) > 0 {
		return Result{}, errors.Join(im.failures...)
	}
	if len(objects) == 0 {
		return Result{Notes: im.notes}, errors.New("the input holds no Kubernetes objects")
	}
	source, err := im.program(im.link(objects))
	return Result{source, im.notes}, err
}

type importer struct {
	Options
	// definitions holds the CRDs among the input, by the kind that each defines.
	definitions map[groupKind]*object
	notes       []string
	failures    []error
}

// notef and failf say something of a field of an object. They are never given a field's value, which may be secret.
func (im *importer) notef(o *object, at kube.Path, format string, args ...any) {
	im.notes = append(im.notes, o.locate(at)+fmt.Sprintf(format, args...))
}

func (im *importer) failf(o *object, at kube.Path, format string, args ...any) {
	im.failures = append(im.failures, errors.New(o.locate(at)+fmt.Sprintf(format, args...)))
}
