package tf

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// WordKind is a kind of word of Terraform's native syntax.
type WordKind int

// The kinds.
const (
	// Symbol is one character of punctuation, or "::".
	Symbol WordKind = iota
	// Name is an identifier or a keyword.
	Name
	// Number is digits. The point of a fraction is a Symbol.
	Number
	// String is a quoted string or a heredoc.
	String
	// gap is space or a comment.
	gap
)

// Word is a word of code.
type Word struct {
	Kind WordKind
	// Source is the word as it is written.
	Source string
	// template is the inside of a String.
	template string
}

// Parts yields the parts of a String, and nothing for another word. The text of a quoted one keeps its backslashes.
func (w Word) Parts() iter.Seq[Part] {
	if strings.HasPrefix(w.Source, `"`) {
		return parts(w.template, inQuotes)
	}
	return Parts(w.template)
}

// Words gives the words of some code, without space and comments.
func Words(code string) []Word { return appendWords(nil, code) }

func appendWords(words []Word, code string) []Word {
	for code != "" {
		w := firstWord(code, 0)
		if code = code[len(w.Source):]; w.Kind != gap {
			words = append(words, w)
		}
	}
	return words
}

// firstWord takes at least one byte. A string or a comment that does not end takes them all.
func firstWord(s string, depth int) Word {
	through := func(end string, from int) Word {
		if i := strings.Index(s[from:], end); i >= 0 {
			return Word{Kind: gap, Source: s[:from+i+len(end)]}
		}
		return Word{Kind: gap, Source: s}
	}
	switch c := s[0]; {
	case c == ' ' || c == '\t' || c == '\n' || c == '\r':
		return Word{Kind: gap, Source: s[:1]}
	case c == '#' || strings.HasPrefix(s, "//"):
		return through("\n", 1)
	case strings.HasPrefix(s, "/*"):
		return through("*/", 2)
	case c == '"':
		end := 1 + templateLength(s[1:], inQuotes, depth)
		return Word{String, s[:min(end+1, len(s))], s[1:end]}
	case c >= '0' && c <= '9':
		return Word{Kind: Number, Source: s[:len(s)-len(strings.TrimLeft(s, "0123456789"))]}
	case strings.HasPrefix(s, "::"):
		return Word{Kind: Symbol, Source: "::"}
	case strings.HasPrefix(s, "<<"):
		if w, ok := heredoc(s, depth); ok {
			return w
		}
	}
	if n := nameLength(s); n > 0 {
		return Word{Kind: Name, Source: s[:n]}
	}
	_, size := utf8.DecodeRuneInString(s)
	return Word{Kind: Symbol, Source: s[:size]}
}

func nameLength(s string) int {
	for i, r := range s {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || r != '-' && !unicode.IsDigit(r) && !unicode.IsMark(r)) {
			return i
		}
	}
	return len(s)
}

// templateLength gives how much comes before a stop that is outside any interpolation.
func templateLength(s, stop string, depth int) (n int) {
	for n < len(s) && s[n] != stop[0] {
		n += len(firstPart(s[n:], stop, depth).Source)
	}
	return n
}

func heredoc(s string, depth int) (Word, bool) {
	rest := strings.TrimPrefix(s[len("<<"):], "-")
	marker := rest[:nameLength(rest)]
	rest, ok := strings.CutPrefix(strings.TrimPrefix(rest[len(marker):], "\r"), "\n")
	if marker == "" || !ok {
		return Word{}, false
	}
	start := len(s) - len(rest)
	for at := start; at < len(s); {
		end := at + templateLength(s[at:], inHeredoc, depth)
		if strings.TrimSpace(s[at:end]) == marker {
			return Word{String, s[:end], s[start:at]}, true
		}
		at = end + 1
	}
	return Word{String, s, rest}, true
}
