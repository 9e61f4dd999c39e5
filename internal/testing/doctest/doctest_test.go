// Package doctest holds the manual to the code, and the code to the layout that the manual gives.
package doctest

import (
	"go/doc"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var checkout = os.DirFS("../../..")

// files gives the text of the checkout's files with an extension, by path.
func files(t *testing.T, extension string) map[string]string {
	found := map[string]string{}
	err := fs.WalkDir(checkout, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "cdktf.out"):
			return fs.SkipDir
		case path.Ext(name) == extension:
			data, err := fs.ReadFile(checkout, name)
			found[name] = string(data)
			return err
		}
		return nil
	})
	if err != nil || len(found) == 0 {
		t.Fatalf("found %d files: %v", len(found), err)
	}
	return found
}

// unindented puts a newline before each line, and drops the blank ones.
func unindented(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			out.WriteString("\n" + line)
		}
	}
	return out.String() + "\n"
}

var goBlock = regexp.MustCompile("(?ms)^ *```go\n(.*?)^ *```$")

func TestGoInTheManualIsTakenFromCompiledFiles(t *testing.T) {
	var sources []string
	for name, source := range files(t, ".go") {
		// The Go under e2e's testdata is compiled by its tests, in modules of their own.
		if !strings.Contains(name, "testdata/") || strings.HasPrefix(name, "e2e/") {
			sources = append(sources, unindented(source))
		}
	}
	blocks := 0
	for name, text := range files(t, ".md") {
		for _, block := range goBlock.FindAllStringSubmatch(text, -1) {
			blocks++
			if want := unindented(block[1]); !slices.ContainsFunc(sources, func(s string) bool { return strings.Contains(s, want) }) {
				t.Errorf("%s: no Go file has these lines:\n%s", name, block[1])
			}
		}
	}
	if blocks == 0 {
		t.Error("the manual has no Go")
	}
}

var (
	link       = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInSlugs = regexp.MustCompile(`[^\w -]`)
)

func TestLinksLeadSomewhere(t *testing.T) {
	pages := files(t, ".md")
	for name, text := range pages {
		for _, match := range link.FindAllStringSubmatch(goBlock.ReplaceAllString(text, ""), -1) {
			target := name
			if match[1] != "" {
				target = path.Join(path.Dir(name), match[1])
			}
			if _, err := fs.Stat(checkout, target); err != nil {
				t.Errorf("%s: %v", name, err)
			} else if match[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(pages[target], -1), func(h []string) bool {
				return strings.ReplaceAll(notInSlugs.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == match[2]
			}) {
				t.Errorf("%s: %s has no heading %q", name, target, match[2])
			}
		}
		if name != "README.md" && !strings.Contains(pages["README.md"], "]("+name+")") {
			t.Errorf("the README does not list %s", name)
		}
	}
}

var private = regexp.MustCompile(`(^|/)(internal|cmd|examples|e2e|testdata|engine/\w+/\w+)(/|$)`)

func TestEveryPublicPackageHasADocCommentAndARunnableExample(t *testing.T) {
	type has struct{ comment, example bool }
	packages := map[string]has{}
	for name, source := range files(t, ".go") {
		if private.MatchString(name) {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		h := packages[path.Dir(name)]
		if strings.HasSuffix(name, "_test.go") {
			h.example = h.example || slices.ContainsFunc(doc.Examples(file), func(e *doc.Example) bool { return e.Output != "" })
		} else {
			h.comment = h.comment || strings.HasPrefix(file.Doc.Text(), "Package "+file.Name.Name+" ")
		}
		packages[path.Dir(name)] = h
	}
	for dir, h := range packages {
		if !h.comment || !h.example {
			t.Errorf("%s: %+v", dir, h)
		}
	}
}
