package walk

import (
	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
)

// These, with Survey, make a garden a state.Habitat. A site's part is its face.

func (g *garden) site(face int32) state.Site { return state.Site{At: g.Centres[face], Part: face} }

func (g *garden) Seats() int { return len(g.Usable) }

func (g *garden) Vacant(in *state.Shape) (n int) {
	for _, face := range g.Usable {
		if g.free(face) && (in == nil || in.Inside(g.Centres[face])) {
			n++
		}
	}
	return n
}

func (g *garden) Draw(key random.Key, _ *state.Shape) state.Site {
	return g.site(g.Usable[key.Below(len(g.Usable))])
}

// Nearest returns the free face that is fewest hops from the nearest.
func (g *garden) Nearest(p geom.Vec3) (state.Site, bool) {
	f := &g.system.chase.floods[0]
	f.begin(g, g.Network.Nearest(p))
	for i := 0; i < len(f.queue); i++ {
		if g.free(f.queue[i]) {
			return g.site(f.queue[i]), true
		}
		if i == len(f.queue)-1 {
			f.spread(g)
		}
	}
	return state.Site{}, false
}

func (g *garden) Fits(_ *formula.Context, site state.Site) bool { return g.free(site.Part) }

func (g *garden) Lodge(ctx *formula.Context, site state.Site) {
	w, t, row := g.system.world, ctx.Table, ctx.Row
	hop, stance, q := w.Hop.At(t, row), w.Stance.At(t, row), w.Orientation.At(t, row)
	g.held[site.Part], *hop = g.mark, components.Hop{Face: site.Part, Next: site.Part, Last: none}
	l := g.system.leg.At(t, row)
	l.From, l.To = g.stop(site.Part), g.stop(site.Part)
	l.stand(stance, w.Walker.At(t, row), 0)
	*q, stance.Choosing = upright(*q, stance.Normal), true
}
