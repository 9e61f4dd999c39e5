package provider

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"github.com/fleetcdk/fleetcdk/schema"
)

// Parse reads "hashicorp/kubernetes@3.1.0".
func Parse(spec string) (schema.Provider, error) {
	source, version, _ := strings.Cut(spec, "@")
	if source == "" || version == "" || strings.Trim(version[:1], "0123456789") != "" {
		return schema.Provider{}, fmt.Errorf("provider %q: want SOURCE@VERSION with an exact version, such as hashicorp/kubernetes@3.1.0", spec)
	}
	return schema.Provider{Name: strings.ToLower(path.Base(source)), Source: source, Version: version}, nil
}

// Fetch asks Terraform, or the program named by TERRAFORM_BINARY_NAME, for a provider's schema.
func Fetch(ctx context.Context, p schema.Provider) (*Schemas, error) {
	dir, err := os.MkdirTemp("", "fleetcdk-schema-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	type object = map[string]any
	config, err := json.Marshal(object{"terraform": object{"required_providers": object{p.Name: object{"source": p.Source, "version": p.Version}}}})
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(dir, "main.tf.json"), config, 0o600); err != nil {
		return nil, err
	}
	if _, err := terraform(ctx, dir, "init", "-input=false", "-no-color"); err != nil {
		return nil, err
	}
	out, err := terraform(ctx, dir, "providers", "schema", "-json")
	if err != nil {
		return nil, err
	}
	return Decode(p, out)
}

func terraform(ctx context.Context, dir string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, cmp.Or(os.Getenv("TERRAFORM_BINARY_NAME"), "terraform"), args...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &stderr
	// With the user's own TF_DATA_DIR, init would write into their project's.
	cmd.Env = append(cmd.Environ(), "TF_DATA_DIR="+filepath.Join(dir, ".terraform"))
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, fmt.Errorf("a provider's schema comes from Terraform; install it, or set TERRAFORM_BINARY_NAME=tofu: %w", err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", strings.Join(cmd.Args, " "), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, nil
}
