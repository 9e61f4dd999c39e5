package standin

import (
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
)

// hubKind is a type of GKE Hub resource.
type hubKind struct {
	// message names its schema.
	message string
	// complete checks what the schema cannot, and adds the outputs. before is nil for a create.
	complete func(s *Server, before, after Object) error
	// creating is laid over a resource until its create is done, and onlyInResult over an operation's result.
	creating, onlyInResult Object
}

var hubKinds = map[string]hubKind{
	"memberships": {"Membership", (*Server).completeMembership, Object{"state": Object{"code": "CREATING"}}, manifests},
	"features":    {"Feature", (*Server).completeFeature, Object{"resourceState": Object{"state": "ENABLING"}}, nil},
}

// hubWrite gives the resource as a request would leave it, or nil if it would be gone. It stores nothing.
type hubWrite func(*Server, hubCall, hubKind) (Object, error)

var hubWrites = map[string]hubWrite{"create": (*Server).createHub, "patch": (*Server).patchHub, "delete": (*Server).deleteHub}

var hubName = regexp.MustCompile(`^projects/[^/]+/locations/[^/]+/[a-z]+/[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$`)

func (s *Server) createHub(c hubCall, kind hubKind) (Object, error) {
	if !hubName.MatchString(c.id) {
		return nil, fmt.Errorf("the ID in %s is not an RFC 1123 label", c.id)
	}
	if _, err := s.find(c.id); err == nil {
		return nil, failure{http.StatusConflict, "ALREADY_EXISTS", "Resource '" + c.id + "' already exists"}
	}
	resource := clone(c.input)
	resource["name"], resource["createTime"], resource["updateTime"] = c.id, timestamp, timestamp
	return resource, kind.complete(s, nil, resource)
}

func (s *Server) patchHub(c hubCall, kind hubKind) (Object, error) {
	mask := c.URL.Query().Get("updateMask")
	if mask == "" && c.api.Version == "v1beta1" {
		return nil, errors.New("updateMask must name a field")
	}
	paths, err := c.api.mask(c.schema, mask)
	if err != nil {
		return nil, err
	}
	before, err := s.find(c.id)
	if err != nil {
		return nil, err
	}
	after := clone(before)
	for _, path := range paths {
		if path[0] == "membershipSpecs" {
			patchSpecs(after, c)
		} else {
			setAt(after, path, cloneValue(At(c.input, path...)))
		}
	}
	if err := c.api.checkImmutable("body", c.schema, before, after); err != nil {
		return nil, err
	}
	return after, kind.complete(s, before, after)
}

func (s *Server) deleteHub(c hubCall, _ hubKind) (Object, error) {
	for id := range s.resources {
		if strings.HasPrefix(id, c.id+"/") && c.URL.Query().Get("force") != "true" {
			return nil, failure{http.StatusBadRequest, "FAILED_PRECONDITION", "Resource '" + c.id + "' has nested resources"}
		}
	}
	_, err := s.find(c.id)
	return nil, err
}
