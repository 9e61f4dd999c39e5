package check

import (
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/tf"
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
	return slices.ContainsFunc(v.path().Keys(), func(key string) bool {
		key = strings.ToLower(key)
		return isSecretKey(key) || key == "data" && !isConfigMap || key == "stringdata" || key == "parameters_content" || strings.HasSuffix(key, "url") ||
			namesSecret(key) && !strings.HasSuffix(key, "ref")
	})
}

// namesSecret reports whether lower-case text has a word in it that speaks of a secret.
func namesSecret(text string) bool {
	return slices.ContainsFunc([]string{"password", "token", "secret", "privatekey", "accountkey", "protected"}, func(word string) bool {
		return strings.Contains(text, word)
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
	code, _ := tf.Lone(template)
	words := tf.Words(code)
	return len(words) > 0 && literalLength(words) == len(words)
}

// literalLength gives the number of words that make up a string with nothing to evaluate, and the calls that only
// hide or encode it. It is 0 where the words start otherwise, or the string is empty.
func literalLength(words []tf.Word) int {
	calls := 0
	for ; len(words) > 2 && words[1].Source == "(" && slices.Contains([]string{"sensitive", "base64encode", "tostring"}, words[0].Source); calls++ {
		words = words[2:]
	}
	if len(words) <= calls || slices.ContainsFunc(words[1:1+calls], func(w tf.Word) bool { return w.Source != ")" }) {
		return 0
	}
	if parts := slices.Collect(words[0].Parts()); len(parts) != 1 || parts[0].Kind != tf.Text {
		return 0
	}
	return 3*calls + 1
}

// checkARMSecrets looks for literals among the secure parameters of package arm's deployments,
// which it writes as ${sensitive(jsonencode({"secrets" = {...}}))} with each token inside a call.
func (o *Object) checkARMSecrets() {
	content, _ := o.block.Body["parameters_content"].(string)
	if code, ok := tf.Lone(content); ok {
		content = code // Any other is JSON, which reads as code too.
	}
	if !o.block.Planned && hasLiteralMember(memberWords(tf.Words(content), `"secrets"`)) {
		o.body().member("parameters_content").report(ruleSecret, "a secret is a literal, which will be written into cdk.tf.json; pass a sensitive Terraform variable or a Key Vault reference")
	}
}

func assigns(w tf.Word) bool { return w.Source == "=" || w.Source == ":" }

// memberWords gives the words inside the braces that follow a key of the outermost object.
func memberWords(words []tf.Word, key string) []tf.Word {
	start, braces := 0, 0
	for i, w := range words {
		switch w.Source {
		case "{":
			if braces++; braces == 2 && i > 2 && assigns(words[i-1]) && words[i-2].Source == key {
				start = i + 1
			}
		case "}":
			if braces--; braces == 1 && start > 0 {
				return words[start:i]
			}
		}
	}
	return nil
}

// hasLiteralMember reports whether a member of an object, at any depth outside calls, is a literal string.
func hasLiteralMember(words []tf.Word) bool {
	calls := 0
	for i, w := range words {
		switch {
		case w.Source == "(":
			calls++
		case w.Source == ")":
			calls--
		case calls == 0 && assigns(w) && literalLength(words[i+1:]) > 0:
			return true
		}
	}
	return false
}
