package manifest

import (
	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/internal/tf"
)

// Literal marks text that is to reach the cluster, or rendered YAML, with its "${" and "%{": a shell
// script, or a variable for Flux. cdktf's tokens in the text still resolve. It serves for map keys too.
func Literal(text string) *string { return new(binding.Literal(text)) }

// keepByteOrderMarks puts an empty expression before each text that starts with one, as Terraform would drop it.
func keepByteOrderMarks(value any) any {
	switch v := value.(type) {
	case string:
		return tf.KeepByteOrderMark(v)
	case []any:
		for i, item := range v {
			v[i] = keepByteOrderMarks(item)
		}
	case map[string]any:
		for key, item := range v {
			v[key] = keepByteOrderMarks(item)
		}
	}
	return value
}

// ReadYAML gives a config for each object in YAML or JSON text, which may be an export from kubectl.
// The name is that of the file, for errors. The text keeps its "${" and "%{".
//
// The configs can be deployed with [NewManifestList], rendered, or put among a SyncSet's resources.
func ReadYAML(name string, text []byte) ([]*ManifestConfig, error) {
	documents, err := objects.ReadNamed(name, text)
	if err != nil {
		return nil, err
	}
	configs := make([]*ManifestConfig, len(documents))
	for i, document := range documents {
		configs[i] = &ManifestConfig{Manifest: document.Value}
	}
	return configs, nil
}
