// Package flowschema has typed constructs for API priority and fairness: the kinds FlowSchema and
// PriorityLevelConfiguration of flowcontrol.apiserver.k8s.io/v1.
//
// A FlowSchema picks out requests and sends them to a priority level, which gives them a share of the
// API server's seats. Each kind can be managed ([NewFlowSchema], [NewFlowSchemaList]), changed in part
// ([NewFlowSchemaPatch]) and read ([LookupFlowSchema], [LookupFlowSchemaList]).
// Package manifest renders them as YAML.
package flowschema

//go:generate go run ../internal/cmd/kindsgen flowschema
