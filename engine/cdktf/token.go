package cdktf

import "github.com/aws/constructs-go/constructs/v10/kit"

// IResolvable is a token: a value that is worked out at synth, most often as a Terraform expression.
type IResolvable interface {
	// Resolve gives the value, which may hold further tokens.
	Resolve(context IResolveContext) any
	// ToString gives the token inside a string.
	ToString() *string
	// CreationStack is empty for the engine's own tokens.
	CreationStack() *[]*string
}

// EncodingOptions adjusts how a token is put into a string, a list or a map.
type EncodingOptions struct {
	// DisplayHint shows in the token's text, for debugging.
	DisplayHint *string `field:"optional" json:"displayHint" yaml:"displayHint"`
}

func (o *EncodingOptions) hint() *string { return or(o, EncodingOptions{}).DisplayHint }

type untraced struct{}

func (untraced) CreationStack() *[]*string { return &[]*string{} }

// wrapped is a token for a tree.
type wrapped struct {
	untraced
	tree any
}

func (w *wrapped) Resolve(IResolveContext) any { return kit.Out(w.tree, nil) }

func (w *wrapped) ToString() *string { return asString(w) }

var null IResolvable = &wrapped{}

func asToken(tree any) IResolvable {
	if t, ok := tree.(IResolvable); ok {
		return t
	}
	return &wrapped{tree: tree}
}

func asString(t IResolvable) *string { return new(encodeText(stringMark, t, nil)) }

func asNumber(t IResolvable) *float64 { return new(encodeNumber(numberMark, t)) }

func asList(t IResolvable) *[]*string { return &[]*string{new(encodeText(listMark, t, nil))} }

func asNumberList(t IResolvable) *[]*float64 {
	return &[]*float64{new(encodeNumber(numberListMark, t))}
}

func asMap[T any](value any, placeholder T, options *EncodingOptions) *map[string]T {
	return &map[string]T{encodeText(mapMark, asToken(kit.In(value)), options.hint()): placeholder}
}

// listOf gives a tree that is a list of nothing but T, or else nil.
func listOf[T any](tree any) *[]*T {
	items, isList := tree.([]any)
	if !isList {
		return nil
	}
	list := make([]*T, len(items))
	for i, item := range items {
		typed, ok := item.(T)
		if !ok {
			return nil
		}
		list[i] = &typed
	}
	return &list
}

// Token_AsAny gives a token for any value.
func Token_AsAny(value any) IResolvable { return asToken(kit.In(value)) }

// Token_NullValue gives a token for null, which Go's nil cannot stand for: nil is left out.
func Token_NullValue() IResolvable { return null }

// Token_AsString gives a string as it is, and any other value as a string token.
func Token_AsString(value any, options *EncodingOptions) *string {
	tree := kit.In(value)
	if text, ok := tree.(string); ok {
		return &text
	}
	return new(encodeText(stringMark, asToken(tree), options.hint()))
}

// Token_AsNumber gives a number as it is, and any other value as a number token.
func Token_AsNumber(value any) *float64 {
	tree := kit.In(value)
	if n, ok := tree.(float64); ok {
		return &n
	}
	return asNumber(asToken(tree))
}

// Token_AsList gives a list of strings as it is, and any other value as a list token.
func Token_AsList(value any, options *EncodingOptions) *[]*string {
	tree := kit.In(value)
	if list := listOf[string](tree); list != nil {
		return list
	}
	return &[]*string{new(encodeText(listMark, asToken(tree), options.hint()))}
}

// Token_AsNumberList gives a list of numbers as it is, and any other value as a list token.
func Token_AsNumberList(value any) *[]*float64 {
	tree := kit.In(value)
	if list := listOf[float64](tree); list != nil {
		return list
	}
	return asNumberList(asToken(tree))
}

// Token_AsMap gives a map token, whose one entry holds mapValue.
func Token_AsMap(value, mapValue any, options *EncodingOptions) *map[string]any {
	return asMap(value, out(kit.In(mapValue)), options)
}

// Token_AsStringMap gives a map token.
func Token_AsStringMap(value any, options *EncodingOptions) *map[string]*string {
	return asMap(value, Token_STRING_MAP_TOKEN_VALUE(), options)
}

// Token_AsNumberMap gives a map token.
func Token_AsNumberMap(value any, options *EncodingOptions) *map[string]*float64 {
	return asMap(value, Token_NUMBER_MAP_TOKEN_VALUE(), options)
}

// Token_AsBooleanMap gives a map token.
func Token_AsBooleanMap(value any, options *EncodingOptions) *map[string]*bool {
	return asMap(value, new(true), options)
}

// Token_AsAnyMap gives a map token.
func Token_AsAnyMap(value any, options *EncodingOptions) *map[string]any {
	return asMap[any](value, anyMapValue, options)
}

// Token_STRING_MAP_TOKEN_VALUE is the one value in a token for a map of strings.
func Token_STRING_MAP_TOKEN_VALUE() *string { return new(stringMapValue) }

// Token_NUMBER_MAP_TOKEN_VALUE is the one value in a token for a map of numbers.
func Token_NUMBER_MAP_TOKEN_VALUE() *float64 { return new(numberMapValue) }

// Token_ANY_MAP_TOKEN_VALUE is the one value in a token for any other map.
func Token_ANY_MAP_TOKEN_VALUE() *string { return new(anyMapValue) }

// Token_IsUnresolved reports whether obj is a token, or a string that holds one. It does not look inside lists and maps.
func Token_IsUnresolved(obj any) *bool {
	tree := kit.In(obj)
	text, _ := tree.(string)
	return new(wholeToken(tree) != nil || firstToken(text) >= 0)
}
