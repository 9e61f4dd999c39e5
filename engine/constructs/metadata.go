package constructs

import (
	"strings"

	"github.com/aws/constructs-go/constructs/v10/kit"
)

// MetadataEntry is a note on a construct.
type MetadataEntry struct {
	Data any     `field:"required" json:"data" yaml:"data"`
	Type *string `field:"required" json:"type" yaml:"type"`
	// Trace holds the line that added the entry, if that was asked for.
	Trace *[]*string `field:"optional" json:"trace" yaml:"trace"`
}

// MetadataOptions adjusts Node.AddMetadata.
type MetadataOptions struct {
	StackTrace *bool `field:"optional" json:"stackTrace" yaml:"stackTrace"`
}

// IValidation is a check that runs at synth.
type IValidation interface {
	// Validate gives a message for each error.
	Validate() *[]*string
}

func (n *node) AddMetadata(kind *string, data any, options *MetadataOptions) {
	entry := MetadataEntry{Type: new(kit.Need("type_", kind)), Data: kit.Out(kit.In(data), nil)}
	if entry.Data == nil {
		return
	}
	if options != nil && options.StackTrace != nil && *options.StackTrace {
		entry.Trace = kit.Strings([]string{strings.TrimSuffix(kit.Here().Prefix(), ": ")})
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.metadata = append(n.metadata, entry)
}

func (n *node) Metadata() *[]*MetadataEntry {
	entries := []*MetadataEntry{}
	for _, entry := range locked(n, func() []MetadataEntry { return n.metadata }) {
		entries = append(entries, kit.Clone(&entry))
	}
	return &entries
}

func (n *node) AddValidation(validation IValidation) {
	kit.Given("validation", validation)
	n.mu.Lock()
	defer n.mu.Unlock()
	n.validations = append(n.validations, validation)
}

func (n *node) Validate() *[]*string {
	errors := []*string{}
	for _, validation := range locked(n, func() []IValidation { return n.validations }) {
		if found := validation.Validate(); found != nil {
			errors = append(errors, *found...)
		}
	}
	return &errors
}
