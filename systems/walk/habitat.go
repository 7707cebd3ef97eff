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

// vacancy is a search for a free face. None is freed between surveys, so each of
// a crowd that is put at one point goes on from where the last one stopped.
type vacancy struct {
	flood
	survey uint64 // the one that it is good for
	tried  int    // how many of its queue are held
}

// Nearest returns the free face that is fewest hops from the nearest.
func (g *garden) Nearest(p geom.Vec3) (state.Site, bool) {
	v, from := &g.vacancy, g.cells[g.Network.Nearest(p)]
	if v.survey != g.surveys || v.queue[0] != from {
		v.begin(&g.atlas, from)
		v.survey, v.tried = g.surveys, 0
	}
	for ; v.tried < len(v.queue); v.tried++ {
		if cell := v.queue[v.tried]; !g.held[cell] {
			return g.site(g.faces[cell]), true
		}
		if v.tried == len(v.queue)-1 {
			v.spread(&g.atlas)
		}
	}
	return state.Site{}, false
}

func (g *garden) Fits(_ *formula.Context, site state.Site) bool { return g.free(site.Part) }

func (g *garden) Lodge(ctx *formula.Context, site state.Site) {
	w, t, row := g.system.world, ctx.Table, ctx.Row
	hop, stance, q := w.Hop.At(t, row), w.Stance.At(t, row), w.Orientation.At(t, row)
	cell := g.cells[site.Part]
	g.held[cell], *hop = true, components.Hop{Face: site.Part, Next: site.Part, Last: none}
	l := g.system.leg.At(t, row)
	*l = leg{g.stops[cell], g.stops[cell], straight}
	l.stand(stance, w.Walker.At(t, row), 0)
	*q, stance.Choosing = upright(*q, stance.Normal).Unit(), true
}
