package spawn

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/ground"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
)

// How many taken places one entity tries before it gives up. At the start it is
// worth more, as failing is an error. A dart that misses the region counts for less.
const (
	openingDarts  = 300
	runningDarts  = 20
	missesPerDart = 100
)

var placing = random.Named("place")

// region is where an order scatters: over an area of the ground, or else round a point.
type region struct {
	area  *ground.Area
	shape *state.Shape // or nil
	box   geom.Box
	round geom.Vec3
}

func (p *Population) regionOf(r *Recipe, o *order) region {
	w := p.world
	in := region{box: w.Ground.Bounds(), round: o.At}
	if o.Shape != 0 {
		in.shape = w.Shapes[o.Shape-1]
		in.box = in.shape.Extent()
	} else if r.at != nil || w.Ground.Endless() {
		return region{box: geom.Box{Min: o.At, Max: o.At}.Grow(2 * state.MaxDistance), round: o.At}
	}
	in.area = r.areas[in.shape]
	if in.area == nil || in.shape != nil && in.shape.Keys != nil {
		in.area = w.Ground.Area(in.box)
		r.areas[in.shape] = in.area
	}
	return in
}

// scatter makes up to n entities where they overlap nobody, and returns how many.
func (p *Population) scatter(r *Recipe, o *order, n int) (made int) {
	w, in := p.world, p.regionOf(r, o)
	if in.shape != nil && !*in.shape.Enabled {
		return 0
	}
	p.surveyRoom()
	table, others, covered := w.Table(r.group.Components...), p.room.Len(), 0.0
	for ; made < n && w.Failure() == nil; made++ {
		ctx := p.conceive(r, table)
		radius, ok := p.throwDarts(ctx, r, in, n)
		if !ok {
			_ = w.Despawn(state.Self(ctx)) // it is alive
			break
		}
		p.room.Add(*w.Position.At(table, ctx.Row), radius)
		p.admit(ctx, r)
		// A glance at the first few refuses a hopeless count at once.
		const glance = 64
		covered += float64(math.Pi * radius * radius)
		if made == glance && p.opening && in.area != nil {
			if covered/(glance+1)*float64(n) > 2*in.area.Size() {
				break
			}
			table.Reserve(n - made)
		}
	}
	if made < n && p.opening {
		p.pack(r, in, others, n)
		return n
	}
	return made
}

// throwDarts tries random places for the context's entity, and leaves it at the first that is free.
func (p *Population) throwDarts(ctx *formula.Context, r *Recipe, in region, count int) (radius float64, ok bool) {
	w, darts := p.world, runningDarts
	if p.opening {
		darts = openingDarts
	}
	key := w.Key(ctx).For(placing).With(uint64(w.Clock.Tick))
	if in.area == nil {
		radius = p.stand(ctx, r, in.round, 0)
	}
	for throw, spent := 0, 0; spent < darts*missesPerDart; throw++ {
		var at geom.Vec3
		var hit bool
		if key := key.With(uint64(throw)); in.area != nil {
			at, hit = in.area.Sample(key)
		} else {
			// A disc that gives each about a square metre and a half, and widens while it is found full.
			const spacingRadii = 3.5
			spread := radius * spacingRadii * math.Sqrt(float64(count-1+throw*(count+9)/10)*key.Unit())
			at, hit = w.Ground.Drop(in.round.Add(geom.Vec2{X: spread}.Turn(key.With(0).Between(0, 2*math.Pi)).At(0)))
		}
		spent++
		if !hit || in.shape != nil && !in.shape.Inside(at) {
			continue
		}
		radius = p.stand(ctx, r, at, 0)
		if p.free(at, radius) {
			return radius, true
		}
		spent += missesPerDart
	}
	return 0, false
}

func (p *Population) free(at geom.Vec3, radius float64) bool {
	w := p.world
	return max(math.Abs(at.X), math.Abs(at.Z)) <= state.MaxDistance &&
		!p.room.Taken(at, radius, w.Walkable.Height) && w.Ground.Free(at, radius, w.Off)
}

// surveyRoom notes the agents that stand where any order is about to scatter.
func (p *Population) surveyRoom() {
	if p.surveyed {
		return
	}
	w, box := p.world, geom.Bound()
	for i := range *p.orders {
		if o, r := &(*p.orders)[i], p.recipes[(*p.orders)[i].Recipe]; r.places < 0 && p.Kinds[r.group.Number].Habitat == nil && p.ready(o) > 0 {
			box = box.Union(p.regionOf(r, o).box)
		}
	}
	const newcomerRadius = 5 // m; a larger one may be put on somebody outside its region, and ease off
	box = box.Grow(newcomerRadius)
	p.room.Keep(0)
	p.surveyed = true
	for _, g := range w.Agents.Groups {
		for _, t := range g.Tables() {
			agents := w.Agent.Column(t)
			for row, at := range w.Position.Column(t) {
				if a := &agents[row]; a.Collide && box.Grow(a.Radius).Contains(at) {
					p.room.Add(at, a.Radius)
				}
			}
		}
	}
}
