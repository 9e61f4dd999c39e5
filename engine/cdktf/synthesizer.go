package cdktf

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// IStackSynthesizer writes a stack.
type IStackSynthesizer interface {
	Synthesize(session ISynthesisSession)
}

// ISynthesisSession is one synth.
type ISynthesisSession interface {
	Manifest() Manifest
	Outdir() *string
	SkipValidation() *bool
}

type session struct {
	manifest       Manifest
	outdir         string
	skipValidation bool
}

func (s *session) Manifest() Manifest { return s.manifest }

func (s *session) Outdir() *string { return new(s.outdir) }

func (s *session) SkipValidation() *bool { return new(s.skipValidation) }

type synthesizer struct{ stack *stack }

func (y *synthesizer) Synthesize(session ISynthesisSession) {
	s, m := y.stack, kit.Given("session", session).Manifest().entries()
	a, inApp := above[*app](s.self)
	s.inSynth.Store(inApp && a.manifest == m)
	defer s.inSynth.Store(false)

	s.applyAspects()
	if !or(session.SkipValidation(), false) {
		s.outer().RunAllValidations()
	}
	entry := m.forStack(s)
	inside := func(name *string) string { return filepath.Join(*session.Outdir(), filepath.FromSlash(*name)) }
	must := func(err error) {
		if err != nil {
			panic(s.mistake("%w", err))
		}
	}
	s.walk(func(_ constructs.IConstruct, base any) {
		if file, ok := base.(*asset); ok {
			if err := file.write(inside(entry.WorkingDirectory)); err != nil {
				panic(file.mistake("%w", err))
			}
		}
	})

	annotations, errors := annotationsIn(s.self)
	entry.Annotations = &annotations
	if errors != nil && os.Getenv("CDKTF_CONTINUE_SYNTH_ON_ERROR_ANNOTATIONS") == "" {
		panic(kit.Mistake("Encountered Annotations with level \"ERROR\":\n  %s", strings.Join(errors, "\n  ")))
	}

	name, content := entry.SynthesizedStackPath, s.output()
	if m.hcl {
		text := s.hclOutput()
		must(writeFile(inside(name), 0o644, func(to io.Writer) error {
			_, err := io.WriteString(to, text)
			return err
		}))
		name = entry.StackMetadataPath
	}
	must(writeFile(inside(name), 0o644, func(to io.Writer) error { return writeJSON(to, content) }))
}

type validation func() []string

func (v validation) Validate() *[]*string { return kit.Strings(v()) }

func (s *stack) RunAllValidations() {
	var errors []string
	for _, c := range *s.node.FindAll("") {
		for _, message := range *c.Node().Validate() {
			errors = append(errors, "["+*c.Node().Path()+"] "+*message)
		}
	}
	if errors != nil {
		panic(kit.Mistake("Validation failed with the following errors:\n  %s", strings.Join(errors, "\n  ")))
	}
}
