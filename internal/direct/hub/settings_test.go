package hub

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func clearVariables(t *testing.T) {
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "GOOGLE_") || strings.HasPrefix(name, "GCLOUD_") || strings.HasPrefix(name, "CLOUDSDK_") {
			t.Setenv(name, "")
		}
	}
}

func TestSettingsFallBackOnVariables(t *testing.T) {
	clearVariables(t)
	for name, value := range map[string]string{
		"GOOGLE_CLOUD_PROJECT": "p", "GOOGLE_OAUTH_ACCESS_TOKEN": "t", "GOOGLE_CREDENTIALS": "c",
		"GOOGLE_IMPERSONATE_SERVICE_ACCOUNT": "i", "GOOGLE_BILLING_PROJECT": "b", "GOOGLE_GKE_HUB_CUSTOM_ENDPOINT": "e",
	} {
		t.Setenv(name, value)
	}
	for given, want := range map[Settings]Settings{
		{}:                                   {"p", "c", "t", "i", "b", "e"},
		{Project: "own", Credentials: "key"}: {"own", "key", "", "i", "b", "e"},
	} {
		if got := given.withVariables(); got != want {
			t.Errorf("%+v gives %+v, want %+v", given, got, want)
		}
	}
}

func TestCredentialsAreReadAndNeverQuoted(t *testing.T) {
	const key = `{"type":"authorized_user","refresh_token":"hush"}`
	file := filepath.Join(t.TempDir(), "key.json")
	if err := os.WriteFile(file, []byte(key), 0o600); err != nil {
		t.Fatal(err)
	}
	for given, valid := range map[string]bool{key: true, file: true, "hush": false, `{"hush`: false, `{"key":"hush"}`: false} {
		options, err := Settings{Credentials: given}.credentials()
		if valid != (len(options) == 1) || valid != (err == nil) || err != nil && strings.Contains(err.Error(), "hush") {
			t.Errorf("%s gives %d options and the error %v", given, len(options), err)
		}
	}
}
