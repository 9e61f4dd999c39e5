package check

import (
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/kube"
)

var (
	ruleGitCredentials = define("flux/credentials", Warning, "Credentials do not fit the Git URL's scheme.")
	ruleSourceURL      = define("flux/url", Warning, "A source's URL has the wrong scheme, a port that is not a number, or an OCI tag.")
	ruleSemver         = define("flux/semver", Error, "A semver range is malformed.")
	ruleInterval       = define("flux/interval", Error, "An interval or timeout is zero, negative or too long.")
	ruleSubstitution   = define("flux/substitution-name", Error, "A post-build variable has a name that Flux refuses.")
)

var fluxName = syntax{func(s string) bool { return len(s) <= 30 && kube.IsDNSWord(s) }, "at most 30 lower-case letters, digits and '-', with a letter or digit at each end"}

// fluxSources gives each place where a Flux configuration may have its source.
func (o *Object) fluxSources() []value {
	root := o.root
	return []value{root.spelt("git_repository", "gitRepository"), root.member("bucket"), root.spelt("blob_storage", "azureBlob"), root.member("ociRepository")}
}

func (o *Object) checkFlux() {
	root := o.root
	for _, source := range o.fluxSources() {
		if source.filled() {
			checkIntervals(source)
			checkPort(source.member("url"))
		}
	}
	if git := root.spelt("git_repository", "gitRepository"); git.filled() {
		o.checkGit(git)
	}
	if oci := root.member("ociRepository"); oci.filled() {
		checkOCI(oci)
	}
	if o.native {
		checkFluxArguments(root)
	}
	kustomizations := o.kustomizations()
	for _, k := range kustomizations {
		checkIntervals(k.at)
		for key, v := range k.at.spelt("post_build", "postBuild").member("substitute").entries() {
			if key.known && !kube.Pattern(`^[_A-Za-z]\w*$`).MatchString(key.text) {
				v.report(ruleSubstitution, "Flux refuses this name; use only letters, digits and '_', and do not start with a digit")
			}
		}
	}
	checkKustomizations(kustomizations)
}

func checkIntervals(parent value) {
	for _, names := range [][2]string{
		{"sync_interval_in_seconds", "syncIntervalInSeconds"}, {"timeout_in_seconds", "timeoutInSeconds"}, {"retry_interval_in_seconds", "retryIntervalInSeconds"},
	} {
		v := parent.spelt(names[0], names[1])
		if n, known := v.number(); known && n < 1 {
			v.report(ruleInterval, "must be at least 1 second; leave it out for the default")
		} else if n > 35791394 && v.o.native && parent.key != "git_repository" {
			v.report(ruleInterval, "must be at most 35791394 seconds")
		}
	}
}

// checkPort finds Git's short form, host:path, after a scheme. It reads the known start of a template too.
func checkPort(url value) {
	if kube.Pattern(`^\w+://([^/]*@)?[^/@:\[{]+:\d*[^/@{\d?#][^/@{]*(/|$)`).MatchString(url.term().text) {
		url.report(ruleSourceURL, "Flux reads what follows the host's colon as a port, and this is not a number; put a slash before the path")
	}
}

func checkOCI(oci value) {
	v := oci.member("url")
	url, known := v.given()
	rest, isOCI := strings.CutPrefix(url, "oci://")
	if _, repository, _ := strings.Cut(rest, "/"); known && !isOCI {
		v.report(ruleSourceURL, "Flux takes only a URL that starts with oci:// here")
	} else if strings.Contains(repository, ":") {
		v.report(ruleSourceURL, "Flux takes no tag or digest in the URL; move it to repositoryRef")
	}
	checkSemver(oci.member("repositoryRef").member("semver"))
}

func (o *Object) checkGit(git value) {
	protected := o.root.member("configurationProtectedSettings")
	ssh := []value{git.spelt("ssh_known_hosts_base64", "sshKnownHosts"), git.member("ssh_private_key_base64"), protected.member("sshPrivateKey")}
	https := []value{git.spelt("https_user", "httpsUser"), git.spelt("https_ca_cert_base64", "httpsCACert"), git.member("https_key_base64"), protected.member("httpsKey")}
	url := git.member("url").term()
	// A credential is usually a token. Whatever its value, it was put there to be used.
	misplaced := func(credentials []value, advice string) {
		i := slices.IndexFunc(credentials, func(v value) bool {
			return !v.empty() && (protected.set() || v.parent.key != protected.key) && !strings.Contains(v.term().text, "null")
		})
		if i >= 0 {
			credentials[i].report(ruleGitCredentials, "%s", advice)
		}
	}
	switch {
	case strings.HasPrefix(url.text, "https://"), strings.HasPrefix(url.text, "http://"):
		misplaced(ssh, "SSH credentials cannot sign in to an HTTP URL; use an ssh:// URL, or an HTTPS user and key")
	case strings.HasPrefix(url.text, "ssh://"), strings.HasPrefix(url.text, "git@"):
		misplaced(https, "HTTPS credentials cannot sign in to an SSH URL; use an https:// URL, or an SSH key")
	case url.known && url.text != "" && o.native:
		git.member("url").report(ruleAzureValue, "must start with https://, http://, ssh:// or git@")
	case url.known && url.text != "" && (strings.Contains(url.text, "://") || !strings.Contains(url.text, "@")):
		git.member("url").report(ruleSourceURL, "Flux clones only from https://, http:// or ssh://")
	}

	version := git.member("repositoryRef").member("semver")
	if o.native && git.member("reference_type").term().is("semver") {
		version = git.member("reference_value")
	}
	checkSemver(version)
}

func checkSemver(version value) {
	if text, _ := version.given(); text != "" && !kube.Pattern(semverRange).MatchString(text) {
		version.report(ruleSemver, "%s is not a semver range; write one such as \">=1.2.0 <2.0.0\" or \"1.x\"", version.shown())
	}
}

// semverRange is the grammar of github.com/Masterminds/semver, with which Flux reads a range.
const (
	semverWords      = `[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*`
	semverVersion    = `v?(\d+|[xX*])(\.(\d+|[xX*])){0,2}(-` + semverWords + `)?(\+` + semverWords + `)?`
	semverComparison = `(` + semverVersion + `\s+-\s+|(!?=|[<>]=?|=[<>]|~>?|\^)?\s*)` + semverVersion
	semverAll        = `\s*` + semverComparison + `((\s*,|\s)\s*` + semverComparison + `)*\s*`
	semverRange      = `^` + semverAll + `(\|\|` + semverAll + `)*$`
)

// checkFluxArguments repeats azurerm's own validation, which its schema does not state.
func checkFluxArguments(root value) {
	check := func(v value, form syntax, what string) {
		if v.set() {
			form.check(v, ruleAzureValue, what)
		}
	}
	choose := func(v value, choices ...string) {
		if v.set() {
			v.oneOf(ruleAzureValue, choices...)
		}
	}
	check(root.member("name"), fluxName, "name")
	check(root.member("namespace"), dnsLabel, "namespace")
	choose(root.member("scope"), "cluster", "namespace")
	checkExactlyOne(root, "git_repository", "bucket", "blob_storage")
	for k := range root.member("kustomizations").items() {
		check(k.member("name"), fluxName, "name")
		for from := range k.member("post_build").member("substitute_from").items() {
			choose(from.member("kind"), "ConfigMap", "Secret")
		}
	}

	git, bucket, blob := root.member("git_repository"), root.member("bucket"), root.member("blob_storage")
	choose(git.member("reference_type"), "branch", "tag", "semver", "commit")
	checkExclusive(git, "https_user", "local_auth_reference", "ssh_private_key_base64")
	checkExclusive(git, "local_auth_reference", "ssh_known_hosts_base64")
	checkNeeds(git, "https_user", "https_key_base64")
	checkNeeds(git, "https_key_base64", "https_user")
	checkNeeds(git, "https_ca_cert_base64", "https_user")
	checkExactlyOne(bucket, "access_key", "local_auth_reference")
	checkNeeds(bucket, "access_key", "secret_key_base64")
	checkNeeds(bucket, "secret_key_base64", "access_key")
	checkExactlyOne(blob, "account_key", "local_auth_reference", "managed_identity", "sas_token", "service_principal")
	checkExactlyOne(blob.member("service_principal"), "client_certificate_base64", "client_secret")
	for _, v := range []value{
		git.member("https_key_base64"), git.member("https_ca_cert_base64"), git.member("ssh_private_key_base64"),
		git.member("ssh_known_hosts_base64"), bucket.member("secret_key_base64"),
	} {
		if text, known := v.given(); known && !kube.IsBase64(strings.NewReplacer("\r", "", "\n", "").Replace(text)) {
			v.report(ruleAzureValue, "must be base64; encode it")
		}
	}
}
