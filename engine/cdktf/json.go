package cdktf

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// numberText writes a number as JavaScript does, which is also how encoding/json does.
func numberText(n float64) string {
	if whole := int64(n); float64(whole) == n && -1e15 < n && n < 1e15 {
		return strconv.FormatInt(whole, 10)
	}
	text, _ := json.Marshal(n) // It is finite.
	return string(text)
}

// jsonWriter lays JSON out as cdktf does, which encoding/json cannot: keys are sorted, and an empty list or map
// takes two lines. Programs keep that text in snapshots.
type jsonWriter struct {
	*bufio.Writer
	// keys is a stack of the sorted keys of the maps that are being written.
	keys []string
	err  error
}

func writeJSON(to io.Writer, value any) error {
	w := jsonWriter{Writer: bufio.NewWriterSize(to, 1<<16)}
	if w.value(value, 0); w.err != nil {
		return w.err
	}
	return w.Flush()
}

// put needs no check: a bufio.Writer keeps its first error for Flush.
func (w *jsonWriter) put(text string) { _, _ = w.WriteString(text) }

var margin = "\n" + strings.Repeat(" ", 64)

func (w *jsonWriter) line(depth int) {
	if width := 1 + 2*depth; width <= len(margin) {
		w.put(margin[:width])
	} else {
		w.put("\n" + strings.Repeat("  ", depth))
	}
}

func (w *jsonWriter) next(i, depth int) {
	if i > 0 {
		w.put(",")
	}
	w.line(depth)
}

func (w *jsonWriter) value(value any, depth int) {
	switch v := value.(type) {
	case string:
		w.text(v)
	case nil, bool, float64:
		w.put(scalarText(v))
	case []any:
		w.put("[")
		for i, item := range v {
			w.next(i, depth+1)
			w.value(item, depth+1)
		}
		w.line(depth)
		w.put("]")
	case object:
		start := len(w.keys)
		for key := range v {
			w.keys = append(w.keys, key)
		}
		slices.Sort(w.keys[start:])
		w.put("{")
		for i, key := range w.keys[start:] {
			w.next(i, depth+1)
			w.text(key)
			w.put(": ")
			w.value(v[key], depth+1)
		}
		w.keys = w.keys[:start]
		w.line(depth)
		w.put("}")
	default:
		w.err = fmt.Errorf("JSON has no value for a %T", value)
	}
}

func (w *jsonWriter) text(text string) {
	w.put(`"`)
	done := 0
	for i := range len(text) {
		if c := text[i]; c < ' ' || c == '"' || c == '\\' {
			escaped, _ := json.Marshal(text[i : i+1]) // Any string can be written.
			w.put(text[done:i])
			w.put(string(escaped[1 : len(escaped)-1]))
			done = i + 1
		}
	}
	w.put(text[done:])
	w.put(`"`)
}
