// Package cloud is what the provider asks of a cloud's API, and how it compares the answers.
// One Terraform resource in package plugin drives every Service.
package cloud

import (
	"context"
	"errors"
)

// Object is a JSON object. Its numbers are int64 where they are whole and float64 elsewhere, as Decode gives them.
// Nobody changes one that they were given.
type Object = map[string]any

// Resource is a Terraform block, with every value known.
type Resource struct {
	// ID names the resource to the service and in an import. It is empty only for Locate.
	ID string
	// Address is as configured for Locate, and has its defaults everywhere else.
	Address map[string]string
	Body    Object
	// Options holds the attributes that only this Terraform type has, such as force_delete, by name.
	Options Object
	// Output is the last answer that the state has. It is nil before the first.
	Output Object
	// Warn shows the user a warning.
	Warn func(summary, detail string)
	// Hide keeps a secret that the service has fetched out of all later messages.
	Hide func(secret string)
}

// Service is one Terraform type. An answer becomes the attribute output, so it holds no secret.
// The context of a write has the user's timeout. An error should have the service's own message.
type Service interface {
	// Locate checks an address, and gives the ID and the address with its defaults. It sends no request.
	Locate(r Resource) (id string, parts map[string]string, err error)
	// Parse is the reverse, for an import. It gives the ID as Locate spells it, the Address and any Options that follow from it.
	Parse(id string) (Resource, error)
	// Moved gives the ID in the state of another provider's resource, or "" if that cannot move here.
	Moved(terraformType string, state Object) string

	// Get gives nil for a resource that does not exist.
	Get(ctx context.Context, r Resource) (Object, error)
	// Create gives ErrExists for a resource that someone else has made. With any other error it gives an answer, even
	// an empty one, if it may have made the resource. Terraform then keeps that as tainted, and the next apply replaces it.
	Create(ctx context.Context, r Resource) (Object, error)
	// Update is given the body that the state shows, with any drift.
	Update(ctx context.Context, r Resource, before Object) (Object, error)
	// Delete succeeds for a resource that is gone.
	Delete(ctx context.Context, r Resource) error

	// Inputs gives the fields of an answer that a body could set, in a body's form, and with any set in one order.
	// Drift is a difference between those of the last write's answer and today's.
	Inputs(r Resource, answer Object) Object
	// Expected gives what Inputs should include once r.Body is stored: it has no write-only field, and that same order.
	Expected(r Resource) Object
	// CreateOnly lists the fields of a body that an update cannot change. It may read only r.Options.
	CreateOnly(r Resource) []Field
}

// Field is a create-only field.
type Field struct {
	Path []string
	// Default is what the service takes where the field is unset, or nil if we cannot know.
	Default any
}

// LeftOut stands in the place of a text from the service.
const LeftOut = "the service's own words are left out, as they may quote a secret"

// ErrExists is for Create, and ErrAbsent for a lookup. ErrUnknown is for any method of a Service that was made without settings.
var (
	ErrExists  = errors.New("it exists already")
	ErrAbsent  = errors.New("it does not exist")
	ErrUnknown = errors.New("the provider's settings are not known until the apply")
)

// Existing takes the results of a Get, and gives ErrAbsent where that found nothing.
func Existing(answer Object, err error) (Object, error) {
	if err == nil && answer == nil {
		return nil, ErrAbsent
	}
	return answer, err
}
