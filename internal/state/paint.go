package state

import (
	"math"
	"strings"

	"github.com/jostle/jostle/internal/formula"
)

// paint returns a paint as it is nearest to the entity. NAME is of what the
// entity stands on, and SHAPE.NAME of any shape.
func (s Scope) paint(name string) (formula.Expr, bool) {
	var shapes []*Shape
	owner, within, qualified := strings.Cut(name, ".")
	for _, g := range s.Groups {
		shapes = append(shapes, g.Floor...)
	}
	if qualified {
		shapes, name = nil, within
		if s.World.Shape(owner) != nil && len(s.Groups) > 0 {
			shapes = []*Shape{s.World.Shape(owner)}
		}
	}
	type layer struct {
		Paint
		on *Shape
	}
	var paints []layer
	for _, shape := range shapes {
		for _, p := range shape.Paints {
			if p.Name == name {
				paints = append(paints, layer{p, shape})
			}
		}
	}
	w := s.World
	return formula.OfNumber(func(ctx *formula.Context) (nearest float64) {
		at, least := w.PositionIn(ctx.Table, ctx.Row), math.Inf(1)
		if !at.Finite() {
			return 0
		}
		painted := w.Groups[w.Identity.At(ctx.Table, ctx.Row).Group].Painted
		for _, p := range paints {
			place := p.on.Start(at)
			if painted != nil {
				place = painted(ctx, p.on)
			}
			if value, distance := p.At(place); distance < least {
				nearest, least = value, distance
			}
		}
		return nearest
	}), paints != nil
}

func (s Scope) paintNames() (names []string) {
	for _, shape := range s.World.Shapes {
		for _, p := range shape.Paints {
			names = append(names, p.Name)
		}
	}
	return names
}
