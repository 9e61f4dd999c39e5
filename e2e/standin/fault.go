package standin

import (
	"cmp"
	"net/http"
	"strings"
)

// Fault makes the stand-in misbehave as a real cloud may.
type Fault struct {
	// Method and IDSuffix choose the requests, by what Request.ID would hold and whatever its case. Empty matches any.
	// A Google create is a POST of the new resource's name, and the suffix "/operations/" chooses every poll.
	Method, IDSuffix string
	// Times is how many requests meet the fault, by default one.
	Times int

	// Status answers the request with an error and changes nothing.
	Status int
	// Code and Message describe that error, or a failed operation's. Google's codes are those of google.rpc.Code, as in "ABORTED".
	Code, Message string

	// Polls keeps the request's operation in progress for that many polls.
	Polls int
	// Fails ends the operation in failure. Azure keeps the resource, with the provisioningState Failed. Google changes nothing.
	// On the PUT of a resource in a template, Fails and Status both fail its deployment, whose record then stays.
	Fails bool
}

type injected struct {
	Fault
	used, left int
}

// Inject adds a fault. Where several match a request, the oldest is used up first.
func (s *Server) Inject(f Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f.Message = cmp.Or(f.Message, "the stand-in was told to fail")
	s.faults = append(s.faults, &injected{Fault: f, left: cmp.Or(f.Times, 1)})
}

// ClearFaults ends the faults that have times left, and lets the operations in progress end.
func (s *Server) ClearFaults() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range s.faults {
		f.left = 0
	}
	for _, o := range s.operations {
		o.end()
	}
}

func matches(c call, method, idSuffix string) bool {
	isPoll := idSuffix == operations && strings.Contains(c.id, operations)
	return (method == "" || method == c.Method) && (isPoll || strings.HasSuffix(strings.ToLower(c.id), strings.ToLower(idSuffix)))
}

// takeFault uses up a fault with a status, or else one for an operation. It gives the zero Fault if there is none.
func (s *Server) takeFault(c call, withStatus bool) Fault {
	for _, f := range s.faults {
		if f.left > 0 && (f.Status != 0) == withStatus && matches(c, f.Method, f.IDSuffix) {
			f.used++
			f.left--
			return f.Fault
		}
	}
	return Fault{}
}

// interrupt gives the error that a fault has in store for a request.
func (s *Server) interrupt(c call) error {
	f := s.takeFault(c, true)
	if f.Status == 0 {
		return nil
	}
	hurry(c.reply)
	return f.failure()
}

func (f Fault) failure() failure { return failure{f.Status, f.Code, f.Message} }

// hurry asks the client to come back at once. azcore takes "Retry-After: 0" for no advice, and so needs the second header.
func hurry(reply http.Header) {
	reply.Set("Retry-After", "0")
	reply.Set("Retry-After-Ms", "1")
}
