package worlds

import (
	"slices"

	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/trait"
	"github.com/jostle/jostle/systems/constrain"
)

// weaveKeys is the elements of a soft thing, or of a solid's membrane.
type weaveKeys struct {
	Stretch elementFile `key:"stretch" default:"" help:"What keeps its size: the group NAME.stretch."`
	Bend    elementFile `key:"bend" default:"" help:"What resists its bending: the group NAME.bend."`
}

type elementFile struct {
	Model string `key:"model" otherwise:"for a bend, angle; for a solid, tets; or else edges" help:"Of stretch: edges, triangles or tets. Of bend: angle or distance."`
	groupKeys
	lawSettings
}

// lawSettings is the keys that the states of an element or constraint may have too.
type lawSettings struct {
	trait.Law
	colorKey
}

// The stiffness of a bend that is given none.
const (
	clothBend = 1e-5 // N·m
	hairBend  = 1e-3 // N·m²
)

var modelNames = []string{
	constrain.Edges: "edges", constrain.Triangles: "triangles", constrain.Tets: "tets", constrain.Angle: "angle", constrain.Distance: "distance",
}

func (b *builder) declareWeave(one *soft) {
	t, def := one.thing, one.Node
	b.onlyFor(def, "bend", t.Stuff != state.Flesh, "cloth, a string or hair; a solid's may be under membrane")
	switch t.Stuff {
	case state.Cloth:
		b.declareSheet(one, def, "", one.weaveKeys)
	case state.Flesh:
		t.AddStretch(b.declareElements(one, def, "", "stretch", one.Stretch, constrain.Tets))
		if one.Membrane != nil {
			b.declareSheet(one, def.Get("membrane"), ".membrane", *one.Membrane)
		}
	case state.Hair:
		t.AddStretch(b.declareElements(one, def, "", "stretch", one.Stretch, constrain.Edges))
		b.declareBend(one, def, "", one.Bend, hairBend, constrain.Angle)
	default:
		t.AddStretch(b.declareElements(one, def, "", "stretch", one.Stretch, constrain.Edges))
		if def.Get("bend") != nil {
			b.declareBend(one, def, "", one.Bend, 0, constrain.Angle, constrain.Distance)
		}
	}
	t.Plan()
}

func (b *builder) declareSheet(one *soft, parent *doc.Node, prefix string, keys weaveKeys) {
	one.thing.AddStretch(b.declareElements(one, parent, prefix, "stretch", keys.Stretch, constrain.Edges, constrain.Triangles))
	b.declareBend(one, parent, prefix, keys.Bend, clothBend, constrain.Angle, constrain.Distance)
}

func (b *builder) declareBend(one *soft, parent *doc.Node, prefix string, keys elementFile, stiffness float64, models ...constrain.Model) {
	elements := b.declareElements(one, parent, prefix, "bend", keys, models...)
	assume(b.groups[elements.Number].def.Node, "stiffness", stiffness)
	if err := one.thing.AddBend(elements); err != nil {
		b.report.Errorf(one.Shape.Pos, "the shape of %s: %v", one.Name, err)
	}
}

// declareElements adds the group of a stretch or bend, whose model is one of some, and by default the first.
func (b *builder) declareElements(one *soft, parent *doc.Node, prefix, key string, keys elementFile, models ...constrain.Model) constrain.Elements {
	def := doc.Node{Kind: doc.Map, Pos: one.Pos, KeyPos: one.Pos, Parent: parent, Key: key}
	if written := parent.Get(key); written != nil && written.Kind == doc.Map {
		def = *written
	}
	var known []string
	for _, m := range models {
		known = append(known, modelNames[m])
	}
	e := constrain.Elements{Model: models[0]}
	if keys.Model != "" {
		e.Model = models[max(b.choose(def.Get("model"), keys.Model, known...), 0)]
	}
	if keys.Stiffness != nil {
		e.Asked = &keys.Stiffness.Pos
	}
	woven := e.Model == constrain.Edges && one.thing.Triangles != nil
	b.splitStiffness(&def, woven)

	named := def
	named.Key, keys.groupKeys.Node = one.Node.Key+prefix+"."+key, &def
	g := b.declareLaw(&named, "soft", keys.groupKeys, lawScope{
		woven: woven, solid: e.Model == constrain.Tets, long: e.Model != constrain.Angle, angled: e.Model == constrain.Angle,
	})
	for i := 0; g.chart != nil && i < len(g.chart.States); i++ {
		b.splitStiffness(g.chart.States[i].Settings, woven)
	}
	e.Group = g.Group
	return e
}

// splitStiffness reads [warp, weft] as two settings.
func (b *builder) splitStiffness(def *doc.Node, woven bool) {
	pair := def.Get("stiffness")
	if pair == nil || pair.Kind != doc.List {
		return
	}
	def.Items = slices.DeleteFunc(slices.Clone(def.Items), func(n *doc.Node) bool { return n == pair })
	if !woven || len(pair.Items) != 2 {
		b.report.Errorf(pair.Pos, "stiffness is one number; only the edges of cloth take two, as [warp, weft]")
		return
	}
	def.Items = append(def.Items, trait.WarpAndWeft(pair)...)
}

// lawScope says which of a law's keys mean something for a group.
type lawScope struct{ woven, solid, long, angled, attached, point bool }

// declareLaw adds a group of elements or constraints, and reports the keys that are not for it.
func (b *builder) declareLaw(n *doc.Node, section string, keys groupKeys, is lawScope) *group {
	g := b.declare(n, kindOf[lawSettings](section, b.settings.Law), keys, nil)
	g.Require(b.world.Law.ID())
	for _, rule := range []struct {
		key     string
		applies bool
		what    string
	}{
		{"weft_stiffness", is.woven, "the edges of cloth"},
		{"preserve_volume", is.solid, "a solid's stretch"},
		{"linear", is.solid, "a solid's stretch"},
		{"tangent_stiffness", is.attached, "an attach"},
		{"compression_stiffness", is.long, "what has a length or size"},
		{"break.ratio", is.long, "what has a length or size"},
		{"break.distance", is.long || is.point, "what has a length or size, or a pin or weld"},
		{"break.angle", is.angled || is.attached, "a bend by angle, or an attach"},
	} {
		if rule.applies {
			continue
		}
		b.idle = append(b.idle, g.path(rule.key))
		b.onlyFor(keys.Node, rule.key, false, rule.what)
		for i := 0; g.chart != nil && b.lone == nil && i < len(g.chart.States); i++ {
			b.onlyFor(g.chart.States[i].Settings, rule.key, false, rule.what)
		}
	}
	return g
}

// dropIdleKnobs keeps the timeline from configuring what would do nothing.
func (b *builder) dropIdleKnobs() {
	for _, path := range b.idle {
		delete(b.knobs, path)
	}
}
