package standin

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

var (
	// rpcCodes holds the names of google.rpc.Code, by number.
	rpcCodes = strings.Fields(`OK CANCELLED UNKNOWN INVALID_ARGUMENT DEADLINE_EXCEEDED NOT_FOUND ALREADY_EXISTS PERMISSION_DENIED
		RESOURCE_EXHAUSTED FAILED_PRECONDITION ABORTED OUT_OF_RANGE UNIMPLEMENTED INTERNAL UNAVAILABLE DATA_LOSS UNAUTHENTICATED`)
	rpcCodeOfStatus = map[int]string{
		400: "INVALID_ARGUMENT", 401: "UNAUTHENTICATED", 403: "PERMISSION_DENIED", 404: "NOT_FOUND", 409: "ABORTED",
		429: "RESOURCE_EXHAUSTED", 503: "UNAVAILABLE", 504: "DEADLINE_EXCEEDED",
	}
	uuid = regexp.MustCompile(`(?i)^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
)

func (f failure) rpcCode() string { return cmp.Or(f.code, rpcCodeOfStatus[f.status], "INTERNAL") }

func googleError(f failure) Object {
	return Object{"error": Object{"code": f.status, "message": f.message, "status": f.rpcCode()}}
}

// googleID gives the name that a request is about. For a create, that is the new resource's.
func googleID(r *http.Request) string {
	_, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	if id := r.URL.Query().Get("membershipId") + r.URL.Query().Get("featureId"); id != "" {
		name += "/" + id
	}
	return strings.Replace(name, "projects/"+ProjectNumber+"/", "projects/"+Project+"/", 1)
}

func (s *Server) serveGoogle(c call) (int, any, error) {
	// The provider asks who it is running as, of the metadata server and of a public endpoint. It goes on without an answer.
	if c.Method == http.MethodConnect || c.URL.IsAbs() || c.URL.Path == "/" || strings.HasPrefix(c.URL.Path, "/computeMetadata/") {
		return 0, nil, failure{status: http.StatusForbidden, message: "the stand-in is neither a proxy nor a metadata server"}
	}
	api := s.hubAPIs[strings.Split(c.URL.Path, "/")[1]]
	if api == nil {
		return 0, nil, errNoRoute
	}
	h, err := api.check(c)
	if err != nil {
		return 0, nil, err
	}
	if c.Header.Get("Authorization") != "Bearer "+googleToken {
		return 0, nil, errNoToken
	}
	if err := s.interrupt(c); err != nil {
		return 0, nil, err
	}
	answer, err := s.serveHub(h)
	return http.StatusOK, answer, err
}

func (s *Server) serveHub(c hubCall) (Object, error) {
	collection, verb, _ := strings.Cut(c.method, ".")
	kind := hubKinds[collection]
	switch {
	case c.method == "operations.get":
		o, err := s.poll(c.id)
		if err != nil {
			return nil, err
		}
		return describeHubOperation(o), nil
	case c.method == "memberships.getIamPolicy":
		return s.getPolicy(c)
	case c.method == "memberships.setIamPolicy":
		return s.setPolicy(c)
	case kind.message != "" && verb == "get":
		resource, err := s.find(c.id)
		return c.api.view(kind.message, resource), err
	case kind.message != "" && hubWrites[verb] != nil:
		return s.writeHub(c, kind, hubWrites[verb])
	}
	return nil, fmt.Errorf("the stand-in does not serve %s", c.method)
}

// writeHub answers with an operation: the earlier one, if the request's ID has been seen.
func (s *Server) writeHub(c hubCall, kind hubKind, write hubWrite) (Object, error) {
	requestID := c.URL.Query().Get("requestId")
	if requestID != "" && (!uuid.MatchString(requestID) || strings.Trim(requestID, "0-") == "") {
		return nil, errors.New("requestId must be a UUID other than zero")
	}
	if o := s.requestIDs[requestID]; o != nil {
		return describeHubOperation(o), nil
	}
	after, err := write(s, c, kind)
	if err != nil {
		return nil, err
	}
	s.record(c.call)
	f, key := s.takeFault(c.call, false), strings.ToLower(c.id)
	creates := c.Method == http.MethodPost
	if creates && !f.Fails {
		s.resources[key] = clone(after)
		merge(s.resources[key], clone(kind.creating))
	}
	location := strings.Join(strings.Split(c.id, "/")[:4], "/")
	o := s.begin(location, f, func() (Object, error) {
		if f.Fails {
			return nil, nil
		}
		if !creates {
			// Other writes may have ended since this one began.
			if after, err = write(s, c, kind); err != nil {
				return nil, err
			}
		}
		if after == nil {
			s.remove(c.id)
			s.leaveFeatures(c.id)
			return Object{"@type": "type.googleapis.com/google.protobuf.Empty"}, nil
		}
		s.resources[key] = after
		result := clone(c.api.view(kind.message, after))
		merge(result, clone(kind.onlyInResult))
		result["@type"] = "type.googleapis.com/google.cloud.gkehub." + c.api.Version + "." + kind.message
		return result, nil
	})
	if requestID != "" {
		s.requestIDs[requestID] = o
	}
	return describeHubOperation(o), nil
}

func describeHubOperation(o *operation) Object {
	answer := Object{"name": o.id, "done": o.done}
	if o.err != nil {
		f := asFailure(o.err)
		answer["error"] = Object{"code": slices.Index(rpcCodes, f.rpcCode()), "message": f.message}
	} else if o.done {
		answer["response"] = o.result
	}
	return answer
}
