package plugin

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/direct/cluster"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
)

// lookup is the data source for one object, or for many.
type lookup struct {
	*session
	many bool
}

func (l lookup) result() string {
	if l.many {
		return "objects"
	}
	return "object"
}

func (l lookup) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = direct.Name + "_" + l.result()
}

func (l lookup) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	attributes := map[string]schema.Attribute{
		"api_version": schema.StringAttribute{Required: true},
		"kind":        schema.StringAttribute{Required: true},
		"namespace":   schema.StringAttribute{Optional: true, Description: `For a kind that has namespaces it is "default" unless set.`},
		l.result():    schema.DynamicAttribute{Computed: true, Description: "What the server has, without managedFields or a Secret's values."},
		"sensitive_" + l.result(): schema.DynamicAttribute{Computed: true, Sensitive: true,
			Description: "The same with those values. It is null unless the kind is Secret."},
	}
	if l.many {
		attributes["label_selector"], attributes["field_selector"] = schema.StringAttribute{Optional: true}, schema.StringAttribute{Optional: true}
	} else {
		attributes["name"] = schema.StringAttribute{Required: true}
	}
	resp.Schema.Attributes = attributes
}

func (l lookup) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	config := plain(req.Config.Raw)
	ref := cluster.Ref{APIVersion: fields.Text(config, "api_version"), Kind: fields.Text(config, "kind"),
		Namespace: fields.Text(config, "namespace"), Name: fields.Text(config, "name")}
	r := &reporter{to: &resp.Diagnostics, ref: ref}
	ref.Namespace = cmp.Or(ref.Namespace, "default")
	found, err := l.find(cluster.Probing(ctx), ref, config)
	if errors.Is(err, cluster.ErrUnknown) {
		err = fmt.Errorf("%w; have the lookup depend on what makes the cluster, so that it is read then", err)
	}
	if err != nil {
		r.fail("Cannot read the object", err)
		return
	}
	results := map[string]any{l.result(): found}
	if direct.IsSecret(ref.Bare()) {
		results[l.result()], results["sensitive_"+l.result()] = fields.WithoutValues(found), found
	}
	resp.State.Raw = withAttributes(req.Config.Raw, req.Config.Raw.Type(), results)
}

func (l lookup) find(ctx context.Context, ref cluster.Ref, config any) (any, error) {
	tidy := func(object map[string]any) any { return fields.With(object, nil, "metadata", "managedFields") }
	if l.many {
		objects, err := l.client.List(ctx, ref, fields.Text(config, "label_selector"), fields.Text(config, "field_selector"))
		all := make([]any, len(objects))
		for i, object := range objects {
			all[i] = tidy(object)
		}
		return all, err
	}
	if ref.Name == "" {
		return nil, errors.New("the name is empty")
	}
	object, err := l.client.Get(ctx, ref)
	switch {
	case err != nil:
		return nil, err
	case object == nil:
		return nil, errors.New("it does not exist")
	case object["apiVersion"] != ref.APIVersion:
		return nil, fmt.Errorf("the server has this kind in %s, and not in %s", object["apiVersion"], ref.APIVersion)
	}
	return tidy(object), nil
}
