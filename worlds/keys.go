package worlds

import (
	"slices"
	"strings"

	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/numeral"
	"github.com/jostle/jostle/internal/trait"
)

// choose returns the place of a key's word among those that it may be, or reports it and returns -1.
func (b *builder) choose(n *doc.Node, word string, known ...string) int {
	i := slices.Index(known, word)
	if i < 0 && n != nil && n.Kind == doc.Scalar {
		b.report.Errorf(n.Pos, "%s must be %s, not %q%s", n.Key, either(known), word, b.report.Suggest(word, known))
	}
	return i
}

func either(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " or " + words[last]
	}
	return words[0]
}

// assume gives a definition a number for a key that it leaves out.
func assume(def *doc.Node, key string, x float64) {
	if def.Get(key) == nil {
		def.Items = append(slices.Clip(def.Items), def.Stand(key, string(numeral.Append(nil, x))))
	}
}

// onlyFor reports a key that is written where it does not apply.
func (b *builder) onlyFor(def *doc.Node, key string, applies bool, what string) {
	if n := trait.Written(def, key); n != nil && !applies {
		b.report.Errorf(n.KeyPos, "%s is for %s", key, what)
	}
}
