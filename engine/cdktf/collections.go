package cdktf

import "github.com/aws/constructs-go/constructs/v10/kit"

// The classes in collections.gen.go are these, each with the function that gives an element its type.

type scalarMap[T any] struct {
	complexBase
	as func(IResolvable) T
}

func newScalarMap[T any](self complexValue, parent IInterpolatingParent, attribute *string, as func(IResolvable) T) *scalarMap[T] {
	m := &scalarMap[T]{as: as}
	m.start(self, m, parent, attribute)
	return m
}

func (m *scalarMap[T]) Lookup(key *string) T { return m.as(m.plain(subscript(textArg("key", key)))) }

type listMap[T any] struct {
	complexMap
	as func(IResolvable) T
}

func newListMap[T any](self complexValue, parent IInterpolatingParent, attribute *string, as func(IResolvable) T) *listMap[T] {
	m := &listMap[T]{as: as}
	m.start(self, m, parent, attribute)
	return m
}

func (m *listMap[T]) Get(key *string) T { return m.as(m.plain(subscript(valueArg("key", key)))) }

type listOfValues[T any] struct {
	complexList
	at func(list *complexBase, index float64) T
}

func newList[T any](self complexValue, parent IInterpolatingParent, attribute *string, isSet *bool, at func(*complexBase, float64) T) *listOfValues[T] {
	l := &listOfValues[T]{at: at}
	l.start(self, l, parent, attribute)
	l.SetWrapsSet(isSet)
	return l
}

func (l *listOfValues[T]) Get(index *float64) T {
	return l.at(&l.complexBase, kit.Need("index", index))
}

func byIndex[T any](as func(IResolvable) T) func(*complexBase, float64) T {
	return func(list *complexBase, index float64) T { return as(list.then(subscript(index))) }
}

func byElement(list *complexBase, index float64) IResolvable {
	return call("element", list.self, index)
}

type listOfMaps[T any] struct {
	mapList
	newMap func(IInterpolatingParent, *string) T
}

func newMapList[T any](self complexValue, parent IInterpolatingParent, attribute *string, isSet *bool, newMap func(IInterpolatingParent, *string) T) *listOfMaps[T] {
	l := &listOfMaps[T]{newMap: newMap}
	l.start(self, l, parent, attribute)
	l.SetWrapsSet(isSet)
	return l
}

func (l *listOfMaps[T]) Get(index *float64) T {
	return l.newMap(l.self.(IInterpolatingParent), new(subscript(valueArg("index", index))))
}

func asResolvable(t IResolvable) IResolvable { return t }

func asAny(t IResolvable) any { return t }
