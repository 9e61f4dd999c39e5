package plugin

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/direct/cluster"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
)

// reporter tells of one object, and keeps the values of Secrets out of what it passes on from the server.
type reporter struct {
	to  *diag.Diagnostics
	ref cluster.Ref
	// objects holds every version of the object that the server might quote.
	objects []map[string]any
}

func (r *reporter) saw(objects ...map[string]any) { r.objects = append(r.objects, objects...) }

func (r *reporter) isSecret(message string) bool {
	return slices.ContainsFunc(r.objects, func(object map[string]any) bool { return fields.Quotes(message, object) })
}

const quotesSecret = "The server's own words are left out, as they may quote a Secret's value."

// explain gives an error's text.
func (r *reporter) explain(err error) string {
	status := cluster.Status(err)
	if status.Code == 0 || !r.isSecret(err.Error()) {
		return err.Error()
	}
	text := strings.TrimSpace(fmt.Sprint("status ", status.Code, " ", status.Reason))
	if status.Details != nil {
		for _, cause := range status.Details.Causes {
			text += fmt.Sprintf("; %s: %s", cause.Field, cause.Type)
		}
	}
	return text + ". " + quotesSecret
}

func (r *reporter) fail(summary string, err error) {
	r.to.AddError(summary, r.ref.String()+": "+r.explain(err))
}

func (r *reporter) warn(summary, detail string) { r.to.AddWarning(summary, r.ref.String()+": "+detail) }

// withWarnings passes on the server's, such as that a version is deprecated.
func (r *reporter) withWarnings(ctx context.Context) context.Context {
	return cluster.WithWarnings(ctx, func(text string) {
		if r.isSecret(text) {
			text = quotesSecret
		}
		r.warn("The server has a warning", text)
	})
}

// unchecked warns that a plan lacks the server's word, unless that is only to be expected.
func (r *reporter) unchecked(err error) {
	if !errors.Is(err, cluster.ErrUnknown) {
		r.warn(direct.UncheckedWarning, r.explain(err))
	}
}

// some joins the first few of many.
func some(items []string) string {
	const most = 10
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}
