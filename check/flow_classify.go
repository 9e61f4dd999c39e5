package check

import (
	"cmp"
	"math"
	"slices"

	"github.com/fleetcdk/fleetcdk/internal/kube"
)

// Classification says where a request queues.
type Classification struct {
	// Answer is Yes where the rest is certain, and Maybe where it depends on an unknown value.
	Answer        Answer `json:"answer"`
	FlowSchema    string `json:"flowSchema"`
	PriorityLevel string `json:"priorityLevel"`
	// Distinguisher is the user or namespace that sets the request's flow apart, or empty where the schema has one flow.
	Distinguisher string `json:"distinguisher"`
	// Candidates lists the schemas that may take the request first, depending on an unknown value.
	Candidates []string `json:"candidates,omitempty"`
}

// Classify gives the first FlowSchema, among the declared and built-in ones, that is certain to match a request.
func (c *Cluster) Classify(r Request) Classification {
	r = r.completed()
	m, result := c.flowModel(), Classification{}
	for _, s := range m.schemas {
		match := min(m.active(s), s.matches(r))
		if match == No {
			continue
		}
		// A schema whose name is unknown sorts first among those of its precedence, but may not be.
		if match == Maybe || !s.placed() {
			result.Candidates = append(result.Candidates, cmp.Or(s.Name, s.String()))
			continue
		}
		result.FlowSchema, result.PriorityLevel = s.Name, s.level.text
		if s.method.is("ByUser") {
			result.Distinguisher = r.User
		} else if s.method.is("ByNamespace") {
			result.Distinguisher = r.Namespace
		}
		result.Answer = max(Maybe, answer(len(result.Candidates) == 0 && s.method.known && !c.opaque))
		break
	}
	return result
}

// Level is a priority level's part of the server's concurrency.
type Level struct {
	Name string `json:"name"`
	// Answer is Yes where the figures are certain. Where it is Maybe, an unknown value has counted as its default.
	Answer Answer `json:"answer"`
	// Exempt levels are never limited.
	Exempt bool `json:"exempt"`
	Shares int  `json:"shares"`
	// Seats is the nominal limit. Other levels may borrow Lendable of them, and this one may borrow
	// Borrowable more, or any number where that is nil.
	Seats      int  `json:"seats"`
	Lendable   int  `json:"lendable"`
	Borrowable *int `json:"borrowable"`
}

// Levels divides a server's seats among the declared and built-in priority levels, in order of name. The limit is
// the sum of --max-requests-inflight and --max-mutating-requests-inflight, which is 600 by default.
func (c *Cluster) Levels(serverLimit int) []Level {
	objects := c.flowModel().levels
	levels, specs := make([]Level, len(objects)), make([]value, len(objects))
	total, certain := 0.0, !c.opaque
	for i, o := range objects {
		spec := o.root.get("spec")
		exempt, fallback := spec.get("type").term().is("Exempt"), kube.DefaultShares
		if specs[i] = spec.get("limited"); exempt {
			specs[i], fallback = spec.get("exempt"), 0
		}
		shares, known := specs[i].get("nominalConcurrencyShares").numberOr(fallback)
		if !known {
			shares = fallback
		}
		total, certain = total+shares, certain && known && o.exists == Yes
		levels[i] = Level{Name: cmp.Or(o.Name, o.String()), Exempt: exempt, Shares: int(shares)}
	}
	for i := range levels {
		l := &levels[i]
		l.Seats = int(math.Ceil(float64(serverLimit) * float64(l.Shares) / max(total, 1)))
		part := func(percent float64) int { return int(math.Round(float64(l.Seats) * percent / 100)) }
		lendable, known := specs[i].get("lendablePercent").numberOr(0)
		borrowing := specs[i].get("borrowingLimitPercent")
		if percent, limited := borrowing.number(); limited {
			l.Borrowable = new(part(percent))
		}
		l.Lendable, l.Answer = part(lendable), max(Maybe, answer(certain && known && !borrowing.unknown()))
	}
	slices.SortFunc(levels, func(a, b Level) int { return cmp.Compare(a.Name, b.Name) })
	return levels
}
