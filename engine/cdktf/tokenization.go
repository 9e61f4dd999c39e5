package cdktf

import (
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// ResolveOptions holds the inputs of [Tokenization_Resolve].
type ResolveOptions struct {
	Resolver ITokenResolver `field:"required" json:"resolver" yaml:"resolver"`
	// Scope decides which references are to another stack.
	Scope     constructs.IConstruct `field:"required" json:"scope" yaml:"scope"`
	Preparing *bool                 `field:"optional" json:"preparing" yaml:"preparing"`
}

// The engine has one way to resolve tokens and to join text, so these have no methods that a program could implement.
type (
	// ITokenResolver is what [NewDefaultTokenResolver] gives.
	ITokenResolver interface{ resolver() }
	// DefaultTokenResolver resolves tokens as a synth does.
	DefaultTokenResolver interface{ ITokenResolver }
	// IFragmentConcatenator is what [NewStringConcat] gives.
	IFragmentConcatenator interface{ concatenator() }
	// StringConcat joins text as a synth does.
	StringConcat interface{ IFragmentConcatenator }
)

type builtIn struct{}

func (builtIn) resolver()     {}
func (builtIn) concatenator() {}

// NewStringConcat gives the argument of [NewDefaultTokenResolver].
func NewStringConcat() StringConcat { return builtIn{} }

// NewDefaultTokenResolver gives the Resolver of [ResolveOptions].
func NewDefaultTokenResolver(concat IFragmentConcatenator) DefaultTokenResolver { return builtIn{} }

// Tokenization_Resolve gives a value as a synth would write it.
func Tokenization_Resolve(obj any, options *ResolveOptions) any {
	scope := kit.Given("options.Scope", kit.Need("options", options).Scope)
	r := resolution{scope: scope, stack: findStack(scope), preparing: or(options.Preparing, false)}
	return kit.Out(r.value(kit.In(obj)), nil)
}

// Tokenization_IsResolvable reports whether obj is an IResolvable.
func Tokenization_IsResolvable(obj any) *bool {
	_, is := obj.(IResolvable)
	return &is
}

// Tokenization_StringifyNumber gives a number's text, or a string token for a number token.
func Tokenization_StringifyNumber(x *float64) *string {
	if t := Tokenization_ReverseNumber(x); t != nil {
		return asString(t)
	}
	return new(numberText(*x))
}

// Tokenization_Reverse gives the tokens in a string, or the one that is a whole number, list or map.
func Tokenization_Reverse(x any) *[]IResolvable {
	tree := kit.In(x)
	if text, ok := tree.(string); ok {
		return fragments(split(text)).Tokens()
	}
	if t := wholeToken(tree); t != nil {
		return &[]IResolvable{t}
	}
	return &[]IResolvable{}
}

// Tokenization_ReverseNumber gives the token in a number, or nil.
func Tokenization_ReverseNumber(n *float64) IResolvable { return wholeToken(kit.Need("n", n)) }

// Tokenization_ReverseList gives the token that is the list, or nil.
func Tokenization_ReverseList(l *[]*string) IResolvable { return wholeToken(kit.In(l)) }

// Tokenization_ReverseNumberList gives the token that is the list, or nil.
func Tokenization_ReverseNumberList(l *[]*float64) IResolvable { return wholeToken(kit.In(l)) }

// Tokenization_ReverseMap gives the token that is the map, or nil.
func Tokenization_ReverseMap(m *map[string]any) IResolvable { return wholeToken(kit.In(m)) }

// Tokenization_ReverseString cuts a string at its tokens.
func Tokenization_ReverseString(s *string) TokenizedStringFragments {
	return fragments(split(kit.Need("s", s)))
}

// TokenizedStringFragments is a string as runs of text and tokens.
type TokenizedStringFragments interface {
	Length() *float64
	// FirstValue is the first fragment: a string or an IResolvable.
	FirstValue() any
	// FirstToken is the first fragment if that is a token, and otherwise nil.
	FirstToken() IResolvable
	Tokens() *[]IResolvable
}

type fragments []piece

func (f fragments) Length() *float64 { return new(float64(len(f))) }

func (f fragments) FirstValue() any {
	switch {
	case len(f) == 0:
		return nil
	case f[0].token == nil:
		return f[0].text
	}
	return f[0].token
}

func (f fragments) FirstToken() IResolvable {
	t, _ := f.FirstValue().(IResolvable)
	return t
}

func (f fragments) Tokens() *[]IResolvable {
	all := []IResolvable{}
	for _, p := range f {
		if p.token != nil {
			all = append(all, p.token)
		}
	}
	return &all
}
