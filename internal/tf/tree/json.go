package tree

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/fleetcdk/fleetcdk/internal/tf"
)

// IsComputed reports whether a tree value is a token, or a string with an interpolation or a directive in it.
func IsComputed(value any) bool {
	text, _ := value.(string)
	return IsToken(value) || !tf.IsText(text)
}

func hasComputed(tree any) bool {
	switch tree := tree.(type) {
	case []any:
		if slices.ContainsFunc(tree, hasComputed) {
			return true
		}
	case map[string]any:
		for key, member := range tree {
			if IsComputed(key) || hasComputed(member) {
				return true
			}
		}
	}
	return IsComputed(tree)
}

// Encode gives a tree value for the JSON of a tree: plain text if that can be written now, and otherwise a call of jsonencode.
func Encode(tree any) any {
	if hasComputed(tree) {
		return Call{Function: "jsonencode", Arguments: []any{tree}}
	}
	return JSON(tree)
}

// JSON writes a tree that holds nothing computed. Terraform's escapes in its strings keep their meaning.
func JSON(tree any) string {
	data, err := json.Marshal(tree)
	if err != nil {
		panic(fmt.Errorf("fleetcdk: %w", err))
	}
	return string(data)
}
