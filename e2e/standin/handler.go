package standin

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// call is one request, with its JSON body read.
type call struct {
	*http.Request
	// id is what the request is about, as Request.ID has it.
	id    string
	body  Object
	reply http.Header
}

// failure is an answer that a well-formed request can get. Any other error is a refusal.
type failure struct {
	status int
	// code is the cloud's name for the error. Without one, it follows from the status.
	code, message string
}

func (f failure) Error() string { return f.message }

func asFailure(err error) failure {
	f := failure{status: http.StatusBadRequest, message: err.Error()}
	errors.As(err, &f)
	return f
}

func notFound(id string) error {
	return failure{status: http.StatusNotFound, message: id + " was not found"}
}

var (
	errNoRoute = errors.New("the API has no such route")
	errNoToken = errors.New("the request lacks the stand-in's token")
)

func (s *Server) handler(identify func(*http.Request) string, serve func(call) (int, any, error), wrap func(failure) Object) http.Handler {
	respond := func(c call, err error) (status int, answer any) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if err == nil {
			status, answer, err = serve(c)
		}
		if err == nil {
			return status, cloneValue(answer)
		}
		f := asFailure(err)
		if !errors.As(err, new(failure)) {
			s.refusals = append(s.refusals, fmt.Sprintf("%s %s: %v", c.Method, c.URL, err))
		}
		return f.status, wrap(f)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		c := call{Request: r, id: identify(r), reply: w.Header()}
		var err error
		if strings.HasPrefix(r.Header.Get("Content-Type"), "application/json") {
			if err = json.NewDecoder(r.Body).Decode(&c.body); errors.Is(err, io.EOF) {
				err = nil
			}
		}

		// A write waits before it is made and a read after, so that those who meet have all seen the same.
		if r.Method != http.MethodGet {
			s.attend(c)
		}
		status, answer := respond(c, err)
		if r.Method == http.MethodGet {
			s.attend(c)
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		if answer != nil {
			_ = json.NewEncoder(w).Encode(answer) // It fails only when the client has gone.
		}
	})
}

func (s *Server) record(c call) {
	s.requests = append(s.requests, Request{c.Method, c.id, c.URL.Query(), clone(c.body)})
}
