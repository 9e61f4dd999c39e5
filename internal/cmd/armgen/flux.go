package main

import "github.com/fleetcdk/fleetcdk/schema"

var seconds = &schema.Type{Kind: schema.Integer, Minimum: new(1.0)}

func intervals() []*schema.Field {
	return []*schema.Field{optional("syncIntervalInSeconds", defaulting(seconds, 600)), optional("timeoutInSeconds", defaulting(seconds, 600))}
}

func source(fields ...*schema.Field) *schema.Type {
	t := extended(object(required("url", text)), fields...)
	return extended(t, append(intervals(), noted(optional("localAuthRef", text), "The name of a Kubernetes secret that holds the credentials."))...)
}

func fluxConfiguration() description {
	return description{
		goName: "ArmFluxConfiguration", armType: "fluxConfigurations", apiVersion: "2023-05-01", what: "a Flux v2 configuration", canForce: true,
		address: onCluster(matching(`^[a-z0-9]([-a-z0-9]{0,28}[a-z0-9])?$`)),
		fields: []*schema.Field{
			noted(optional("scope", defaulting(enum("Scope", "cluster", "namespace"), "cluster")), "It cannot change."),
			noted(optional("namespace", namespaceName()), "It cannot change."),
			noted(optional("sourceKind", enum("SourceKind", "GitRepository", "Bucket", "AzureBlob", "OCIRepository")), "Unset, it follows from the source that is set."),
			optional("gitRepository", source(
				optional("repositoryRef", object(optional("branch", text), optional("tag", text), optional("semver", text), optional("commit", text))),
				noted(optional("sshKnownHosts", text), "In base64."),
				optional("httpsUser", text),
				noted(optional("httpsCACert", text), "In base64."),
				noted(optional("provider", enum("GitProvider", "Azure", "Generic", "GitHub")), "Who vouches for Flux at the repository."),
			)),
			optional("bucket", source(
				required("bucketName", text),
				optional("insecure", defaulting(boolean, true)),
				noted(optional("accessKey", text), "The key's ID. Its secret is the protected setting bucketSecretKey."),
			)),
			optional("azureBlob", azureBlob()),
			optional("ociRepository", ociRepository()),
			noted(optional("kustomizations", mapOf(kustomization())), "By name."),
			secret("configurationProtectedSettings", mapOf(text)),
			optional("suspend", defaulting(boolean, false)),
			optional("waitForReconciliation", boolean),
			noted(optional("reconciliationWaitDuration", text), "An ISO 8601 duration, such as PT10M."),
			output("complianceState", enum("ComplianceState", "Compliant", "Non-Compliant", "Pending", "Suspended", "Unknown")),
			output("errorMessage", text),
			output("provisioningState", text),
			output("repositoryPublicKey", text),
			output("sourceSyncedCommitId", text),
			output("sourceUpdatedAt", text),
			output("statusUpdatedAt", text),
			output("statuses", listOf(objectStatus())),
		},
	}
}

func azureBlob() *schema.Type {
	return source(
		required("containerName", text),
		secret("accountKey", text),
		secret("sasToken", text),
		optional("managedIdentity", object(optional("clientId", text))),
		optional("servicePrincipal", object(
			optional("clientId", text),
			optional("tenantId", text),
			secret("clientSecret", text),
			secret("clientCertificate", text),
			secret("clientCertificatePassword", text),
			optional("clientCertificateSendChain", defaulting(boolean, false)),
		)),
	)
}

func ociRepository() *schema.Type {
	pem := func(name string) *schema.Field { return noted(secret(name, text), "PEM, in base64.") }
	return source(
		optional("repositoryRef", object(optional("tag", text), optional("semver", text), optional("digest", text))),
		optional("layerSelector", object(optional("mediaType", text), optional("operation", enum("LayerOperation", "extract", "copy")))),
		optional("verify", object(
			optional("provider", text),
			noted(optional("verificationConfig", mapOf(text)), "Public keys, in base64."),
			optional("matchOidcIdentity", listOf(object(optional("issuer", text), optional("subject", text)))),
		)),
		optional("insecure", defaulting(boolean, false)),
		optional("useWorkloadIdentity", defaulting(boolean, false)),
		optional("serviceAccountName", text),
		optional("tlsConfig", object(pem("caCertificate"), pem("clientCertificate"), pem("privateKey"))),
	)
}

func kustomization() *schema.Type {
	return extended(object(
		output("name", text),
		optional("path", text),
		optional("dependsOn", listOf(text)),
		optional("prune", defaulting(boolean, false)),
		optional("force", defaulting(boolean, false)),
		optional("wait", defaulting(boolean, true)),
		optional("postBuild", object(
			optional("substitute", mapOf(text)),
			optional("substituteFrom", listOf(object(
				required("kind", enum("SubstituteFromKind", "ConfigMap", "Secret")),
				required("name", text),
				optional("optional", defaulting(boolean, false)),
			))),
		)),
		optional("retryIntervalInSeconds", seconds),
	), intervals()...)
}

func objectStatus() *schema.Type {
	reference := named("ArmFluxConfigurationObjectReference", textOutputs("name", "namespace"))
	return extended(textOutputs("kind", "name", "namespace", "complianceState"),
		output("appliedBy", reference),
		output("statusConditions", listOf(textOutputs("type", "status", "reason", "message", "lastTransitionTime"))),
		output("helmReleaseProperties", object(
			output("helmChartRef", reference),
			output("lastRevisionApplied", integer),
			output("failureCount", integer),
			output("installFailureCount", integer),
			output("upgradeFailureCount", integer),
		)),
	)
}
