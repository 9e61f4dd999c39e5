package cdktf

import (
	"regexp"
	"strings"
)

var (
	endOfAcronym = regexp.MustCompile(`([A-Z]+)([A-Z][a-z])`)
	startOfWord  = regexp.MustCompile(`([a-z\d])([A-Z])`)
)

func snakeCase(name string) string {
	if mayHoldToken(name) {
		return name
	}
	if name = strings.ReplaceAll(name, "-", "_"); name == strings.ToLower(name) {
		return name
	}
	return strings.ToLower(startOfWord.ReplaceAllString(endOfAcronym.ReplaceAllString(name, "${1}_$2"), "${1}_$2"))
}

// snakeKeys gives a tree Terraform's names for its keys. Like cdktf, it does so in the user's own maps too,
// except in those named tags and environment.
func snakeKeys(members object) object {
	renamed := make(object, len(members))
	for _, key := range keysOf(members) {
		if key == "tags" || key == "environment" {
			renamed[key] = members[key]
		} else {
			renamed[snakeCase(key)] = snakeTree(members[key])
		}
	}
	return renamed
}

func snakeTree(tree any) any {
	switch v := tree.(type) {
	case object:
		return snakeKeys(v)
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = snakeTree(item)
		}
		return items
	}
	return tree
}
