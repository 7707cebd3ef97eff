package spawn

import (
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// maxOrders is how many orders may be open at once.
const maxOrders = 1_000_000

// endless is the count of an order that has only a rate.
const endless = math.MaxInt64

// order is a recipe that is being carried out.
type order struct {
	Left, Made int64
	Due        float64 // of those left, how many its rate has let through
	Shape      uint64  // the Ref of the one to scatter in, or 0
	At         geom.Vec3
	From       geom.Vec3 // where the entity that gave the order stood, or Nowhere
	Recipe     uint32
	Waiting    bool // it has found no room in this tick
}

// OrderFirst orders a group's own recipe.
func (r *Recipe) OrderFirst(ctx *formula.Context) {
	r.once = true
	r.Order(ctx)
}

// Order asks for the recipe's entities, on behalf of the context's.
func (r *Recipe) Order(ctx *formula.Context) {
	p := r.population
	o := order{Left: 1, From: p.world.PositionIn(ctx.Table, ctx.Row), Recipe: r.number}
	switch {
	case r.count != nil:
		count := math.Round(max(r.count(ctx), 0))
		if !isCount(count) {
			ctx.Fault(ctx, r.pos, fmt.Sprintf("a count of %g is over the limit of %d", count, state.MaxEntities))
			return
		}
		o.Left = int64(count)
	case r.Rate != nil:
		o.Left = endless
	case r.places >= 0:
		o.Left = int64(r.places)
	}
	if r.in != nil {
		o.Shape = r.in(ctx)
		if o.Shape == 0 {
			return
		}
	}
	if r.at == nil {
		r.queue(ctx, o)
	}
	// Points that are expressions share the count between them.
	for i, at := range r.at {
		one := o
		one.At = at(ctx)
		if r.count != nil {
			one.Left = (o.Left + int64(len(r.at)-1-i)) / int64(len(r.at))
		}
		if one.At.Finite() { // nobody's place is no place
			r.queue(ctx, one)
		}
	}
}

func (r *Recipe) queue(ctx *formula.Context, o order) {
	switch orders := r.population.orders; {
	case o.Left == 0 || r.places == 0:
	case len(*orders) == maxOrders:
		ctx.Fault(ctx, r.pos, fmt.Sprintf("more than the limit of %d spawns are waiting", maxOrders))
	default:
		*orders = append(*orders, o)
	}
}

// ready returns how many an order is to make now.
func (p *Population) ready(o *order) int64 {
	switch r := p.recipes[o.Recipe]; {
	case o.Waiting || !r.group.Enabled:
		return 0
	case r.Rate != nil:
		const rounding = 1e-9 // thirty thirtieths are one
		return min(o.Left, int64(o.Due+rounding))
	}
	return o.Left
}

// fill makes what the orders have ready, as far as there is room.
func (p *Population) fill() {
	w, orders := p.world, *p.orders
	p.surveyed, p.visited = false, p.visited[:0]
	// At the start all must fit, so too many are refused before any is made.
	for i, total := 0, w.Len(); p.opening && i < len(orders); i++ {
		n := int(p.ready(&orders[i]))
		p.allows(p.recipes[orders[i].Recipe], total, n)
		total += n
	}
	for i := range orders {
		o, r := &orders[i], p.recipes[orders[i].Recipe]
		n := int(p.ready(o))
		if n == 0 || !p.allows(r, w.Len(), n) {
			continue
		}
		made := n
		switch habitat := p.Kinds[r.group.Number].Habitat; {
		case habitat != nil:
			made = p.inhabit(habitat, r, o, n)
		case r.places >= 0:
			p.place(r, o, n)
		default:
			made = p.scatter(r, o, n)
		}
		o.Left, o.Made, o.Waiting = o.Left-int64(made), o.Made+int64(made), made < n
		if r.Rate != nil {
			o.Due -= float64(made)
		}
	}
	*p.orders = slices.DeleteFunc(orders, func(o order) bool { return o.Left == 0 })
}

// allows reports whether the world can go on with n more entities.
func (p *Population) allows(r *Recipe, have, n int) bool {
	if p.world.Failure() == nil && n > state.MaxEntities-have {
		p.fault(r, "a count of %d more %s would pass the limit of %d entities", n, r.group.Name, state.MaxEntities)
	}
	return p.world.Failure() == nil
}

// place makes entities at an order's given places, whether or not there is room.
func (p *Population) place(r *Recipe, o *order, n int) {
	w := p.world
	table := w.Table(r.group.Components...)
	table.Reserve(n)
	p.newcomer = slices.Grow(p.newcomer, n)
	for i := range n {
		row := int((o.Made + int64(i)) % int64(r.places))
		at, pos := r.spot(o, row)
		foot, ok := p.footing(at, o.From)
		if !ok {
			w.Fault(w.Context(0), pos, fmt.Sprintf("there is no walkable ground at [%g, %g, %g] for %s", at.X, at.Y, at.Z, r.group.Name))
			return
		}
		ctx := p.conceive(r, table)
		radius := p.stand(ctx, r, foot, row)
		if !w.Ground.Open() {
			foot = w.Ground.Eject(foot, radius, w.Off)
			*w.Position.At(table, ctx.Row) = foot
		}
		p.admit(ctx, r)
		if p.surveyed {
			p.room.Add(foot, radius)
		}
	}
}

// spot returns one of the given places, and where it is written.
func (r *Recipe) spot(o *order, i int) (geom.Vec3, diag.Pos) {
	if r.table != nil {
		return r.table.Positions[i], diag.Pos{File: r.table.File, Line: int(r.table.Lines[i])}
	}
	columns, rows := r.ranks[0], r.ranks[1]
	fromMiddle := geom.Vec3{X: float64(2*(i%columns) - (columns - 1)), Z: float64(2*(i/columns) - (rows - 1))}
	return o.At.Add(fromMiddle.Scale(r.spacing / 2)), r.pos
}

// footing returns the ground at a point. Where there is none, an entity that
// spawns another gets the nearest that it could walk to, and others any that is near.
func (p *Population) footing(at, spawner geom.Vec3) (geom.Vec3, bool) {
	g := p.world.Ground
	if max(math.Abs(at.X), math.Abs(at.Y), math.Abs(at.Z)) > state.MaxDistance {
		return at, false
	}
	const slender = 0.01 // m; it is eased off the walls once its radius is known
	if spawner.Finite() {
		if _, ok := g.Drop(at); !ok {
			return g.Move(spawner, at.Sub(spawner).Flat(), slender, p.world.Off), true
		}
	}
	return g.Snap(at, slender, p.world.Off)
}
