package jsii

import (
	"encoding/json"

	"github.com/aws/jsii-runtime-go/runtime"

	"github.com/fleetcdk/fleetcdk/internal/synth/seam"
)

// reserveSize is how many tokens one call to the kernel reserves.
const reserveSize = 256

// Ledger tells reserve.js what its tokens have been used for.
type Ledger interface{ Take() *string }

// ledger holds the tokens that are yet to be used, and the uses that the kernel is yet to hear of.
type ledger struct {
	free []struct {
		Index int
		Text  string
	}
	uses [][5]any
}

// tokens belongs to the running kernel.
var tokens = &ledger{}

// Reserved gives the reference as a string token, mostly with no call to the kernel. In place of Root it takes the
// serial number of a construct that overrides no method.
func (r Reference) Reserved(serial int) (token string) {
	if seam.Engine != nil {
		return *seam.Engine.Reference("asString", r.Root, r.Attribute, r.Before, r.After).(*string)
	}
	Exclusive(func() {
		flush() // Making the construct is what shows that the kernel is a new one.
		if len(tokens.free) == 0 {
			var list string
			runtime.StaticInvoke(statics, "reserve", []any{reserveSize, Ledger(tokens)}, &list)
			must(json.Unmarshal([]byte(list), &tokens.free))
		}
		next := tokens.free[0]
		token, tokens.free = next.Text, tokens.free[1:]
		tokens.uses = append(tokens.uses, [5]any{next.Index, serial, r.Attribute, r.Before, r.After})
	})
	return token
}

func (l *ledger) Take() *string {
	if len(l.uses) == 0 {
		return new("[]")
	}
	data, err := json.Marshal(l.uses)
	must(err)
	l.uses = nil
	return new(string(data))
}
