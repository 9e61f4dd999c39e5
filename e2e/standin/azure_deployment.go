package standin

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"strings"
)

// Location is where every resource group is.
const Location = "westeurope"

var deploymentRoute = regexp.MustCompile(`(?i)^((` + groupPattern + `)/providers/Microsoft\.Resources/deployments/([-\w.()]{1,64}))(/validate|/exportTemplate)?$`)

// deploymentBody is the part of Microsoft.Resources/deployments 2020-06-01 that an inline template needs.
// Complete mode is refused: it would delete the rest of the resource group.
var deploymentBody = object(fields{
	"tags": mapOf(text),
	"properties": object(fields{
		"mode":         oneOf("Incremental").required(),
		"debugSetting": object(texts("detailLevel")),
		"parameters": mapOf(object(fields{
			"value": anything,
			"reference": object(fields{
				"keyVault":      object(fields{"id": text.required()}).required(),
				"secretName":    text.required(),
				"secretVersion": text,
			}),
		})),
		"template": object(fields{
			"$schema":        oneOf("https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#").required(),
			"contentVersion": text.required(),
			"parameters":     mapOf(object(fields{"type": text.required()})),
			"resources":      listOf(anyObject).required(),
			"outputs":        mapOf(object(fields{"type": text.required(), "value": anything.required()})),
		}).required(),
	}).required(),
})

// armTypes holds the types of parameters and outputs, spelt as Azure echoes them.
var armTypes = map[string]shape{
	"String": text, "SecureString": text, "Int": integer, "Bool": boolean,
	"Object": anyObject, "SecureObject": anyObject, "Array": listOf(anything),
}

// checkType also respells the declaration's type, as Azure does.
func checkType(path string, declaration Object, value any) error {
	for name, check := range armTypes {
		if strings.EqualFold(name, textAt(declaration, "type")) {
			declaration["type"] = name
			_, err := check.required()(path, value)
			return err
		}
	}
	return fmt.Errorf("%s has an unknown type", path)
}

// deployment is one run of a template.
type deployment struct {
	id, group, name string
	parameters      Object
	// find is set once the resources are deployed, and reference() may be called.
	find func(id string) (Object, error)

	record, template Object
	resources        []declared
}

// declared is the PUT that Resource Manager makes of a template's resource.
type declared struct {
	target
	request Object
}

// deploymentFailure is the failure of a resource in a template.
type deploymentFailure struct{ error }

func (f deploymentFailure) Unwrap() error { return f.error }

func (s *Server) serveDeployment(c call, d deployment, action string) (int, any, error) {
	if err := c.needVersion("2020-06-01"); err != nil {
		return 0, nil, err
	}
	existing, missing := s.find(d.id)
	switch c.Method + action {
	case "GET":
		return http.StatusOK, existing, missing
	case "POST/exportTemplate":
		return http.StatusOK, Object{"template": s.templates[strings.ToLower(d.id)]}, missing
	case "POST/validate":
		err := s.validate(&d, c.body)
		return http.StatusOK, d.record, err
	case "PUT":
		return s.putDeployment(c, d)
	case "DELETE":
		s.remove(d.id)
		s.record(c)
		return http.StatusNoContent, nil, nil
	}
	return 0, nil, errNoRoute
}

// validate checks a request, and fills in the deployment from it.
func (s *Server) validate(d *deployment, request Object) (err error) {
	if d.record, err = deploymentBody.accept(request); err != nil {
		return err
	}
	properties := objectAt(d.record, "properties")
	d.template = objectAt(properties, "template")
	delete(properties, "template")
	if d.parameters, err = s.bind(objectAt(d.template, "parameters"), objectAt(properties, "parameters")); err != nil {
		return err
	}
	var types []any
	for _, resource := range listAt(d.template, "resources") {
		t, body, err := d.expand(resource)
		if err != nil {
			return err
		}
		d.resources = append(d.resources, declared{t, body})
		types = append(types, Object{"resourceType": t.typeName})
	}
	properties["providers"] = []any{}
	if len(types) > 0 {
		properties["providers"] = []any{Object{"namespace": namespace, "resourceTypes": types}}
	}
	properties["provisioningState"] = "Succeeded"
	d.record["id"], d.record["name"], d.record["type"] = d.id, d.name, "Microsoft.Resources/deployments"
	return nil
}

// putDeployment keeps the record of a deployment that fails too, with neither outputs nor outputResources.
func (s *Server) putDeployment(c call, d deployment) (int, any, error) {
	if err := s.validate(&d, c.body); err != nil {
		return 0, nil, err
	}
	f := s.takeFault(c, false)
	var results Object
	var err error = f.failure()
	if !f.Fails {
		if results, err = s.deploy(d); err != nil && !errors.As(err, new(failure)) {
			return 0, nil, err
		}
	}
	s.record(c)
	s.resources[strings.ToLower(d.id)], s.templates[strings.ToLower(d.id)] = d.record, d.template
	setAt(d.record, provisioningState, "Running")
	running := clone(d.record)
	o := s.begin(d.id, f, func() (Object, error) {
		if err != nil {
			results = Object{"provisioningState": "Failed", "error": errorDetail(err)}
		}
		maps.Copy(objectAt(d.record, "properties"), results)
		return nil, err
	})
	if o.done && err == nil {
		return http.StatusOK, d.record, nil
	}
	s.pollLater(c, o)
	return http.StatusCreated, running, nil
}

// deploy writes the resources, and gives the properties that success adds to the record.
func (s *Server) deploy(d deployment) (Object, error) {
	deployed := []any{}
	for _, r := range d.resources {
		if err := s.deployResource(r); err != nil {
			return nil, deploymentFailure{err}
		}
		deployed = append(deployed, Object{"id": r.id})
	}
	d.find = s.find
	outputs := Object{}
	for name, output := range objectAt(d.template, "outputs") {
		value, err := d.evaluate(At(output, "value"))
		if err == nil {
			err = checkType("output "+name, objectAt(output), value)
		}
		if err != nil {
			return nil, deploymentFailure{err}
		}
		outputs[name] = Object{"type": At(output, "type"), "value": value}
	}
	return Object{"provisioningState": "Succeeded", "outputResources": deployed, "outputs": outputs}, nil
}

func (s *Server) deployResource(r declared) error {
	put := call{Request: &http.Request{Method: http.MethodPut}, id: r.id, reply: http.Header{}}
	if err := s.interrupt(put); err != nil {
		return err
	}
	resource, err := s.storeAzure(r.target, r.request)
	if err != nil {
		return err
	}
	s.requests = append(s.requests, Request{Method: put.Method, ID: r.id, Body: clone(r.request)})
	f := s.takeFault(put, false)
	if r.settle(resource, f); f.Fails {
		return f.failure()
	}
	return nil
}

// bind gives each parameter's value, which is never read as an expression. It leaves given as the record shows it.
func (s *Server) bind(declarations, given Object) (Object, error) {
	for name := range given {
		if declarations[name] == nil {
			return nil, fmt.Errorf("the template has no parameter %q", name)
		}
	}
	values := Object{}
	for name, declaration := range declarations {
		argument := objectAt(given, name)
		values[name] = argument["value"]
		if reference := argument["reference"]; reference != nil {
			secret, err := s.secret(textAt(reference, "keyVault", "id") + "/secrets/" + textAt(reference, "secretName") + "/" + textAt(reference, "secretVersion"))
			if err != nil {
				return nil, err
			}
			values[name] = secret
		}
		if err := checkType("parameter "+name, objectAt(declaration), values[name]); err != nil {
			return nil, err
		}
		argument["type"] = At(declaration, "type")
		if strings.HasPrefix(textAt(argument, "type"), "Secure") {
			delete(argument, "value")
		}
	}
	return values, nil
}

// expand turns a template's resource into the PUT that Resource Manager would make.
func (d deployment) expand(resource any) (target, Object, error) {
	evaluated, err := d.evaluate(resource)
	if err != nil {
		return target{}, nil, err
	}
	body := objectAt(evaluated)
	base := d.group
	if scope := textAt(body, "scope"); scope != "" {
		base += "/providers/" + scope
	}
	id, err := resourceID(base, textAt(body, "type"), strings.Split(textAt(body, "name"), "/"))
	if err != nil {
		return target{}, nil, err
	}
	t, err := locate(id, textAt(body, "apiVersion"))
	if err != nil {
		return t, nil, fmt.Errorf("%s: %w", id, err)
	}
	for _, name := range []string{"type", "apiVersion", "name", "scope"} {
		delete(body, name)
	}
	_, err = t.body.accept(body)
	return t, body, err
}

// resourceID interleaves the segments of a type with their names.
func resourceID(base, resourceType string, names []string) (string, error) {
	segments := strings.Split(resourceType, "/")
	if len(names) != len(segments)-1 {
		return "", fmt.Errorf("type %q does not take %d names", resourceType, len(names))
	}
	id := base + "/providers/" + segments[0]
	for i, name := range names {
		id += "/" + segments[i+1] + "/" + name
	}
	return id, nil
}
