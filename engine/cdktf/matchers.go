package cdktf

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/aws/constructs-go/constructs/v10/kit"
)

// Testing_ToBeValidTerraform runs init and validate on each stack in the folder that [Testing_FullSynth] gave.
// TERRAFORM_BINARY_NAME names another program than terraform.
func Testing_ToBeValidTerraform(received *string) *bool {
	var written struct {
		Stacks map[string]struct{ WorkingDirectory string }
	}
	data, err := os.ReadFile(filepath.Join(kit.Need("received", received), *Manifest_FileName()))
	if err != nil || json.Unmarshal(data, &written) != nil {
		return new(false)
	}
	for _, entry := range written.Stacks {
		for _, command := range []string{"init", "validate"} {
			terraform := exec.Command(cmp.Or(os.Getenv("TERRAFORM_BINARY_NAME"), "terraform"), command)
			if terraform.Dir = filepath.Join(*received, entry.WorkingDirectory); terraform.Run() != nil {
				return new(false)
			}
		}
	}
	return new(true)
}

// hasBlock looks in the result of [Testing_Synth] for a block that has at least the properties.
func hasBlock(received *string, mode string, blockType *string, properties *map[string]any) *bool {
	var document object
	if json.Unmarshal([]byte(kit.Need("received", received)), &document) != nil {
		panic(kit.Mistake("received is not JSON; pass the result of Testing_Synth"))
	}
	byType, _ := document[mode].(object)
	bodies := bodiesOf(byType[kit.Need("resourceType", blockType)])
	want := objectIn(properties)
	return new(slices.ContainsFunc(bodies, func(body any) bool { return includes(body, want) }))
}

// includes lets a map have more keys than want. A list must have the same length.
func includes(got, want any) bool {
	switch w := want.(type) {
	case object:
		members, ok := got.(object)
		for key, value := range w {
			member, has := members[key]
			ok = ok && has && includes(member, value)
		}
		return ok
	case []any:
		items, ok := got.([]any)
		return ok && slices.EqualFunc(items, w, includes)
	case kit.Absent:
		return got == nil
	}
	return got == want
}

// Testing_ToHaveResource reports whether the result of [Testing_Synth] has such a block.
func Testing_ToHaveResource(received, resourceType *string) *bool {
	return hasBlock(received, "resource", resourceType, nil)
}

// Testing_ToHaveResourceWithProperties also wants the block to have at least these attributes.
func Testing_ToHaveResourceWithProperties(received, resourceType *string, properties *map[string]any) *bool {
	return hasBlock(received, "resource", resourceType, properties)
}

// Testing_ToHaveDataSource reports whether the result of [Testing_Synth] has such a block.
func Testing_ToHaveDataSource(received, resourceType *string) *bool {
	return hasBlock(received, "data", resourceType, nil)
}

// Testing_ToHaveDataSourceWithProperties also wants the block to have at least these attributes.
func Testing_ToHaveDataSourceWithProperties(received, resourceType *string, properties *map[string]any) *bool {
	return hasBlock(received, "data", resourceType, properties)
}

// Testing_ToHaveProvider reports whether the result of [Testing_Synth] has such a block.
func Testing_ToHaveProvider(received, resourceType *string) *bool {
	return hasBlock(received, "provider", resourceType, nil)
}

// Testing_ToHaveProviderWithProperties also wants the block to have at least these attributes.
func Testing_ToHaveProviderWithProperties(received, resourceType *string, properties *map[string]any) *bool {
	return hasBlock(received, "provider", resourceType, properties)
}
