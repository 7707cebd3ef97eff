package worlds

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/trait"
)

type windFile struct {
	Velocity *doc.Node `key:"velocity,required,live" is:"expression" unit:"m/s" help:"Of the air, read every tick."`
	Drag     *doc.Node `key:"drag,live" default:"1" is:"expression" unit:"1/s" help:"The rate at which it takes up that velocity, whatever its mass."`
}

// wind is the air round a group of bodies or a soft thing.
type wind struct{ velocity, drag *trait.Field }

func (b *builder) addWind(g *group) {
	def := g.def.Node.Get("wind")
	drag := def.Get("drag")
	if drag == nil {
		drag = g.def.Node.Stand("drag", "1")
	}
	g.wind = wind{
		velocity: b.addField(trait.NewField(g.scope, g.path("wind.velocity"), def.Get("velocity"))),
		drag:     b.addField(trait.NewNumberField(g.scope, g.path("wind.drag"), drag)),
	}
}

// readers returns nils if it never blows. Air that the scene does not write drags nothing until it is configured.
func (w wind) readers() (velocity func(*formula.Context) geom.Vec3, drag func(*formula.Context) float64) {
	if !w.velocity.Begun() && !w.velocity.Configured() {
		return nil, nil
	}
	return w.velocity.Read, func(ctx *formula.Context) float64 { return w.drag.Number(ctx) * formula.Truth(w.velocity.Begun()) }
}
