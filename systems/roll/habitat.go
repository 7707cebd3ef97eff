package roll

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/surface"
)

// These make a pitch a state.Habitat. A site's part is its triangle.

func site(p surface.Place) state.Site { return state.Site{At: p.At, Part: p.Triangle} }

func (p *pitch) Survey() {
	w := p.system.world
	p.room.Keep(0)
	for _, g := range p.groups {
		for _, t := range g.Tables() {
			for row, b := range w.Ball.Column(t) {
				p.room.Add(*w.Position.At(t, row), b.Radius)
			}
		}
	}
}

func (p *pitch) Seats() int                                     { return 0 }
func (p *pitch) Vacant(*state.Shape) int                        { return 0 }
func (p *pitch) Draw(key random.Key, _ *state.Shape) state.Site { return site(p.Sample(key)) }

func (p *pitch) Nearest(at geom.Vec3) (state.Site, bool) { return site(p.Skin.Nearest(at)), true }

func (p *pitch) Fits(ctx *formula.Context, s state.Site) bool {
	return !p.room.Taken(s.At, p.system.world.Ball.At(ctx.Table, ctx.Row).Radius, 0)
}

func (p *pitch) Lodge(ctx *formula.Context, s state.Site) {
	w, t, row := p.system.world, ctx.Table, ctx.Row
	b, normal := w.Ball.At(t, row), p.Normal(surface.Place{At: s.At, Triangle: s.Part})
	*p.system.triangle.At(t, row) = s.Part
	*w.Stance.At(t, row) = state.Stance{Normal: normal, Radius: b.Radius, Pace: b.MaxSpeed, Choosing: true}
	p.room.Add(s.At, b.Radius)
}
