package azure

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/security/keyvault/azsecrets"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
	"github.com/fleetcdk/fleetcdk/internal/kube"
)

// withSecrets gives the body as it is sent.
func (c *connection) withSecrets(ctx context.Context, r cloud.Resource) (cloud.Object, error) {
	body := r.Body
	for _, option := range []string{direct.SecretValues, direct.KeyVaultValues} {
		objects, _ := r.Options[option].(cloud.Object)
		for pointer, object := range objects {
			if !strings.HasPrefix(pointer, "/") {
				return nil, fmt.Errorf("%s: %q is not a JSON pointer", option, pointer)
			}
			members, _ := object.(cloud.Object)
			for key, value := range members {
				if option == direct.KeyVaultValues {
					secret, err := c.secret(ctx, value)
					if err != nil {
						return nil, fmt.Errorf("reading the secret %q of %s: %w", fields.Text(value, "name"), fields.Text(value, "vaultId"), err)
					}
					value = secret
				}
				r.Hide(fmt.Sprint(value))
				body = fields.With(body, value, append(direct.Steps(pointer), key)...)
			}
		}
	}
	return body, nil
}

// withoutQuotes takes out an answer's account of a failure if that may quote a secret, since plans show the output.
func (c *connection) withoutQuotes(ctx context.Context, r cloud.Resource, answer cloud.Object) cloud.Object {
	for name, replacement := range map[string]any{
		"errorMessage": cloud.LeftOut,
		"errorInfo":    cloud.Object{"code": fields.Text(answer, "properties", "errorInfo", "code"), "message": cloud.LeftOut},
	} {
		account := fields.Get(answer, "properties", name)
		if kube.IsEmpty(account) {
			continue
		}
		isQuoted := false
		r.Hide = func(secret string) { isQuoted = isQuoted || fields.QuotesText(fmt.Sprint(account), secret) }
		if _, err := c.withSecrets(ctx, r); err != nil || isQuoted {
			answer = fields.With(answer, replacement, "properties", name)
		}
	}
	return answer
}

// secret reads a keyvault.Secret, at the URL that Resource Manager gives for its vault.
func (c *connection) secret(ctx context.Context, reference any) (string, error) {
	id := fields.Text(reference, "vaultId")
	if !strings.Contains(strings.ToLower(id), "/providers/microsoft.keyvault/vaults/") {
		return "", errors.New("that is not the resource ID of a vault")
	}
	vault, err := c.get(ctx, id, "2023-07-01")
	if err != nil {
		return "", err
	} else if vault == nil {
		return "", errors.New("the vault does not exist")
	}
	client, err := azsecrets.NewClient(fields.Text(vault, "properties", "vaultUri"), c.credential,
		&azsecrets.ClientOptions{ClientOptions: c.options, DisableChallengeResourceVerification: c.isCustom})
	if err != nil {
		return "", err
	}
	secret, err := client.GetSecret(ctx, fields.Text(reference, "name"), fields.Text(reference, "version"), nil)
	if err != nil {
		return "", explained(err)
	} else if secret.Value == nil {
		return "", errors.New("it has no value")
	}
	return *secret.Value, nil
}
