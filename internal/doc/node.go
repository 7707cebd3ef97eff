// Package doc reads YAML into trees that remember where each value was written,
// and those into structs whose tags state the keys, limits and help.
package doc

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/jostle/jostle/internal/diag"
)

// Kind is the form of a node.
type Kind uint8

const (
	Null Kind = iota
	Scalar
	List
	Map
)

// Node is a value in a file. Aliases and merges are already expanded.
type Node struct {
	Kind   Kind
	Quoted bool
	Text   string  // of a scalar
	Items  []*Node // of a list, or the values of a map in file order
	Pos    diag.Pos

	Parent *Node
	Key    string // in its parent, if that is a map
	KeyPos diag.Pos

	index    int32    // in its parent, if that is a list
	runs     []run    // where its text lies, if that is not simply at Pos
	siblings []string // keys that were taken out of this map, for hints
}

// Get returns a map's value for a key, or nil. The map may be nil.
func (n *Node) Get(key string) *Node {
	if n == nil || n.Kind != Map {
		return nil
	}
	for _, item := range n.Items {
		if SameKey(item.Key, key) {
			return item
		}
	}
	return nil
}

// Keys returns a map's keys. The map may be nil.
func (n *Node) Keys() (keys []string) {
	if n != nil && n.Kind == Map {
		for _, item := range n.Items {
			keys = append(keys, item.Key)
		}
	}
	return keys
}

// Each returns a list's items, or else the node alone. Nil and null have none.
func (n *Node) Each() []*Node {
	switch {
	case n == nil || n.Kind == Null:
		return nil
	case n.Kind == List:
		return n.Items
	}
	return []*Node{n}
}

// Chosen returns the value of a map's only key, or a null that stands for a bare word. For anything else it is nil.
func (n *Node) Chosen() *Node {
	switch {
	case n.Kind == Scalar:
		return n.Stand(n.Text, "")
	case n.Kind == Map && len(n.Items) == 1:
		return n.Items[0]
	}
	return nil
}

// Path returns the keys that lead to the node, as in "agents.people.steer.0".
func (n *Node) Path() string {
	if n.Parent == nil {
		return ""
	}
	step := standard(n.Key)
	if n.Parent.Kind == List {
		step = strconv.Itoa(int(n.index))
	}
	return strings.TrimPrefix(n.Parent.Path()+"."+step, ".")
}

// Label returns the nearest key at or above the node, to name it in a message.
func (n *Node) Label() string {
	for ; n != nil; n = n.Parent {
		if n.Key != "" {
			return n.Key
		}
	}
	return "the file"
}

// subject is Label for the start of a sentence about the node itself.
func (n *Node) subject() string {
	if n.Key == "" && n.Parent != nil && n.Parent.Kind == List {
		return "an entry of " + n.Label()
	}
	return n.Label()
}

// Shown returns the node as a message names it.
func (n *Node) Shown() string {
	switch n.Kind {
	case Scalar:
		if runes := []rune(n.Text); len(runes) > 40 {
			return strconv.Quote(string(runes[:40]) + "…")
		}
		return strconv.Quote(n.Text)
	case List:
		return "a list of " + strconv.Itoa(len(n.Items))
	case Map:
		return "keys and values"
	}
	return "nothing"
}

// Stand returns a scalar, or null for no text, that stands in for a key which n leaves out.
func (n *Node) Stand(key, text string) *Node {
	stand := &Node{Text: text, Pos: n.Pos, Parent: n, Key: key, KeyPos: n.Pos}
	if text != "" {
		stand.Kind = Scalar
	}
	return stand
}

// SameKey reports whether two keys are one, in either of their accepted spellings.
func SameKey(a, b string) bool { return standard(a) == standard(b) }

// Spellings returns the ways in which a key may be written.
func Spellings(key string) []string {
	for _, other := range []string{"behavior", "colour"} {
		if standard(other) == key {
			return []string{key, other}
		}
	}
	return []string{key}
}

func standard(key string) string {
	switch key {
	case "behavior":
		return "behaviour"
	case "colour":
		return "color"
	}
	return key
}

// IsName reports whether text is letters, digits and underscores, with no digit first.
func IsName(text string) bool {
	for i, r := range text {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			return false
		}
	}
	return text != ""
}
