package check

import (
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/schema"
)

var ruleSecret = define("terraform/literal-secret", Warning, "A secret is written as a literal, and so into `cdk.tf.json`.")

// secretKeys are the attributes that hold secrets, in providers that do not all mark them as sensitive.
var secretKeys = map[string]bool{
	"token": true, "password": true, "client_key": true, "client_secret": true, "client_certificate_password": true,
	"oidc_token": true, "oidc_request_token": true, "access_token": true, "credentials": true,
	"configuration_protected_settings": true, "https_key_base64": true, "ssh_private_key_base64": true, "secret_key_base64": true,
	"account_key": true, "sas_token": true, "client_certificate_base64": true,
}

func isSecretKey(key string) bool { return secretKeys[key] }

// mayBeSecret reports whether a message must not quote the value. It errs towards yes.
func (v value) mayBeSecret() bool {
	isConfigMap := v.o.Kind == "ConfigMap" || v.o.Kind == "" && v.o.host != nil && v.o.host.Kind == "ConfigMap"
	return slices.ContainsFunc(v.steps(), func(s step) bool {
		key := strings.ToLower(s.key)
		return isSecretKey(key) || key == "data" && !isConfigMap || key == "stringdata" || key == "parameters_content" || strings.HasSuffix(key, "url") ||
			slices.ContainsFunc([]string{"password", "token", "secret", "privatekey", "accountkey", "protected"}, func(word string) bool {
				return strings.Contains(key, word) && !strings.HasSuffix(key, "ref")
			})
	})
}

// checkSecrets looks where secrets go whatever the schema says. Those that a schema marks are found with its rules.
func (o *Object) checkSecrets() {
	switch {
	case o.arm != "":
		o.checkARMSecrets()
	case !o.templates:
	case o.Kind == "Secret" && o.group == "":
		for _, key := range []string{"data", "stringData", "binaryData"} {
			checkSecret(o.root.get(key))
		}
	case o.host != nil || o.Kind != "":
	case o.block.Mode == schema.ModeProvider || azureKinds[o.block.Type] != "":
		checkSecretKeys(o.root)
	}
}

func checkSecretKeys(v value) {
	if _, isList := v.raw.([]any); isList {
		for item := range v.items() {
			checkSecretKeys(item)
		}
		return
	}
	for key, member := range v.entries() {
		text, _ := member.given()
		switch {
		case key.text == "credentials" && !strings.HasPrefix(strings.TrimSpace(text), "{"): // The path of a file.
		case isSecretKey(key.text):
			checkSecret(member)
		case key.text == "url" && hasPassword(text):
			member.report(ruleSecret, "the URL holds a password, which will be written into cdk.tf.json; pass it as a credential, from a sensitive variable")
		case key.text != "configuration_settings" && key.text != "kustomizations" && key.text != "//":
			checkSecretKeys(member)
		}
	}
}

func hasPassword(url string) bool {
	_, rest, _ := strings.Cut(url, "://")
	authority, _, _ := strings.Cut(rest, "/")
	user, _, found := strings.Cut(authority, "@")
	return found && strings.Contains(user, ":")
}

func checkSecret(v value) {
	if t := v.term(); t.text != "" && (t.known || isWrappedLiteral(t.text)) {
		v.report(ruleSecret, "this secret is a literal, which will be written into cdk.tf.json; pass a sensitive Terraform variable or a data source's attribute")
	}
	for _, member := range v.entries() {
		checkSecret(member)
	}
}

// isWrappedLiteral reports whether a template only hides or encodes a quoted string, as ${sensitive("x")} does.
func isWrappedLiteral(template string) bool {
	rest, ok := strings.CutPrefix(template, "${")
	for {
		name, argument, _ := strings.Cut(rest, "(")
		if name != "sensitive" && name != "base64encode" && name != "tostring" {
			break
		}
		rest = argument
	}
	rest = strings.TrimRight(rest, ")}")
	return ok && len(rest) > 2 && rest[0] == '"' && rest[len(rest)-1] == '"' && !strings.Contains(strings.ReplaceAll(rest, "$${", ""), "${")
}
