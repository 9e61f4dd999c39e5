package standin

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"regexp"
	"strings"
)

var (
	hubRoute = regexp.MustCompile(`^/v1/(projects/[^/]+/locations/[^/]+/(membership|feature)s)(?:/([^/:]+)(:[gs]etIamPolicy)?)?$`)
	hubID    = regexp.MustCompile(`^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$`)
	hubTypes = map[string]shape{"membership": membership, "feature": feature}
)

func googleError(f failure) Object {
	return Object{"error": Object{"code": f.status, "message": f.message}}
}

// googleID gives the name that a request is about. For a create, that is the new resource's.
func googleID(r *http.Request) string {
	_, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	if id := r.URL.Query().Get("membershipId") + r.URL.Query().Get("featureId"); id != "" {
		name += "/" + id
	}
	return name
}

func (s *Server) serveGoogle(c call) (int, any, error) {
	// The provider asks who it is running as, of the metadata server and of a public endpoint. It goes on without an answer.
	if c.Method == http.MethodConnect || c.URL.IsAbs() || c.URL.Path == "/" || strings.HasPrefix(c.URL.Path, "/computeMetadata/") {
		return 0, nil, failure{status: http.StatusForbidden, message: "the stand-in is neither a proxy nor a metadata server"}
	}
	match := hubRoute.FindStringSubmatch(c.URL.Path)
	if match == nil {
		return 0, nil, errNoRoute
	}
	if c.Header.Get("Authorization") != "Bearer "+googleToken {
		return 0, nil, fmt.Errorf("the request lacks the stand-in's token")
	}
	if err := s.interrupt(c); err != nil {
		return 0, nil, err
	}
	collection, kind, id, verb := match[1], match[2], match[3], match[4]
	if id == "" && c.Method == http.MethodPost {
		return s.createHub(c, collection, kind)
	}
	if id == "" {
		return 0, nil, errNoRoute
	}
	name := collection + "/" + id
	existing, err := s.find(name)
	if err != nil {
		return 0, nil, err
	}
	switch c.Method + verb {
	case "GET":
		return http.StatusOK, existing, nil
	case "PATCH":
		return s.patchHub(c, existing, kind)
	case "DELETE":
		delete(s.resources, strings.ToLower(name))
		delete(s.policies, name)
		s.record(c)
		return done(name, Object{})
	case "GET:getIamPolicy":
		return http.StatusOK, asVersion(s.policy(name), c.URL.Query().Get("options.requestedPolicyVersion")), nil
	case "POST:setIamPolicy":
		return s.setPolicy(c, name)
	}
	return 0, nil, errNoRoute
}

// done answers with an operation that has finished.
func done(name string, response Object) (int, any, error) {
	location := strings.Join(strings.Split(name, "/")[:4], "/")
	return http.StatusOK, Object{"name": location + "/operations/done", "done": true, "response": response}, nil
}

func (s *Server) createHub(c call, collection, kind string) (int, any, error) {
	id := c.URL.Query().Get(kind + "Id")
	if !hubID.MatchString(id) {
		return 0, nil, fmt.Errorf("%sId %q is not an RFC 1123 label", kind, id)
	}
	name := collection + "/" + id
	if _, err := s.find(name); err == nil {
		return 0, nil, failure{status: http.StatusConflict, message: name + " already exists"}
	}
	resource, err := hubTypes[kind].accept(c.body)
	if err != nil {
		return 0, nil, err
	}
	resource["name"], resource["createTime"], resource["updateTime"] = name, timestamp, timestamp
	if kind == "membership" {
		resource["state"], resource["uniqueId"] = Object{"code": "READY"}, GeneratedID
	} else {
		resource["state"], resource["resourceState"] = Object{"state": Object{"code": "OK"}}, Object{"state": "ACTIVE"}
	}
	s.resources[strings.ToLower(name)] = resource
	s.record(c)
	return done(name, resource)
}

// patchHub replaces the fields in the update mask. membershipSpecs is patched by key, and an empty spec removes its key.
func (s *Server) patchHub(c call, resource Object, kind string) (int, any, error) {
	patch, err := hubTypes[kind].accept(c.body)
	if err != nil {
		return 0, nil, err
	}
	for field := range strings.SplitSeq(c.URL.Query().Get("updateMask"), ",") {
		if _, err := hubTypes[kind].accept(Object{field: nil}); err != nil {
			return 0, nil, fmt.Errorf("updateMask: %w", err)
		}
		if field != "membershipSpecs" {
			delete(resource, field)
			merge(resource, Object{field: patch[field]})
			continue
		}
		for member, spec := range objectAt(patch, field) {
			delete(objectAt(resource, field), member)
			if len(objectAt(spec)) == 0 {
				continue
			}
			if _, err := s.find(member); err != nil {
				return 0, nil, err
			}
			merge(resource, Object{field: Object{member: spec}})
		}
	}
	s.record(c)
	return done(c.id, resource)
}

func (s *Server) policy(name string) Object {
	if policy := s.policies[name]; policy != nil {
		return policy
	}
	return Object{"etag": "ACAB"}
}

// asVersion gives a policy as a reader sees it. Below version 3, a suffix on the role stands for each condition.
func asVersion(policy Object, version string) Object {
	if version == "3" {
		return policy
	}
	policy = clone(policy)
	policy["version"] = 1
	bindings, _ := policy["bindings"].([]any)
	for _, binding := range bindings {
		if condition := At(binding, "condition"); condition != nil {
			role := fmt.Sprintf("%s_withcond_%.10x", textAt(binding, "role"), sha256.Sum256(fmt.Append(nil, condition)))
			merge(objectAt(binding), Object{"role": role, "condition": nil})
		}
	}
	return policy
}

// setPolicy keeps audit configs only when the update mask names them: the default mask is "bindings, etag".
func (s *Server) setPolicy(c call, name string) (int, any, error) {
	request, err := setIamPolicy.accept(c.body)
	if err != nil {
		return 0, nil, err
	}
	policy, current := objectAt(request, "policy"), s.policy(name)
	if etag := textAt(policy, "etag"); etag != "" && etag != current["etag"] {
		return 0, nil, failure{status: http.StatusConflict, message: "the policy has changed since it was read"}
	}
	bindings, _ := policy["bindings"].([]any)
	for _, binding := range bindings {
		if At(binding, "condition") != nil && policy["version"] != 3.0 {
			return 0, nil, fmt.Errorf("a condition needs policy version 3")
		}
	}
	if !strings.Contains(textAt(request, "updateMask"), "auditConfigs") {
		merge(policy, Object{"auditConfigs": current["auditConfigs"]})
	}
	s.record(c)
	s.storePolicy(name, policy)
	return http.StatusOK, policy, nil
}
