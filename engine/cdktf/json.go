package cdktf

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// numberText writes a number as JavaScript does, which is also how encoding/json does.
func numberText(n float64) string {
	if whole := int64(n); float64(whole) == n && -1e15 < n && n < 1e15 {
		return strconv.FormatInt(whole, 10)
	}
	text, _ := json.Marshal(n) // It is finite.
	return string(text)
}

// jsonText lays JSON out as cdktf does, which encoding/json cannot: an empty list or map takes two lines,
// and nothing is escaped that need not be. Programs keep that text in snapshots.
type jsonText struct {
	text []byte
	// members is a stack of those of the maps that are being written, each sorted.
	members []jsonMember
	// to, if set, takes the text whenever a large map has made much of it.
	to  io.Writer
	err error
}

type jsonMember struct {
	key   string
	value any
}

func writeJSON(to io.Writer, value any) error {
	j := jsonText{to: to}
	j.value(value, 0)
	j.flush(&j)
	return j.err
}

// flush writes and empties a text, which may be j's own.
func (j *jsonText) flush(of *jsonText) {
	if j.err = cmp.Or(j.err, of.err); j.err == nil {
		_, j.err = j.to.Write(of.text)
	}
	of.text = of.text[:0]
}

const margin = "                                "

func (j *jsonText) line(comma bool, depth int) {
	if comma {
		j.text = append(j.text, ',')
	}
	j.text = append(j.text, '\n')
	for width := 2 * depth; width > 0; width -= len(margin) {
		j.text = append(j.text, margin[:min(width, len(margin))]...)
	}
}

func (j *jsonText) value(value any, depth int) {
	switch v := value.(type) {
	case string:
		j.quote(v)
	case nil, bool, float64:
		j.text = append(j.text, scalarText(v)...)
	case []any:
		j.text = append(j.text, '[')
		for i, item := range v {
			j.line(i > 0, depth+1)
			j.value(item, depth+1)
		}
		j.line(false, depth)
		j.text = append(j.text, ']')
	case object:
		start := len(j.members)
		for key, member := range v {
			j.members = append(j.members, jsonMember{key, member})
		}
		members := j.members[start:]
		slices.SortFunc(members, func(a, b jsonMember) int { return strings.Compare(a.key, b.key) })
		j.text = append(j.text, '{')
		if j.to != nil && len(members) > membersPerGoroutine {
			j.sideBySide(members, depth+1)
		} else {
			j.some(members, false, depth+1)
		}
		j.members = j.members[:start]
		j.line(false, depth)
		j.text = append(j.text, '}')
	default:
		j.err = fmt.Errorf("JSON has no value for a %T", value)
	}
}

func (j *jsonText) some(members []jsonMember, afterOthers bool, depth int) {
	for i, m := range members {
		j.line(afterOthers || i > 0, depth)
		j.quote(m.key)
		j.text = append(j.text, ": "...)
		j.value(m.value, depth)
	}
}

const membersPerGoroutine = 256

// sideBySide writes the members of a large map on every core, with only a few runs of them in memory.
func (j *jsonText) sideBySide(members []jsonMember, depth int) {
	j.flush(j)
	runs := make([]jsonText, runtime.GOMAXPROCS(0))
	for done := 0; done < len(members); {
		var group sync.WaitGroup
		for i := range runs {
			run, afterOthers := members[done:min(done+membersPerGoroutine, len(members))], done > 0
			group.Go(func() { runs[i].some(run, afterOthers, depth) })
			done += len(run)
		}
		group.Wait()
		for i := range runs {
			j.flush(&runs[i])
		}
	}
}

func (j *jsonText) quote(text string) {
	j.text = append(j.text, '"')
	done := 0
	for i := range len(text) {
		if c := text[i]; c < ' ' || c == '"' || c == '\\' {
			escaped, _ := json.Marshal(text[i : i+1]) // Any string can be written.
			j.text = append(append(j.text, text[done:i]...), escaped[1:len(escaped)-1]...)
			done = i + 1
		}
	}
	j.text = append(append(j.text, text[done:]...), '"')
}
