package scaffold

import (
	"fmt"
	"path/filepath"
)

// Engine is what a project's calls to cdktf run on.
type Engine string

// The engines.
const (
	// Go is the one in this repository's folder engine.
	Go Engine = "go"
	// Jsii is cdktf's own Go module, which runs on Node.
	Jsii Engine = "jsii"
)

// ParseEngine reads an engine's name.
func ParseEngine(name string) (Engine, error) {
	if e := Engine(name); e == Go || e == Jsii {
		return e, nil
	}
	return "", fmt.Errorf("there is no engine %q; use %s or %s", name, Go, Jsii)
}

// Replacements gives the flags of `go mod edit` that put a module on the engine. The Go engine
// comes from the library's checkout or, where that is empty, from a revision of its repository.
func (e Engine) Replacements(checkout, revision string) (flags []string) {
	if e == Jsii {
		return nil
	}
	for _, m := range []struct{ upstream, folder, major string }{
		{"github.com/hashicorp/terraform-cdk-go/cdktf", "engine/cdktf", ""},
		{"github.com/aws/constructs-go/constructs/v10", "engine/constructs", "/v10"},
	} {
		ours := Module + "/" + m.folder + m.major + "@" + revision
		if checkout != "" {
			ours = filepath.Join(checkout, m.folder)
		}
		flags = append(flags, "-replace="+m.upstream+"="+ours)
	}
	return flags
}
