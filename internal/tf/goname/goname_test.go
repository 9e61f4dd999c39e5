package goname

import (
	"go/token"
	"testing"
)

func TestPascal(t *testing.T) {
	for wire, want := range map[string]string{
		"api_groups": "ApiGroups", "apiGroups": "ApiGroups", "nonResourceURLs": "NonResourceUrls", "infraID": "InfraId",
		"CIDRBlock": "CidrBlock", "useIPv4": "UseIpv4", "s3_bucket": "S3Bucket", "k8s": "K8S", "a.b/c-d": "ABCD",
		"type": "Type", "$ref": "Ref", "3d": "X3D", "": "X", "*": "X", "été": "Été", "日本": "X日本",
	} {
		if got := Pascal(wire); got != want || !token.IsIdentifier(got) || !token.IsExported(got) {
			t.Errorf("Pascal(%q) = %q, want %q", wire, got, want)
		}
	}
}

func TestSuffix(t *testing.T) {
	for wire, want := range map[string]string{"": "", "*": "", "1": "1", "/v1beta1": "V1Beta1", "ByUser": "ByUser", "AWS": "Aws"} {
		if got := Suffix(wire); got != want {
			t.Errorf("Suffix(%q) = %q, want %q", wire, got, want)
		}
	}
}

func TestUnexported(t *testing.T) {
	for name, want := range map[string]string{"DNSZone": "dNSZone", "Été": "été"} {
		if got := Unexported(name); got != want {
			t.Errorf("Unexported(%q) = %q, want %q", name, got, want)
		}
	}
}
