package main

import (
	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/schema"
)

func hubIamPolicy() hubDescription {
	version := &schema.Type{Kind: schema.Integer, Enum: []any{0.0, 1.0, 3.0}, Default: 3.0}
	binding := named("HubBinding", object(
		noted(required("role", text), `"roles/NAME", or the path of a custom role.`),
		noted(required("members", listOf(text)), `Principals, such as "group:sre@example.com", in any order.`),
		optional("condition", named("HubCondition", object(
			required("title", text), noted(required("expression", text), "In CEL."), optional("description", text), optional("location", text),
		))),
	))
	auditConfig := named("HubAuditConfig", object(
		noted(required("service", text), `A service's host name, or "allServices".`),
		required("auditLogConfigs", listOf(named("HubAuditLogConfig", object(
			required("logType", enum("HubLogType", "ADMIN_READ", "DATA_READ", "DATA_WRITE")),
			optional("exemptedMembers", listOf(text)),
		)))),
	))
	return hubDescription{
		goName: "HubMembershipIamPolicy", terraformType: direct.HubIamPolicy,
		manages: "sets all of a membership's IAM, with conditions and audit configs.", reads: "reads a membership's IAM policy.",
		fields: []*schema.Field{
			optional("bindings", listOf(binding)),
			optional("auditConfigs", listOf(auditConfig)),
			noted(optional("version", version), "A condition needs 3. Read back, it is 1 for a policy that has none."),
			noted(optional("etag", text), "A write fails unless the policy still has this one. Unset, it is that of the last refresh."),
		},
		inputs: []*schema.Field{
			noted(optional("updateMask", defaulting(text, "bindings,etag,auditConfigs")), "What it does not name is neither written nor compared."),
		},
		lookupInputs: []*schema.Field{noted(optional("optionsRequestedPolicyVersion", version), "Below 3, Google hides the conditions.")},
	}
}
