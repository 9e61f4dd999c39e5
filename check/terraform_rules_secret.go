package check

import (
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/kube"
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
		return isSecretKey(key) || (key == "data" || key == "binarydata" || key == "binary_data") && !isConfigMap || key == "stringdata" || key == "parameters_content" || strings.HasSuffix(key, "url") ||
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
	case o.block == nil || o.block.Planned:
	case o.arm != "":
		o.checkAzureSecrets()
	case !o.templates:
	case o.Kind == "Secret" && o.group == "":
		for _, key := range []string{"data", "stringData", "binaryData"} {
			checkSecretData(o.root.get(key))
		}
	case o.host != nil || o.Kind != "":
	case o.block.Mode == schema.ModeProvider || azureKinds[o.block.Type] != "":
		checkSecretKeys(o.root)
	}
}

// checkSecretData passes over the keys that stand beside a credential, and are none themselves.
func checkSecretData(data value) {
	if _, isMap := data.raw.(map[string]any); !isMap {
		checkSecret(data)
	}
	for key, member := range data.entries() {
		if !key.is("username") && !key.is("known_hosts") {
			checkSecret(member)
		}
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
		// Azure's client certificate has its private key in it, unlike that of Kubernetes.
		case isSecretKey(key.text), key.text == "client_certificate" && (v.key == "azure" || v.o.Type() == "azurerm"):
			checkSecret(member)
		case key.text == "url":
			checkURLSecret(member)
		case key.text != "configuration_settings" && key.text != "kustomizations" && key.text != "//":
			checkSecretKeys(member)
		}
	}
}

func checkURLSecret(v value) {
	if url, _ := v.given(); hasPassword(url) && !v.o.block.Planned {
		v.report(ruleSecret, "the URL holds a password, which will be written into cdk.tf.json; pass it as a credential, from a sensitive variable")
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

// checkAzureSecrets looks in a resource that has ARM's names.
func (o *Object) checkAzureSecrets() {
	checkURLSecret(o.root.member("repositoryUrl"))
	for _, source := range o.fluxSources() {
		checkURLSecret(source.member("url"))
	}
	if o.template != nil {
		o.checkARMSecrets()
		return
	}
	for key, v := range o.top(o.top(o.apart(direct.SecretValues)).member("properties").raw).entries() {
		if key.text != "ociRepository" { // Its certificates and verification keys are public.
			checkSecret(v)
		}
	}
	blob := o.root.member("azureBlob")
	principal := blob.member("servicePrincipal")
	// An override may put a secret into the body itself.
	for _, v := range []value{
		o.root.member("configurationProtectedSettings"), blob.member("accountKey"), blob.member("sasToken"),
		principal.member("clientSecret"), principal.member("clientCertificate"), principal.member("clientCertificatePassword"),
		o.root.member("ociRepository").member("tlsConfig").member("privateKey"),
	} {
		checkSecret(v)
	}
}

// checkARMSecrets looks for literals among the secure parameters of package arm's deployments,
// which it writes as ${sensitive(jsonencode({"secrets" = {...}}))} with each token inside a call.
func (o *Object) checkARMSecrets() {
	content, _ := o.block.Body["parameters_content"].(string)
	if code, ok := tf.Lone(content); ok {
		content = code // Any other is JSON, which reads as code too.
	}
	// A member has its field's name, and perhaps a number.
	isPublic := func(key string) bool {
		return o.root.member("ociRepository").set() && kube.Pattern(`^"(caCertificate|clientCertificate|verificationConfig)\d*"$`).MatchString(key)
	}
	if hasLiteralMember(memberWords(tf.Words(content), `"secrets"`), isPublic) {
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
func hasLiteralMember(words []tf.Word, skip func(key string) bool) bool {
	calls := 0
	for i, w := range words {
		switch {
		case w.Source == "(":
			calls++
		case w.Source == ")":
			calls--
		case calls == 0 && i > 0 && assigns(w) && !skip(words[i-1].Source) && literalLength(words[i+1:]) > 0:
			return true
		}
	}
	return false
}
