package cdktf

import "github.com/aws/constructs-go/constructs/v10/kit"

// A producer gives a value at synth, and may be asked several times. Nil leaves the value out.
type (
	IAnyProducer interface {
		Produce(context IResolveContext) any
	}
	IStringProducer interface {
		Produce(context IResolveContext) *string
	}
	INumberProducer interface {
		Produce(context IResolveContext) *float64
	}
	IListProducer interface {
		Produce(context IResolveContext) *[]*string
	}
)

// LazyAnyValueOptions adjusts [Lazy_AnyValue].
type LazyAnyValueOptions struct {
	DisplayHint    *string `field:"optional" json:"displayHint" yaml:"displayHint"`
	OmitEmptyArray *bool   `field:"optional" json:"omitEmptyArray" yaml:"omitEmptyArray"`
}

// LazyListValueOptions adjusts [Lazy_ListValue].
type LazyListValueOptions struct {
	DisplayHint *string `field:"optional" json:"displayHint" yaml:"displayHint"`
	OmitEmpty   *bool   `field:"optional" json:"omitEmpty" yaml:"omitEmpty"`
}

// LazyStringValueOptions adjusts [Lazy_StringValue].
type LazyStringValueOptions struct {
	DisplayHint *string `field:"optional" json:"displayHint" yaml:"displayHint"`
}

// LazyBase is the base of a token of the program's own, which overrides ResolveLazy.
type LazyBase interface {
	IResolvable
	ResolveLazy(context IResolveContext) any
	AddPostProcessor(postProcessor IPostProcessor)
	// ToJSON gives a placeholder, for printing.
	ToJSON() any
}

type lazy struct {
	untraced
	self    LazyBase
	produce func(IResolveContext) any
	after   kit.Cell[[]IPostProcessor]
}

func newLazy[T any](producer interface{ Produce(IResolveContext) T }, omitEmpty *bool) *lazy {
	kit.Given("producer", producer)
	omit := or(omitEmpty, false)
	l := &lazy{produce: func(context IResolveContext) any {
		tree := kit.In(producer.Produce(context))
		if items, isList := tree.([]any); omit && isList && len(items) == 0 {
			return nil
		}
		return out(tree)
	}}
	l.self = l
	return l
}

// NewLazyBase_Override makes l a token.
func NewLazyBase_Override(l LazyBase) {
	site := kit.Here()
	kit.Inherit(l, &lazy{self: l, produce: func(IResolveContext) any { panic(site.Mistake("%T needs a method ResolveLazy", l)) }})
}

func (l *lazy) Resolve(context IResolveContext) any {
	for _, after := range l.after.Get() {
		context.RegisterPostProcessor(after)
	}
	return l.self.ResolveLazy(context)
}

func (l *lazy) ResolveLazy(context IResolveContext) any { return l.produce(context) }

func (l *lazy) AddPostProcessor(after IPostProcessor) {
	kit.Append(&l.after, kit.Given("postProcessor", after))
}

func (l *lazy) ToString() *string { return asString(l.self) }

func (l *lazy) ToJSON() any { return "<unresolved-lazy>" }

// Lazy_AnyValue gives a token for what the producer gives at synth.
func Lazy_AnyValue(producer IAnyProducer, options *LazyAnyValueOptions) IResolvable {
	return newLazy(producer, or(options, LazyAnyValueOptions{}).OmitEmptyArray)
}

// Lazy_StringValue gives a token for what the producer gives at synth.
func Lazy_StringValue(producer IStringProducer, options *LazyStringValueOptions) *string {
	return Token_AsString(newLazy(producer, nil), (*EncodingOptions)(options))
}

// Lazy_NumberValue gives a token for what the producer gives at synth.
func Lazy_NumberValue(producer INumberProducer) *float64 { return asNumber(newLazy(producer, nil)) }

// Lazy_ListValue gives a token for what the producer gives at synth.
func Lazy_ListValue(producer IListProducer, options *LazyListValueOptions) *[]*string {
	o := or(options, LazyListValueOptions{})
	return Token_AsList(newLazy(producer, o.OmitEmpty), &EncodingOptions{DisplayHint: o.DisplayHint})
}
