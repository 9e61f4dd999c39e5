package standin

// operation is a long-running change.
type operation struct{ Fault }
