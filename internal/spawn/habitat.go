package spawn

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

const tooFar = "this point is past the limit of 1000 km from the origin"

// inhabit makes up to n entities in a habitat, and returns how many.
func (p *Population) inhabit(h state.Habitat, r *Recipe, o *order, n int) (made int) {
	w, in := p.world, p.world.ShapeOf(o.Shape)
	if in == nil && o.Shape != 0 {
		return 0 // it is switched off
	}
	assembly := p.Kinds[r.group.Number].Assembly
	if err := assembly.admits(r.group, n); err != nil {
		p.fault(r, "%v", err)
		return 0
	}
	if _, given := h.(state.Given); !given && !slices.Contains(p.visited, h) {
		p.visited = append(p.visited, h)
		h.Survey()
	}
	darts := runningDarts * missesPerDart
	if p.opening {
		darts = openingDarts * missesPerDart
	}
	if p.opening && h.Seats() > 0 {
		if vacant := h.Vacant(in); n > vacant {
			p.fault(r, "%d %s do not fit: there are only %d free faces where they spawn, of the surface's %d",
				n, r.group.Name, vacant, h.Seats())
			return 0
		}
		darts = math.MaxInt // there is a seat, so one will hit
	}
	table := w.Table(r.group.Components...)
	if r.places >= 0 {
		table.Reserve(n)
	}
	for ; made < n && w.Failure() == nil; made++ {
		ctx := p.conceive(r, table)
		var site state.Site
		var found bool
		var row int
		if r.places >= 0 {
			row = int((o.Made + int64(made)) % int64(r.places))
			site, found = p.givenSite(ctx, h, r, o, row)
		} else {
			site, found = p.drawnSite(ctx, h, r, o, darts)
		}
		if !found {
			_ = w.Despawn(state.Self(ctx)) // it is alive
			break
		}
		if h.Lodge(ctx, site); assembly != nil {
			p.assemble(ctx, assembly, r, row)
		} else {
			p.admit(ctx, r)
		}
	}
	if made < n && p.opening && w.Failure() == nil {
		p.fault(r, "%d %s do not fit where they spawn: room was found for %d", n, r.group.Name, made)
	}
	return made
}

func (p *Population) givenSite(ctx *formula.Context, h state.Habitat, r *Recipe, o *order, row int) (state.Site, bool) {
	at, pos := r.spot(o, row)
	if !(geom.Box{}).Grow(state.MaxDistance).Contains(at) {
		ctx.Fault(ctx, pos, tooFar)
		return state.Site{}, false
	}
	site, found := h.Nearest(at)
	if found {
		p.stand(ctx, r, site.At, row)
	}
	return site, found
}

func (p *Population) drawnSite(ctx *formula.Context, h state.Habitat, r *Recipe, o *order, darts int) (state.Site, bool) {
	w, in := p.world, p.world.ShapeOf(o.Shape)
	key := w.Key(ctx).For(placing).With(uint64(w.Clock.Tick))
	for throw := 0; throw < darts && w.Failure() == nil; throw++ {
		key := key.With(uint64(throw))
		site := h.Draw(key, in)
		if r.at != nil {
			// The first throw is at the point, and later ones spread toward the random site.
			const widening = 0.003
			var found bool
			if site, found = h.Nearest(o.At.Lerp(site.At, min(float64(throw)*widening, 1))); !found {
				break
			}
		}
		if in != nil && !site.Chosen && !in.Inside(site.At) {
			continue
		}
		p.stand(ctx, r, site.At, 0)
		if h.Fits(ctx, site) {
			return site, true
		}
	}
	return state.Site{}, false
}
