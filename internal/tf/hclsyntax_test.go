package tf

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// writer makes templates that are mostly valid.
type writer struct{ *rand.Rand }

func (w writer) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w writer) repeat(most int, next func() string) (text string) {
	for range w.IntN(most + 1) {
		text += next()
	}
	return text
}

func (w writer) noise() string {
	return w.repeat(6, func() string {
		return w.pick("$", "$", "%", "{", "{", "}", "$${", "%%{", "~", "a", " ", "é", "#", "/*", "<<E", `"`, `\`, "\n", "\t", "\r\n")
	})
}

func (w writer) template(depth int, quoted bool) string {
	return w.repeat(3, func() string {
		switch choice := w.IntN(5); {
		case depth > 0 && choice < 2:
			return w.pick("${", "${", "${~") + w.code(depth-1) + w.pick("}", "}", "~}")
		case depth > 0 && choice == 2:
			return "%{" + w.gap() + "if " + w.code(depth-1) + "}" + w.template(depth-1, quoted) + "%{~ endif ~}"
		case quoted:
			return strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", `\n`, "\r", `\r`).Replace(w.noise())
		}
		return w.noise()
	})
}

func (w writer) gap() string {
	return w.pick("", "", " ", "\t", "\n", "\r\n", `/* } " */`, "# } \"\n", "// ${\n")
}

func (w writer) code(depth int) string {
	inner := func() string { return w.code(depth - 1) }
	code := w.pick("var.a", "b_c.d-e.f", "é.g[0].h", "i.0", "1.5", "true", "j")
	switch choice := w.IntN(8); {
	case depth <= 0:
	case choice < 2:
		code = `"` + w.template(depth, true) + `"`
	case choice == 2:
		code = w.pick("f(", "provider::p::g(") + inner() + "," + inner() + ")"
	case choice == 3:
		code = `{"k" = (` + inner() + `)}`
	case choice == 4:
		code = "[for x in " + inner() + " : " + inner() + "]"
	case choice == 5:
		code = w.pick("<<E\n", "<<-E\r\n") + w.template(depth, false) + "\n" + w.pick("E\n", "  E\r\n")
	}
	return w.gap() + code + w.gap()
}

// agree compares a template's scan with Terraform's own. It reports whether Terraform takes the template.
func agree(t *testing.T, template string) bool {
	var whole string
	var ours []string
	for p := range Parts(template) {
		if whole += p.Source; p.Kind != Text {
			ours = append(ours, fmt.Sprint(p.Source, p.Unclosed))
		}
	}
	if whole != template {
		t.Fatalf("the parts of %q make %q", template, whole)
	}
	var uses Uses
	uses.Template(template)
	parsed, problems := hclsyntax.ParseTemplate([]byte(template), "", hcl.InitialPos)
	if problems.HasErrors() || strings.HasPrefix(template, "\ufeff") {
		return false
	}

	tokens, _ := hclsyntax.LexTemplate([]byte(template), "", hcl.InitialPos)
	var theirs []string
	depth, start := 0, 0
	for _, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
			if depth++; depth == 1 {
				start = token.Range.Start.Byte
			}
		case hclsyntax.TokenTemplateSeqEnd:
			if depth--; depth == 0 {
				theirs = append(theirs, fmt.Sprint(template[start:token.Range.End.Byte], false))
			}
		}
	}
	if diff := cmp.Diff(theirs, ours); diff != "" || IsText(template) != (theirs == nil) {
		t.Fatalf("the sequences of %q (-Terraform +ours):\n%s", template, diff)
	}
	if value, _ := parsed.Value(nil); theirs == nil && value.AsString() != cty.NormalizeString(Unescape(template)) {
		t.Fatalf("%q is %q to Terraform, and %q to us", template, value.AsString(), Unescape(template))
	}
	for _, variable := range parsed.Variables() {
		want := Reference{variable.RootName()}
		for _, step := range variable[1:] {
			attribute, ok := step.(hcl.TraverseAttr)
			if !ok {
				break
			}
			want = append(want, attribute.Name)
		}
		if !slices.ContainsFunc(uses.References, func(r Reference) bool { return slices.Equal(r, want) }) {
			t.Fatalf("%q reads %v, but we found %v", template, want, uses.References)
		}
	}
	return true
}

func TestRandomTemplatesAgreeWithTerraform(t *testing.T) {
	const trials = 20_000
	w, valid, computed := writer{rand.New(rand.NewPCG(1, 0))}, 0, 0
	for i := range trials {
		if template := w.template(i%4, false); agree(t, template) {
			if valid++; !IsText(template) {
				computed++
			}
		}
	}
	if t.Logf("%d of %d are valid, and %d of those have code", valid, trials, computed); valid < trials/2 || computed < trials/5 {
		t.Error("too few")
	}
}

// evaluated gives what Terraform makes of a template in which each token has become a reference.
func evaluated(t *testing.T, template string) string {
	template = anyTokens().ReplaceAllLiteralString(template, "${token}")
	parsed, problems := hclsyntax.ParseTemplate([]byte(template), "", hcl.InitialPos)
	if problems.HasErrors() {
		t.Fatalf("%q: %v", template, problems)
	}
	value, problems := parsed.Value(&hcl.EvalContext{Variables: map[string]cty.Value{"token": cty.StringVal("T")}})
	if problems.HasErrors() {
		t.Fatalf("%q: %v", template, problems)
	}
	return value.AsString()
}

func TestEscapedTextStaysText(t *testing.T) {
	w := writer{rand.New(rand.NewPCG(2, 0))}
	for range 3000 {
		before, after, token := w.noise(), w.noise(), w.pick("${TfToken[TOKEN.1]}", "-8.109618304548591e+298")
		text := before + token + after
		for name, c := range map[string]struct{ template, want string }{
			"Escape":            {Escape(before + after), before + after},
			"EscapeAround":      {EscapeAround(text+token, Interpolated), before + "T" + after + "T"},
			"EscapeMarks":       {EscapeMarks(text), text},
			"Interpolated":      {Interpolated(before + "\b" + after), before + "\b" + after},
			"KeepByteOrderMark": {KeepByteOrderMark("\ufeff" + Escape(after)), "\ufeff" + after},
		} {
			if got := evaluated(t, c.template); got != c.want {
				t.Fatalf("%s gives %q, which is %q; want %q", name, c.template, got, c.want)
			}
		}
	}
}

func TestTraversals(t *testing.T) {
	for code, want := range map[string][]string{
		" a_b.c-d.metadata[0].name ": {"a_b", "c-d", "metadata", "0", "name"}, "a.0": {"a", "0"},
		"": nil, "a.b[c]": nil, "a.*.b": nil, "f(a.b)": nil, "a.b + 1": nil, "a.": nil, `"a"`: nil,
	} {
		if got, ok := Traversal(code); !slices.Equal(got, want) || ok != (want != nil) {
			t.Errorf("%q gives %q", code, got)
		}
	}
}

func TestNestingPastTheLimitIsUnclosed(t *testing.T) {
	for depth, closed := range map[int]bool{maxDepth: true, maxDepth + 1: false} {
		if _, ok := Lone(strings.Repeat(`${"`, depth) + strings.Repeat(`"}`, depth)); ok != closed {
			t.Errorf("at a depth of %d, closed is %v", depth, ok)
		}
	}
}

func FuzzTemplate(f *testing.F) {
	for _, seed := range []string{"", "$$${a}", `${a["}"]}`, "${<<E\n}\nE\n}", "${a /* } */}", "%{ if a ~}b%{ endif }", `${"\`, "${a#b}", "${~}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, template string) { agree(t, template) })
}
