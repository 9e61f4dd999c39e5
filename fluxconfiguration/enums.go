package fluxconfiguration

// The provider's schema does not list its enums. Those that it shares with [ArmFluxConfiguration],
// GitProvider, Scope and SubstituteFromKind, are generated with that.

// The values of a Git repository's ReferenceType.
const (
	ReferenceTypeBranch = "branch"
	ReferenceTypeCommit = "commit"
	ReferenceTypeSemver = "semver"
	ReferenceTypeTag    = "tag"
)

// The protected settings that Azure reads a source's credentials from. Their values are in base64.
const (
	SettingBucketSecretKey = "bucketSecretKey"
	SettingHttpsKey        = "httpsKey"
	SettingSshPrivateKey   = "sshPrivateKey"
)
