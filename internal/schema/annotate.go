package schema

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/jostle/jostle/internal/doc"
)

// The annotations of a key that editors pass over, and from which the manual's reference is made.
const (
	From      = "x-from"      // the definition that declares it, which others may embed
	Unit      = "x-unit"      // of its numbers
	Otherwise = "x-otherwise" // what holds when it is left out
	Live      = "x-live"      // it can be configured during a run
	Setting   = "x-setting"   // a state may have it too
	Short     = "x-short"     // its value may stand for the whole map
)

// annotate says of a key of t what its type does not. The first paragraph of its description is its help.
func (g *Generator) annotate(key *Schema, t reflect.Type, f doc.Field) {
	key.Extras = map[string]any{From: t.String()}
	for depth := 1; depth < len(f.Index); depth++ {
		owner := t.FieldByIndex(f.Index[:depth]).Type
		if key.Extras[From] = owner.String(); slices.Contains(g.Rests["settings"], owner) {
			key.Extras[Setting] = true
		}
	}
	if f.Is("short") {
		key.Extras[Short] = true
	}
	if text := f.Tag.Get("default"); text != "" && json.Unmarshal([]byte(text), &key.Default) != nil {
		key.Default = text
	}
	if most := f.Tag.Get("max"); most != "" && f.Tag.Get("is") == "expression" {
		key.Minimum, key.Maximum = json.Number(cmp.Or(f.Tag.Get("min"), "0")), json.Number(most)
	}

	key.Description = f.Tag.Get("help")
	note := func(name string, value any, sentence string) {
		key.Extras[name] = value
		key.Description += "\n\n" + sentence
	}
	if unit := f.Tag.Get("unit"); unit != "" {
		note(Unit, unit, "In "+unit+".")
	}
	if text := cmp.Or(f.Tag.Get("default"), f.Tag.Get("otherwise")); text != "" {
		note(Otherwise, text, "By default: "+text+".")
	}
	if f.Is("live") {
		note(Live, true, "It can be configured during a run.")
	}
}
