package standin

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
)

var errPolicyVersion = errors.New("a policy's version is 0, 1 or 3")

func (s *Server) policy(name string) Object {
	if policy := s.policies[name]; policy != nil {
		return policy
	}
	return Object{"etag": "ACAB"}
}

func hasConditions(policy Object) bool {
	return slices.ContainsFunc(listAt(policy, "bindings"), func(binding any) bool { return At(binding, "condition") != nil })
}

// getPolicy gives a policy as a reader sees it. Below version 3, a suffix on the role stands for each condition.
func (s *Server) getPolicy(c hubCall) (Object, error) {
	version := c.URL.Query().Get("options.requestedPolicyVersion")
	if !slices.Contains([]string{"", "0", "1", "3"}, version) {
		return nil, errPolicyVersion
	}
	name := strings.TrimSuffix(c.id, ":getIamPolicy")
	if _, err := s.find(name); err != nil {
		return nil, err
	}
	policy := clone(s.policy(name))
	if version == "3" || !hasConditions(policy) {
		return policy, nil
	}
	policy["version"] = 1
	for _, binding := range listAt(policy, "bindings") {
		if condition := At(binding, "condition"); condition != nil {
			role := fmt.Sprintf("%s_withcond_%.10x", textAt(binding, "role"), sha256.Sum256(fmt.Append(nil, condition)))
			merge(objectAt(binding), Object{"role": role, "condition": nil})
		}
	}
	return policy, nil
}

func (s *Server) setPolicy(c hubCall) (Object, error) {
	name := strings.TrimSuffix(c.id, ":setIamPolicy")
	if _, err := s.find(name); err != nil {
		return nil, err
	}
	paths, err := c.api.mask(c.api.Schemas["Policy"], cmp.Or(textAt(c.input, "updateMask"), "bindings,etag"))
	if err != nil {
		return nil, err
	}
	given, policy := objectAt(c.input, "policy"), clone(s.policy(name))
	switch version, etag := given["version"], given["etag"]; {
	case given == nil:
		return nil, errors.New("body.policy is required")
	case version != nil && version != 1.0 && version != 3.0:
		return nil, errPolicyVersion
	case etag != nil && etag != policy["etag"]:
		return nil, failure{http.StatusConflict, "ABORTED", "the policy has changed since it was read"}
	case version != 3.0 && hasConditions(given):
		return nil, errors.New("a condition needs policy version 3")
	case version != 3.0 && etag != nil && hasConditions(policy):
		// Without an etag, IAM lets an older version overwrite the conditions.
		return nil, failure{status: http.StatusBadRequest, message: "a policy with conditions changes only in version 3"}
	}
	bindings, err := mergeBindings(listAt(given, "bindings"))
	if err != nil {
		return nil, err
	}
	if len(bindings) > 0 {
		given["bindings"] = bindings
	}
	for _, path := range paths {
		setAt(policy, path, At(given, path...))
	}
	if policy["version"] = 1.0; hasConditions(policy) {
		policy["version"] = 3.0
	}
	s.record(c.call)
	s.storePolicy(name, policy)
	return policy, nil
}

// mergeBindings gives one binding for each role and condition, in order, so that no client counts on getting back its own.
func mergeBindings(given []any) (merged []any, err error) {
	byKey := map[string]Object{}
	for _, binding := range given {
		role, condition, members := textAt(binding, "role"), At(binding, "condition"), listAt(binding, "members")
		if role == "" || len(members) == 0 {
			return nil, errors.New("a binding needs a role and a member")
		}
		key := fmt.Sprint(role, " ", condition)
		members = slices.Concat(members, listAt(byKey[key], "members"))
		slices.SortFunc(members, func(a, b any) int { return cmp.Compare(textAt(a), textAt(b)) })
		byKey[key] = objectAt(binding)
		byKey[key]["members"] = slices.Compact(members)
	}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		merged = append(merged, byKey[key])
	}
	return merged, nil
}
