package manifest

import (
	"regexp"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/binding"
)

// The scripts are fixed text. All that comes from users reaches them in environment variables.

// prelude reads the provider's own variables where the cluster is the provider's. It stops rather
// than let kubectl fall back on another cluster.
const prelude = `set -e
if [ "$follow" = true ]; then
  [ -n "$kubeconfig" ] || kubeconfig=$KUBE_CONFIG_PATH
  [ -n "$context" ] || context=$KUBE_CTX
  if [ -z "$kubeconfig" ] || [ -n "$KUBE_HOST$KUBE_CTX_CLUSTER$KUBE_CTX_AUTH_INFO" ]; then
    echo "kubectl cannot tell which cluster the provider uses. Set Kubectl in the construct's config." >&2
    exit 1
  fi
fi
k() { kubectl --kubeconfig="$kubeconfig" --context="$context" --namespace="$namespace" "$@"; }
`

// handBack follows a change that left the object's managedFields in $owners. Once no one
// holds the annotation, it is set under the name of the server's own controller.
const handBack = `case $autoupdate:$owners in
  :* | *"f:$autoupdate"*) ;;
  *) k annotate "$target" --overwrite --field-manager=api-priority-and-fairness-config-producer-v1 "$autoupdate=true" ;;
esac
`

const applyScript = prelude + `owners=$(printf %s "$object" | k apply --server-side --field-manager="$manager" --force-conflicts="$force" -f - -o 'jsonpath={.metadata.managedFields}')
` + handBack

// releaseScript applies no fields, which gives them all up. The server refuses that if the object is
// not valid without them. Then they keep their values, and only the record of their owner goes.
const releaseScript = prelude + `live=$(k get "$target" --ignore-not-found -o 'jsonpath={.metadata.uid}')
if [ -z "$live" ] || [ "$live" != "$uid" ]; then
  echo "The object that was patched is gone, so there is nothing to release."
  exit
fi
show='jsonpath={.metadata.managedFields}'
if ! owners=$(printf %s "$object" | k apply --server-side --field-manager="$manager" -f - -o "$show"); then
  disown=$(k get "$target" -o "go-template=$template")
  owners=$(k patch "$target" --type=json --patch "$disown" -o "$show")
  echo "The object is not valid without the patched fields, so they keep their values."
fi
` + handBack

// disownTemplate is a Go template that writes the JSON patch which removes one manager's entry.
// It is a format for Terraform, which fills in the manager as a quoted string.
const disownTemplate = `{{range $i, $e := .metadata.managedFields}}{{if and (eq $e.manager %[1]s) (eq $e.operation "Apply")}}` +
	`[{"op": "test", "path": "/metadata/managedFields/{{$i}}/manager", "value": {{printf "%%q" $e.manager}}},` +
	` {"op": "remove", "path": "/metadata/managedFields/{{$i}}"}]{{end}}{{end}}`

const deleteScript = prelude + `k delete "$target" --ignore-not-found
`

var inputVariable = regexp.MustCompile(`\$(follow|kubeconfig|context|namespace|target|object|manager|force|autoupdate|uid|template)\b`)

// provisioner runs a script, with each variable that it reads taken from the resource's own input.
func provisioner(script, when string) *cdktf.LocalExecProvisioner {
	environment := map[string]*string{}
	for _, match := range inputVariable.FindAllStringSubmatch(script, -1) {
		environment[match[1]] = new("${self.input." + match[1] + "}")
	}
	if when == "create" {
		environment["object"] = new("${jsonencode(merge(self.triggers_replace.manifest, " +
			"{ metadata = merge(self.triggers_replace.manifest.metadata, self.triggers_replace.metadata) }))}")
	}
	return &cdktf.LocalExecProvisioner{
		Type: new("local-exec"), When: &when, Environment: &environment,
		// As an argument the script is quoted by this library. cdktf would garble it in HCL.
		Command: binding.Token(binding.Call{Function: "trimspace", Arguments: []any{script}}),
	}
}
