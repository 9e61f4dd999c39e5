package cdktf

import (
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// A token travels inside an ordinary string, number, list or map, as its place in one table.
// The marks are cdktf's, bit for bit, because libraries look for them.
const (
	tokenMark  = "{TfToken["
	stringMark = "$" + tokenMark
	listMark   = "#" + tokenMark
	mapMark    = "&" + tokenMark

	// The top 16 bits of a number.
	numberMark     = 0xfdff
	numberListMark = 0xfbff
	// numberExponent ends the text of every number token.
	numberExponent = "e+298"

	// The one value in a map token.
	stringMapValue = "String Map Token Value"
	anyMapValue    = "Any Map Token Value"
	numberMapValue = -123456789.0
)

// tokens is the only table that Apps have in common, because a token is made without one.
// It only grows, and no place in it shows in any output.
var tokens struct {
	sync.RWMutex
	all    []IResolvable
	places map[IResolvable]int
}

func placeOf(t IResolvable) int {
	tokens.Lock()
	defer tokens.Unlock()
	if reflect.TypeOf(t).Kind() == reflect.Pointer {
		if place, ok := tokens.places[t]; ok {
			return place
		}
		put(&tokens.places, t, len(tokens.all))
	}
	tokens.all = append(tokens.all, t)
	return len(tokens.all) - 1
}

func tokenAt(place uint64) IResolvable {
	tokens.RLock()
	defer tokens.RUnlock()
	if place >= uint64(len(tokens.all)) {
		return nil
	}
	return tokens.all[place]
}

var notInHint = regexp.MustCompile(`[^a-zA-Z0-9:._-]`)

func encodeText(mark string, t IResolvable, hint *string) string {
	name := "TOKEN"
	if hint != nil && *hint != "" {
		name = notInHint.ReplaceAllString(*hint, ".")
	}
	return mark + name + "." + strconv.Itoa(placeOf(t)) + "]}"
}

func encodeNumber(mark uint64, t IResolvable) float64 {
	return math.Float64frombits(mark<<48 | uint64(placeOf(t)))
}

// decodeText gives the token that is all of the text, or nil.
func decodeText(mark, text string) IResolvable {
	key, starts := strings.CutPrefix(text, mark)
	if key, ends := strings.CutSuffix(key, "]}"); starts && ends && !strings.Contains(key, "]") {
		if place, err := strconv.ParseUint(key[strings.LastIndexByte(key, '.')+1:], 10, 64); err == nil {
			return tokenAt(place)
		}
	}
	return nil
}

func decodeNumber(mark uint64, n float64) IResolvable {
	if bits := math.Float64bits(n); bits>>48 == mark {
		return tokenAt(bits & (1<<48 - 1))
	}
	return nil
}

// listItemToken gives the token of which the item, alone in a list, is the encoding.
func listItemToken(item any) IResolvable {
	switch v := item.(type) {
	case string:
		return decodeText(listMark, v)
	case float64:
		return decodeNumber(numberListMark, v)
	}
	return nil
}

// listToken gives the token that is the list. A list token among other items is refused as that item is resolved.
func listToken(items []any) IResolvable {
	if len(items) != 1 {
		return nil
	}
	return listItemToken(items[0])
}

// wholeToken gives the token that is all of a tree, or nil.
func wholeToken(tree any) IResolvable {
	switch v := tree.(type) {
	case IResolvable:
		return v
	case string:
		return decodeText(stringMark, v)
	case float64:
		return decodeNumber(numberMark, v)
	case []any:
		return listToken(v)
	case object:
		if len(v) == 1 {
			for key := range v {
				return decodeText(mapMark, key)
			}
		}
	}
	return nil
}

// mayHoldToken is true of all text that needs resolving, and of little else.
func mayHoldToken(text string) bool {
	return len(text) > len(tokenMark) &&
		(strings.Contains(text, tokenMark) || strings.Contains(text, numberExponent) || text == stringMapValue || text == anyMapValue)
}

// piece is a run of text, or a token in it.
type piece struct {
	text  string
	token IResolvable
}

var tokenInText = pattern(`\$\{TfToken\[[a-zA-Z0-9:._-]+\]\}|-8\.\d+e\+298`)

// split cuts text at its string tokens, and at the number tokens that were formatted into it.
// A string token that is not in the table stays text.
func split(text string) (pieces []piece) {
	if t := decodeText(stringMark, text); t != nil {
		return []piece{{text, t}}
	}
	done := 0
	if mayHoldToken(text) {
		for _, at := range tokenInText().FindAllStringIndex(text, -1) {
			found := text[at[0]:at[1]]
			t := decodeText(stringMark, found)
			if n, err := strconv.ParseFloat(found, 64); err == nil {
				t = decodeNumber(numberMark, n)
			}
			if t == nil {
				continue
			}
			if done < at[0] {
				pieces = append(pieces, piece{text: text[done:at[0]]})
			}
			pieces, done = append(pieces, piece{found, t}), at[1]
		}
	}
	if done < len(text) {
		pieces = append(pieces, piece{text: text[done:]})
	}
	return pieces
}

// firstToken gives the offset of the first token in text, or -1.
func firstToken(text string) int {
	offset := 0
	for _, p := range split(text) {
		if p.token != nil {
			return offset
		}
		offset += len(p.text)
	}
	return -1
}
