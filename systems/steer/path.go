package steer

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

type path struct {
	Along     *doc.Node `key:"along,required,short" is:"expression" help:"A polyline. One that ends where it begins is followed for ever."`
	Reverse   bool      `key:"reverse" help:"Follow it from its end to its start."`
	MaxOffset *doc.Node `key:"max_offset" is:"expression" unit:"m" otherwise:"any" help:"The furthest that it keeps from the line."`
	Within    *doc.Node `key:"within" default:"0.5" is:"expression" unit:"m" help:"How near to the end counts as arrived."`
	weighted
}

// track is an agent's place on a path.
type track struct {
	Route  uint32 // its key
	Leg    int32
	Offset float64 // to the side, in metres
	Tick   int64   // when it was last followed
}

// route is a polyline made ready to follow.
type route struct {
	key    uint32
	legs   []leg
	length float64 // in plan
	closed bool
}

type leg struct {
	from, to geom.Vec3
	way      geom.Vec2 // unit
	mitre    geom.Vec2 // what its end moves by for each metre of offset
}

// pathLead is how far ahead on its path an agent aims, in seconds.
const pathLead = 0.6

func (d *path) compile(c *compiler) force {
	c.plan.hasGoal = true
	c.Groups[0].Require(c.system.track.ID())
	w, along, within := c.World, c.Compile(d.Along, formula.Shape), c.amount(d.Within).Number
	routes := make([]*route, len(w.Shapes))
	for i, s := range w.Shapes {
		if !along.Constant || along.Ref(nil) == s.Ref() {
			routes[i] = newRoute(s, d.Reverse)
			if routes[i] == nil && along.Constant {
				c.Report.Errorf(d.Along.Pos, "a path needs a polyline that goes somewhere and has no keys, such as {line: [[0, 0, 0], [9, 0, 0]]}")
			}
		}
	}
	widest := func(*formula.Context) float64 { return math.Inf(1) }
	if d.MaxOffset != nil {
		widest = c.amount(d.MaxOffset).Number
	}
	return func(a *agent) (geom.Vec2, bool) {
		s := w.ShapeOf(along.Ref(a.ctx))
		if s == nil || routes[s.Number] == nil {
			return idle()
		}
		r, t := routes[s.Number], a.track
		if t.Route != r.key || t.Tick < a.lastSteered() || !state.Below(t.Leg, len(r.legs)) {
			*t = r.join(a.position)
		}
		t.Tick = w.Clock.Tick
		most := max(widest(a.ctx), 0)
		return r.follow(a, geom.Clamp(t.Offset, -most, most), within(a.ctx))
	}
}

// newRoute joins a shape's polylines end to end. It returns nil if they have no length in plan, or move.
func newRoute(s *state.Shape, reverse bool) *route {
	vertices := slices.Concat(s.Mesh.Lines...)
	r := &route{key: hash(s.Ref(), 1, uint64(formula.Truth(reverse)))}
	if reverse {
		slices.Reverse(vertices)
	}
	for i := 1; i < len(vertices); i++ {
		from, to := s.Mesh.Vertices[vertices[i-1]], s.Mesh.Vertices[vertices[i]]
		way, last := to.Sub(from).Flat().Unit(), len(r.legs)-1
		r.length += to.Sub(from).Flat().Len()
		switch {
		case way == (geom.Vec2{}):
		case last >= 0 && r.legs[last].to.Sub(r.legs[last].from).Unit().Dot(to.Sub(from).Unit()) > 1-1e-12:
			r.legs[last].to = to // one leg, or a lane inside a corner would follow its parts past the corner
		default:
			r.legs = append(r.legs, leg{from: from, to: to, way: way, mitre: way.Perp()})
		}
	}
	if len(r.legs) == 0 || s.Keys != nil {
		return nil
	}
	last := len(r.legs) - 1
	r.closed = r.legs[last].to.Sub(r.legs[0].from).Len() < 1e-6
	for i := range r.legs {
		if l, next := &r.legs[i], r.legs[(i+1)%len(r.legs)].way; i < last || r.closed {
			l.mitre = l.way.Add(next).Perp().Scale(1 / max(1+l.way.Dot(next), 0.5)) // a hairpin's is cut short
		}
	}
	return r
}

// join returns the track of one who comes to the route at its nearest leg.
func (r *route) join(p geom.Vec3) (t track) {
	least := math.Inf(1)
	for i, l := range r.legs {
		span, from := l.to.Sub(l.from), p.Sub(l.from)
		if distance := from.Sub(span.Scale(geom.Clamp(from.Dot(span)/span.Dot(span), 0, 1))).Len(); distance < least {
			least, t = distance, track{Route: r.key, Leg: int32(i), Offset: l.way.Cross(from.Flat())}
		}
	}
	return t
}

func (r *route) follow(a *agent, offset, within float64) (geom.Vec2, bool) {
	seconds := pathLead
	if a.walker() {
		seconds = float64(a.roamer.hopped) * a.world.Dt // it turns on the spot, so need look only a face ahead
	}
	lead := float64(a.settings.PreferredSpeed*seconds) + a.settings.Radius
	if r.closed {
		lead = min(lead, r.length/8) // or it would aim all the way round, at itself
	}
	g := goal{key: r.key, distance: math.Inf(1)}
	for range r.legs {
		l := &r.legs[a.track.Leg]
		g.point = l.to.Add(l.mitre.Scale(offset).At(0))
		toEnd := g.point.Sub(a.position).Flat()
		last := int(a.track.Leg) == len(r.legs)-1 && !r.closed
		if last {
			g.distance = toEnd.Len()
		}
		if left := toEnd.Dot(l.way); left > lead {
			a.aim(&g, within)
			if a.intent.Course.Stage == state.Settled {
				break
			}
			a.mind(left)
			return a.walk(a.flat(toEnd.Sub(l.way.Scale(left - lead)).At(0)))
		}
		if last {
			break
		}
		a.track.Leg = (a.track.Leg + 1) % int32(len(r.legs))
	}
	a.aim(&g, within)
	return a.approach(&g)
}

// Stray has the context's entity find its place on any path anew.
func (s *System) Stray(ctx *formula.Context) {
	if t := s.track.At(ctx.Table, ctx.Row); t != nil {
		*t = track{}
	}
}
