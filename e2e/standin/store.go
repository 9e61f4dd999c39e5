package standin

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// policySuffix after a Google resource's name stands for its IAM policy.
const policySuffix = ":iam"

// IDs lists, in lower case and in order, the resources and deployment records that exist.
func (s *Server) IDs() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(maps.Keys(s.resources))
}

// Get gives a copy of what is stored, or nil. Here and in Put, Edit and Remove, id is an Azure resource ID,
// a Google resource name, or such a name and ":iam" for its policy. None of the four is recorded as a Request.
func (s *Server) Get(id string) Object {
	s.mu.Lock()
	defer s.mu.Unlock()
	return clone(s.load(id))
}

// Put stores a body unchecked, and adds only the fields that name it. A policy gets a new etag.
func (s *Server) Put(id string, body Object) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.save(id, body)
}

// Edit changes what is stored, and panics if nothing is. A policy gets a new etag. change must not call the Server.
func (s *Server) Edit(id string, change func(map[string]any)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	body := clone(s.load(id))
	if body == nil {
		panic("standin: there is no " + id + " to edit")
	}
	change(body)
	s.save(id, body)
}

// Remove deletes a resource with all that belongs to it, or empties a policy.
func (s *Server) Remove(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if name, ok := strings.CutSuffix(id, policySuffix); ok {
		s.storePolicy(name, Object{})
		return
	}
	s.remove(id)
}

// SetSecret stores a Key Vault secret, and so makes its vault exist. A name of the form NAME/VERSION stores that version, as the latest.
func (s *Server) SetSecret(vaultID, name, value string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	latest, _, _ := strings.Cut(name, "/")
	for _, name := range []string{name, latest} {
		s.secrets[strings.ToLower(vaultID+"/secrets/"+name)] = value
	}
}

func (s *Server) load(id string) Object {
	name, isPolicy := strings.CutSuffix(id, policySuffix)
	resource := s.resources[strings.ToLower(name)]
	if isPolicy && resource != nil {
		return s.policy(name)
	}
	return resource
}

func (s *Server) save(id string, given Object) {
	// Going through JSON turns a test's ints and typed slices into what a request would hold.
	body := Object{}
	data, err := json.Marshal(given)
	if err == nil && given != nil {
		err = json.Unmarshal(data, &body)
	}
	if err != nil {
		panic(fmt.Sprintf("standin: %s: %v", id, err))
	}
	if name, ok := strings.CutSuffix(id, policySuffix); ok {
		s.storePolicy(name, body)
		return
	}
	body["name"] = id
	if strings.HasPrefix(id, "/") {
		body["id"], body["name"] = id, lastSegment(id)
	}
	s.resources[strings.ToLower(id)] = body
}

func (s *Server) find(id string) (Object, error) {
	if resource := s.resources[strings.ToLower(id)]; resource != nil {
		return resource, nil
	}
	return nil, notFound(id)
}

func (s *Server) remove(id string) {
	key := strings.ToLower(id)
	maps.DeleteFunc(s.resources, func(other string, _ Object) bool { return other == key || strings.HasPrefix(other, key+"/") })
	delete(s.templates, key)
	delete(s.policies, id)
}

func (s *Server) storePolicy(name string, policy Object) {
	s.serial++
	policy["etag"] = base64.StdEncoding.EncodeToString(fmt.Append(nil, "etag", s.serial))
	s.policies[name] = policy
}

func lastSegment(id string) string { return id[strings.LastIndex(id, "/")+1:] }
