package yamlread

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"go.yaml.in/yaml/v4"
)

// parseJSON reads a stream of JSON objects or arrays, or reports that data is not one. A YAML parser
// will not do for these: it refuses surrogate pairs, long keys, and values that follow each other without ---.
func parseJSON(data []byte) (roots []*yaml.Node, ok bool) {
	if start := bytes.TrimSpace(data); len(start) == 0 || start[0] != '{' && start[0] != '[' {
		return nil, false
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	top := &yaml.Node{}
	open := []*yaml.Node{top}
	for line, offset := 1, int64(0); len(open) <= MaxDepth+2; {
		token, err := decoder.Token()
		if err != nil {
			return top.Content, errors.Is(err, io.EOF) && len(open) == 1
		}
		line += bytes.Count(data[offset:decoder.InputOffset()], []byte("\n"))
		offset = decoder.InputOffset()
		if token == json.Delim('}') || token == json.Delim(']') {
			open = open[:len(open)-1]
			continue
		}
		node, parent := &yaml.Node{Kind: yaml.ScalarNode, Line: line}, open[len(open)-1]
		parent.Content = append(parent.Content, node)
		switch token := token.(type) {
		case json.Delim:
			if node.Kind = yaml.MappingNode; token == '[' {
				node.Kind = yaml.SequenceNode
			}
			open = append(open, node)
		case string:
			node.Style, node.Value = yaml.DoubleQuotedStyle, token
		case bool, json.Number:
			node.Value = fmt.Sprint(token)
		}
	}
	return top.Content, true // Too deep: converting what is here says so, with the line.
}
