package worlds

import (
	"image/color"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/reuse"
)

// dye is the colour that a particle takes from the elements or ties at it, which are not drawn themselves.
type dye struct {
	from  *group
	ramp  *Ramp
	sum   geom.Vec3 // of their colours; or, in X, of their levels on the ramp
	count float64
}

// dyeParticles finds every particle's dye. Groups come in the scene's order, so a tie wins over an element.
func (w *World) dyeParticles() {
	for _, g := range w.groups {
		clear(g.dyes)
	}
	for _, g := range w.groups {
		if g.Has(w.state.Law.ID()) && g.tinted() {
			w.dyeWith(g)
		}
	}
}

func (w *World) dyeWith(g *group) {
	v := &w.view
	for _, table := range g.Members.Tables() {
		for row, e := range table.Entities() {
			one := [1]Entity{{Handle: e}}
			if b := w.state.Behaviour.At(table, row); b != nil {
				one[0].State = int32(b.State)
			}
			if w.tint(g, &v.ctx, one[:]); one[0].Ramp == nil && one[0].Color.A == 0 {
				continue
			}
			soft, particles, count := v.constrain.Particles(table, row)
			cloth := w.groups[soft.Number]
			cloth.dyes = reuse.Resized(cloth.dyes, len(soft.Rest))
			for _, particle := range particles[:count] {
				cloth.dyes[particle].add(g, &one[0])
			}
		}
	}
}

func (d *dye) add(from *group, e *Entity) {
	if d.from != from || d.ramp != e.Ramp {
		*d = dye{from: from, ramp: e.Ramp}
	}
	shade := geom.Vec3{X: float64(e.Color.R), Y: float64(e.Color.G), Z: float64(e.Color.B)}
	if e.Ramp != nil {
		shade = geom.Vec3{X: float64(e.Level)}
	}
	d.sum, d.count = d.sum.Add(shade), d.count+1
}

// applyDyes gives some of a group's particles the mean colour of what has dyed them.
func (g *group) applyDyes(batch []Entity) {
	for i := 0; g.dyes != nil && i < len(batch); i++ {
		e := &batch[i]
		d := &g.dyes[e.Index]
		if d.count == 0 {
			continue
		}
		mean := d.sum.Scale(1 / d.count)
		if e.Ramp, e.Level, e.Color = d.ramp, 0, (color.RGBA{}); d.ramp != nil {
			e.Level = float32(mean.X)
		} else {
			e.Color = color.RGBA{uint8(mean.X + 0.5), uint8(mean.Y + 0.5), uint8(mean.Z + 0.5), 255}
		}
	}
}
