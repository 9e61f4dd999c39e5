package objects

import "maps"

// Entries gives a map in the form that a Config takes, or nil for an empty one.
func Entries(values map[string]string) *map[string]*string {
	if len(values) == 0 {
		return nil
	}
	entries := make(map[string]*string, len(values))
	for key, value := range values {
		entries[key] = &value
	}
	return &entries
}

// WithEntry gives a copy of such a map, which may be nil, with one more entry.
func WithEntry(entries *map[string]*string, key, value string) *map[string]*string {
	all := map[string]*string{}
	if entries != nil {
		maps.Copy(all, *entries)
	}
	all[key] = &value
	return &all
}
