package status

import (
	"encoding/json"
	"io"
	"regexp"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
)

// diagnosticsIn reads the log of a command that ran with -json.
func diagnosticsIn(log io.Reader) (all []tfjson.Diagnostic) {
	for decoder := json.NewDecoder(log); ; {
		var message struct{ Diagnostic *tfjson.Diagnostic }
		if decoder.Decode(&message) != nil {
			return all
		}
		if message.Diagnostic != nil {
			all = append(all, *message.Diagnostic)
		}
	}
}

// excerpt finds the lines in which Terraform quotes a configuration and its values, which may be secret.
var excerpt = regexp.MustCompile(`^\s+(on |with |\d+:|[├│])`)

// diagnosticsOf reads the errors that a command printed as text.
func diagnosticsOf(err error) (all []tfjson.Diagnostic) {
	for line := range strings.Lines(err.Error()) {
		if summary, starts := strings.CutPrefix(line, "Error: "); starts {
			all = append(all, tfjson.Diagnostic{Severity: tfjson.DiagnosticSeverityError, Summary: summary})
		} else if len(all) > 0 && !excerpt.MatchString(line) {
			all[len(all)-1].Detail += line
		}
	}
	return all
}

// sentence gives a diagnostic on one line, without its excerpt.
func sentence(d tfjson.Diagnostic) string {
	return strings.TrimSuffix(strings.Join(strings.Fields(strings.TrimSpace(d.Summary)+": "+d.Detail), " "), ":")
}

var (
	initAdvice = regexp.MustCompile(`(terraform|tofu) init`)
	// noAnswer has the words of Go's network packages, in which the providers and the backends are written.
	noAnswer = regexp.MustCompile(`dial tcp|no such host|connection reset|i/o timeout|TLS handshake timeout|Client\.Timeout exceeded|connection lost|": (unexpected )?EOF`)
)

func asksForInit(d tfjson.Diagnostic) bool {
	return d.Severity == tfjson.DiagnosticSeverityError && initAdvice.MatchString(sentence(d))
}

func tellsOfNoAnswer(d tfjson.Diagnostic) bool { return noAnswer.MatchString(sentence(d)) }
