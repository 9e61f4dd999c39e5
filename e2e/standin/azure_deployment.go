package standin

import (
	"fmt"
	"net/http"
	"strings"
)

// Location is where every resource group is.
const Location = "westeurope"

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
}

func (s *Server) serveDeployment(c call, d deployment, action string) (int, any, error) {
	if version := c.URL.Query().Get("api-version"); version != "2020-06-01" {
		return 0, nil, fmt.Errorf("deployments have no API version %q here", version)
	}
	key := strings.ToLower(d.id)
	existing, missing := s.find(d.id)
	switch c.Method + action {
	case "GET":
		return http.StatusOK, existing, missing
	case "POST/exportTemplate":
		return http.StatusOK, Object{"template": s.templates[key]}, missing
	case "POST/validate", "PUT":
		record, err := s.deploy(d, c.body, action == "")
		if err == nil && action == "" {
			s.record(c)
		}
		return http.StatusOK, record, err
	case "DELETE":
		delete(s.resources, key)
		delete(s.templates, key)
		s.record(c)
		return http.StatusNoContent, nil, nil
	}
	return 0, nil, errNoRoute
}

// deploy validates a deployment and, if commit is set, carries it out. It returns the deployment's record.
func (s *Server) deploy(d deployment, request Object, commit bool) (Object, error) {
	body, err := deploymentBody.accept(request)
	if err != nil {
		return nil, err
	}
	properties := objectAt(body, "properties")
	template := objectAt(properties, "template")
	delete(properties, "template")
	if d.parameters, err = s.bind(objectAt(template, "parameters"), objectAt(properties, "parameters")); err != nil {
		return nil, err
	}

	deployed, types := []any{}, []any{}
	for _, declared := range template["resources"].([]any) {
		t, resource, err := d.expand(declared)
		if err == nil && commit {
			_, err = s.putAzure(t, nil, resource)
		}
		if err != nil {
			return nil, err
		}
		deployed = append(deployed, Object{"id": t.id})
		types = append(types, Object{"resourceType": t.typeName})
	}
	properties["outputResources"], properties["providers"] = deployed, []any{}
	if len(types) > 0 {
		properties["providers"] = []any{Object{"namespace": namespace, "resourceTypes": types}}
	}
	properties["provisioningState"] = "Succeeded"
	body["id"], body["name"], body["type"] = d.id, d.name, "Microsoft.Resources/deployments"
	if !commit {
		return body, nil
	}

	d.find = s.find
	outputs := Object{}
	for name, output := range objectAt(template, "outputs") {
		value, err := d.evaluate(At(output, "value"))
		if err == nil {
			err = checkType("output "+name, objectAt(output), value)
		}
		if err != nil {
			return nil, err
		}
		outputs[name] = Object{"type": At(output, "type"), "value": value}
	}
	properties["outputs"] = outputs
	s.resources[strings.ToLower(d.id)], s.templates[strings.ToLower(d.id)] = body, template
	return body, nil
}

// bind gives each parameter's value, which is never read as an expression. It leaves given as the record shows it.
func (s *Server) bind(declared, given Object) (Object, error) {
	for name := range given {
		if declared[name] == nil {
			return nil, fmt.Errorf("the template has no parameter %q", name)
		}
	}
	values := Object{}
	for name, declaration := range declared {
		argument := objectAt(given, name)
		values[name] = argument["value"]
		if reference := argument["reference"]; reference != nil {
			id := textAt(reference, "keyVault", "id") + "/secrets/" + textAt(reference, "secretName")
			secret, ok := s.secrets[strings.ToLower(id)]
			if !ok {
				return nil, notFound(id)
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
func (d deployment) expand(declared any) (target, Object, error) {
	evaluated, err := d.evaluate(declared)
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
