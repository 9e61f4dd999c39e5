package standin

import (
	"fmt"
	"slices"
	"time"
)

// meetingTimeout only keeps a test from hanging. It allows for Terraform's start on a busy machine.
const meetingTimeout = 2 * time.Minute

type meeting struct {
	method, idSuffix string
	missing          int
	complete         chan struct{}
}

// Meet holds the requests that match, as a Fault's do, until n have arrived. Later ones pass.
// Meeting at a write shows that each client read before any wrote. The test fails if one waits in vain.
func (s *Server) Meet(method, idSuffix string, n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.meetings = append(s.meetings, &meeting{method, idSuffix, n, make(chan struct{})})
}

// attend is called without the lock.
func (s *Server) attend(c call) {
	m := s.arrive(c)
	if m == nil {
		return
	}
	select {
	case <-m.complete:
	case <-s.stopped:
	case <-time.After(meetingTimeout):
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if m.missing > 0 {
		s.refusals = append(s.refusals, fmt.Sprintf("%s %s: it waited in vain for %d more", c.Method, c.URL, m.missing))
		m.missing = 0
		close(m.complete)
	}
}

func (s *Server) arrive(c call) *meeting {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.meetings, func(m *meeting) bool { return m.missing > 0 && matches(c, m.method, m.idSuffix) })
	if i < 0 {
		return nil
	}
	m := s.meetings[i]
	if m.missing--; m.missing == 0 {
		close(m.complete)
	}
	return m
}
