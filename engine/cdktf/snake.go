package cdktf

import (
	"regexp"
	"strings"
)

var word = regexp.MustCompile(`[A-Z]+[a-z0-9]*|[a-z0-9]+`)

// snakeCase keeps only ASCII letters and digits. A word starts at a capital that follows no other.
func snakeCase(name string) string {
	if mayHoldToken(name) {
		return name
	}
	return strings.ToLower(strings.Join(word.FindAllString(name, -1), "_"))
}

// snakeKeys gives a tree Terraform's names for its keys. Like cdktf, it does so in the user's own maps too,
// except in those named tags and environment.
func snakeKeys(members object) object {
	renamed := make(object, len(members))
	for _, key := range keysOf(members) {
		if key == "tags" || key == "environment" {
			renamed[key] = members[key]
		} else {
			renamed[snakeCase(key)] = eachBody(members[key], snakeKeys)
		}
	}
	return renamed
}
