package kit

import "sync"

// Cell holds a value that goroutines may share. A list or map in it is replaced or appended to, and never changed.
type Cell[T any] struct {
	mu    sync.Mutex
	value T
}

// Get gives the value.
func (c *Cell[T]) Get() T {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.value
}

// Set replaces the value.
func (c *Cell[T]) Set(value T) { c.Update(func(T) T { return value }) }

// Update replaces the value with one made from it, and gives that. No lock of the engine is held
// while a user's code runs, so change must call none.
func (c *Cell[T]) Update(change func(T) T) T {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.value = change(c.value)
	return c.value
}

// Append adds to the list in a cell.
func Append[T any](c *Cell[[]T], items ...T) {
	c.Update(func(list []T) []T { return append(list, items...) })
}

// Once gives the value in a cell, and makes it if there is none yet. Two goroutines may both
// make one, and then get the same.
func Once[T any](c *Cell[*T], make func() *T) *T {
	if value := c.Get(); value != nil {
		return value
	}
	made := make()
	return c.Update(func(value *T) *T {
		if value == nil {
			return made
		}
		return value
	})
}
