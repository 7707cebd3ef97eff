package words

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/near"
	"github.com/jostle/jostle/internal/state"
)

func distance(c call) formula.Expr {
	var from func(*context) geom.Vec3
	to := 0
	switch {
	case len(c.Args) == 1:
		from = c.here()
	case c.Args[0].Type == formula.Shape || c.Args[0].Type == formula.Group:
		from = c.Vector(1)
	default:
		from, to = c.Vector(0), 1
	}
	target := c.target(to)
	return formula.OfNumber(func(ctx *context) float64 {
		if p := from(ctx); p.Finite() {
			return target(ctx, p).Sub(p).Len()
		}
		return math.Inf(1)
	})
}

func nearest(c call) formula.Expr {
	here, group := c.here(), c.group(0)
	e := formula.OfRef(formula.Entity, func(ctx *context) uint64 {
		if g := group(ctx); g != nil {
			if found := g.Near().Nearest(here(ctx), state.Self(ctx)); found != nil {
				return uint64(found.Entity)
			}
		}
		return 0
	})
	if arg := c.Args[0]; arg.Constant && arg.Type == formula.Group {
		e.Among = arg.Ref(nil)
	}
	return e
}

func count(c call) formula.Expr {
	// A tally also says whether the asker would be among them, were it a member.
	tally := func(_ *context, g *state.Group) (n int, withAsker bool) { return g.Len(), true }
	switch w := c.world; {
	case len(c.Args) == 1:
	case c.Args[1].Type == formula.Shape:
		shape := c.shape(1)
		tally = func(ctx *context, g *state.Group) (int, bool) {
			if s := shape(ctx); s != nil {
				return g.CountInside(s), g.Holds(ctx) && s.Inside(w.PositionIn(ctx.Table, ctx.Row))
			}
			return 0, false
		}
	default:
		here, radius := c.here(), c.Number(1)
		tally = func(ctx *context, g *state.Group) (int, bool) {
			n := g.Near().Count(here(ctx), radius(ctx))
			return n, n > 0
		}
	}
	group := c.group(0)
	return formula.OfNumber(func(ctx *context) float64 {
		g := group(ctx)
		if g == nil {
			return 0
		}
		n, withAsker := tally(ctx, g)
		if withAsker && g.Holds(ctx) {
			n--
		}
		return float64(n)
	})
}

func inside(c call) formula.Expr {
	var point func(*context) geom.Vec3
	if len(c.Args) == 2 {
		point = c.Vector(1)
	} else {
		point = c.here()
	}
	shape := c.shape(0)
	return formula.OfBool(func(ctx *context) bool {
		s, p := shape(ctx), point(ctx)
		return s != nil && p.Finite() && s.Inside(p)
	})
}

func enters(c call) formula.Expr { return crosses(c, true) }
func leaves(c call) formula.Expr { return crosses(c, false) }

// crosses holds in the one tick after a step over a shape's surface.
func crosses(c call, inward bool) formula.Expr {
	w, here, shape := c.world, c.here(), c.shape(0)
	return formula.OfBool(func(ctx *context) bool {
		s, p := shape(ctx), here(ctx)
		return s != nil && s.Inside(p) == inward && s.Inside(p.Sub(read(w.Velocity, ctx).Scale(w.Dt))) != inward
	})
}

func sees(c call) formula.Expr {
	w, here, reach, angle := c.world, c.here(), c.Number(1), c.Number(2)
	halfCosine := func(ctx *context) float64 {
		return geom.Cos(float64(geom.Clamp(angle(ctx), 0, 360) * (geom.Degree / 2)))
	}
	if c.Args[2].Constant {
		fixed := halfCosine(nil)
		halfCosine = func(*context) float64 { return fixed }
	}
	// Sight stops just short of its object, so that a shape which is an obstacle does not hide itself.
	visible := func(ctx *context, eye, object geom.Vec3) bool {
		way, ahead := object.Sub(eye), read(w.Orientation, ctx).Forward().Flat().Unit()
		inView := way.Flat().Dot(ahead) >= float64(way.Flat().Len()*(halfCosine(ctx)-1e-12))
		return inView && w.Ground.Sees(eye, object.Sub(way.Scale(0.01).Add(way.Unit().Scale(0.001))), w.Off)
	}
	if c.Args[0].Type != formula.Group {
		target := c.target(0)
		return formula.OfBool(func(ctx *context) bool {
			eye := here(ctx)
			object := target(ctx, eye)
			return object.Finite() && object.Sub(eye).Len() <= reach(ctx) && visible(ctx, eye, object)
		})
	}
	group := c.group(0)
	return formula.OfBool(func(ctx *context) (seen bool) {
		if g, eye := group(ctx), here(ctx); g != nil {
			g.Near().Within(eye, reach(ctx), func(other *near.Point) bool {
				seen = other.Entity != state.Self(ctx) && visible(ctx, eye, other.At)
				return !seen
			})
		}
		return seen
	})
}

func ray(c call) formula.Expr {
	distance := rayDistance(c).Number
	return formula.OfBool(func(ctx *context) bool { return geom.Finite(distance(ctx)) })
}

// rayDistance casts along the facing. An agent casts from its ankles, waist and
// head, so that it finds both a kerb and a lintel.
func rayDistance(c call) formula.Expr {
	w, here, shape, length := c.world, c.here(), c.shape(0), c.Number(1)
	return formula.OfNumber(func(ctx *context) float64 {
		s, least := shape(ctx), math.Inf(1)
		if s == nil {
			return least
		}
		from, way, reach := here(ctx), read(w.Orientation, ctx).Forward(), length(ctx)
		for _, radii := range [...]float64{0.5, 4.5, 8} {
			up := geom.Vec3{Y: read(w.Agent, ctx).Radius}.Scale(radii)
			if distance, hit := s.Ray(from.Add(up), way, reach); hit {
				least = min(least, distance)
			}
		}
		return least
	})
}
