package plugin

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"k8s.io/apimachinery/pkg/util/json"
)

// memory is what a resource keeps in its private state. It is stored data: see stateVersion.
type memory struct {
	// Digest is that of the live object when it last had no drift. While it stays, the server need not be asked.
	Digest string `json:"digest,omitempty"`
	// Applied is the object as it was applied. It is kept only while the attributes show drift in its place.
	Applied map[string]any `json:"applied,omitempty"`
	// Adopting is set from an import or a move until the first apply. Former is the manager whose fields come with it.
	Adopting bool   `json:"adopting,omitempty"`
	Former   string `json:"former,omitempty"`
	// Unread is set while an adopted object's attributes have only its name.
	Unread bool `json:"unread,omitempty"`
	// Unfinished is set after an update that did not get to its end.
	Unfinished bool `json:"unfinished,omitempty"`
	// Resumed is the value of resumedMark.
	Resumed string `json:"resumed,omitempty"`
	// Replacing tells the plan of a new object that it follows the old one's deletion.
	Replacing bool `json:"replacing,omitempty"`
}

type privateState interface {
	GetKey(ctx context.Context, key string) ([]byte, diag.Diagnostics)
	SetKey(ctx context.Context, key string, value []byte) diag.Diagnostics
}

// memoryKey is a valid key, and memory valid JSON, which is all that could make the framework fail.
const memoryKey = "memory"

func recall(ctx context.Context, from privateState) memory { return load[memory](ctx, from, memoryKey) }

func (m memory) save(ctx context.Context, to privateState) { store(ctx, to, memoryKey, m) }

func load[T any](ctx context.Context, from privateState, key string) (value T) {
	if data, _ := from.GetKey(ctx, key); data != nil {
		_ = json.Unmarshal(data, &value)
	}
	return value
}

func store(ctx context.Context, to privateState, key string, value any) {
	data, _ := json.Marshal(value)
	to.SetKey(ctx, key, data)
}

// applied gives the object that was last applied for a state.
func (m memory) applied(state *block) map[string]any {
	if m.Applied != nil {
		return m.Applied
	}
	return state.object
}

// isAtRest reports whether the last apply got to its end, and no drift has been seen since.
func (m memory) isAtRest() bool {
	return m.Digest != "" && m.Applied == nil && !m.Adopting && !m.Unfinished
}
