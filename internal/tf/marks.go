package tf

import (
	"math"
	"regexp"
	"strings"
	"sync"
)

// The marks with which cdktf starts a string token, the one element of a list token, and the one key of a map token.
const (
	mark       = "{TfToken["
	StringMark = "$" + mark
	ListMark   = "#" + mark
	MapMark    = "&" + mark
)

// A number token keeps these when it is formatted into text.
const numberStart, numberEnd = "-8.1", "e+298"

const stringToken = `\$\{TfToken\[[^]]+\]\}`

var (
	stringTokens = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(stringToken) })
	anyTokens    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(stringToken + `|-8\.1\d+e\+298`) })
)

// HasMark reports whether text holds what cdktf would take for a token.
func HasMark(text string) bool {
	return strings.Contains(text, mark) || strings.Contains(text, numberEnd) && strings.Contains(text, numberStart)
}

// IsLoneToken reports whether text is one string token and nothing else.
func IsLoneToken(text string) bool {
	return strings.HasPrefix(text, StringMark) && stringTokens().FindString(text) == text
}

// SplitTokens gives the string tokens in text, and the texts before, between and after them.
func SplitTokens(text string) (texts, tokens []string) {
	if tokens = stringTokens().FindAllString(text, -1); tokens == nil {
		return []string{text}, nil
	}
	return stringTokens().Split(text, -1), tokens
}

// IsNumberToken reports whether a number has the bits by which cdktf marks a token.
func IsNumberToken(n float64) bool { return math.Float64bits(n)>>48 == 0xfdff }

// IsNumberListToken is IsNumberToken for the one element of a token for a list of numbers.
func IsNumberListToken(n float64) bool { return math.Float64bits(n)>>48 == 0xfbff }
