package plugin

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
)

// cloudBlock is a cloud resource's configuration, plan or state, with the way to tell of it. What is unknown counts as unset, except in all.
type cloudBlock struct {
	cloud.Resource
	KeepOnDestroy bool `json:"keep_on_destroy"`
	Timeouts      timeouts

	service cloud.Service
	all     map[string]any
	to      *diag.Diagnostics
	secrets []string
}

func (c cloudResource) blockOf(value tftypes.Value, to *diag.Diagnostics) *cloudBlock {
	b := &cloudBlock{service: c.service(c.session), to: to}
	b.all, _ = plain(value).(map[string]any)
	decode(map[string]any{"keep_on_destroy": b.all["keep_on_destroy"], "timeouts": b.all["timeouts"]}, b)
	b.ID, b.Options = fields.Text(b.all, "id"), cloud.Object{}
	b.Body, _ = b.all["body"].(cloud.Object)
	b.Output, _ = b.all["output"].(cloud.Object)
	if b.ID != "" {
		decode(b.all["parts"], &b.Address)
	}
	for name := range c.options {
		if option := b.all[name]; option != nil && !hasUnknown(option) {
			b.Options[name] = option
		}
	}
	b.Hide = func(secret string) { b.secrets = append(b.secrets, secret) }
	b.Warn = func(summary, detail string) { to.AddWarning(summary, b.describe(detail)) }
	b.hide(b.all[direct.SecretValues])
	return b
}

func (b *cloudBlock) hide(value any) {
	switch v := value.(type) {
	case string:
		b.Hide(v)
	case map[string]any:
		for _, member := range v {
			b.hide(member)
		}
	}
}

// locate gives the ID and the parts that the configured address has today.
func (b *cloudBlock) locate() (id string, parts map[string]string, err error) {
	r := cloud.Resource{Options: b.Options, Warn: b.Warn, Hide: b.Hide}
	decode(b.all["address"], &r.Address)
	return b.service.Locate(r)
}

// pick gives the values of some attributes, to compare.
func (b *cloudBlock) pick(names ...string) (values []any) {
	for _, name := range names {
		values = append(values, b.all[name])
	}
	return values
}

// identity is what picks the resource out, and content what a write sends.
func (b *cloudBlock) identity() []any { return b.pick("address", "type") }
func (b *cloudBlock) content() []any {
	return b.pick("body", direct.SecretValues, direct.KeyVaultValues)
}

// answered gives the computed attributes.
func (b *cloudBlock) answered(answer cloud.Object) map[string]any {
	return map[string]any{"id": b.ID, "parts": texts(b.Address), "output": answer}
}

// describe names the resource. It cuts a text short, at a colon, before anything that may be a secret.
func (b *cloudBlock) describe(text string) string {
	isSecret := func(text string) bool {
		return slices.ContainsFunc(b.secrets, func(secret string) bool { return fields.QuotesText(text, secret) })
	}
	if isSecret(text) {
		first, _, _ := strings.Cut(text, ": ")
		if text = cloud.LeftOut; !isSecret(first) {
			text = first + ": " + cloud.LeftOut
		}
	}
	return strings.TrimPrefix(b.ID+": "+text, ": ")
}

func (b *cloudBlock) fail(ctx context.Context, summary string, err error) {
	if cause := context.Cause(ctx); cause != nil {
		err = fmt.Errorf("%w; %w", cause, err)
	}
	b.to.AddError(summary, b.describe(err.Error()))
}

func cloudLimited(ctx context.Context, timeout string) (context.Context, context.CancelFunc) {
	return limited(ctx, cmp.Or(timeout, cloudTimeout.String()))
}
