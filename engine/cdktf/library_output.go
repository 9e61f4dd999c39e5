package cdktf

// Most blocks are resources of the library that are nothing but their attributes. For those, a synth
// looks only at the attributes that hold tokens.

// isSimple reports whether the element is one.
func (e *element) isSimple() bool {
	r, ok := e.base.(*resource)
	if !ok || !e.keepsAttributes() || e.badInput() != "" {
		return false
	}
	return r.imported.Get() == nil && r.connection.Get() == nil && r.provisioners.Get() == nil &&
		r.count.Get() == nil && r.lifecycle.Get() == nil && r.provider.Get() == nil && r.dependsOn.Get() == nil && r.forEach.Get() == nil
}

// keepsAttributes reports whether the element is the library's, and nothing can reach into the attributes that it was given.
func (e *element) keepsAttributes() bool {
	if e.library == nil || e.subclass || e.library.attributes.Get().moved || e.overrides.Get().tree != nil {
		return false
	}
	r, isResource := e.base.(resourceBase)
	return !isResource || r.asResource().move.Get() == nil
}

// resolvedAttributes gives those of a construct of the library that hold tokens, resolved, or nil if none does.
func (e *element) resolvedAttributes(r resolution) (resolved object) {
	a := e.library.attributes.Get()
	for _, name := range a.open {
		put(&resolved, name, r.value(a.tree[name]))
	}
	return resolved
}

func (e *element) putSimple(document object) {
	body := e.noted(e.merged(e.library.attributes.Get().tree))
	for name, value := range e.resolvedAttributes(e.resolution()) {
		if body[name] = value; value == absent {
			delete(body, name)
		}
	}
	byType, _ := document["resource"].(object)
	if byName, ok := byType[e.kind].(object); ok && byName[e.name()] == nil {
		byName[e.name()] = body
	} else {
		e.mergeInto(document, object{"resource": object{e.kind: object{e.name(): body}}}, blockDepth)
	}
}

// noteBlocks adds the blocks that the library's construct may have, even those that only an override gives it.
func (e *element) noteBlocks(document shape) {
	if e.library == nil {
		return
	}
	own := document.below(e.library.Mode).below(e.library.Type)
	if e.library.Mode != "provider" {
		own = own.below(e.name())
	}
	var add func(to, from shape)
	add = func(to, from shape) {
		for name, inner := range from {
			add(to.below(name), inner)
		}
	}
	add(own, e.library.Shape)
}
