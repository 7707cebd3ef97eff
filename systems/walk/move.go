package walk

import (
	"math"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// Move takes each walker a tick further through its hop.
func (s *System) Move() {
	if len(s.order) > 0 {
		s.sweep.Cut()
		s.move()
		s.world.Rearranged()
	}
}

// moveSpan goes in short loops, in which the roots and divisions of several walkers overlap.
func (s *System) moveSpan(_ int, _ *formula.Context, span *state.Span) {
	w, g := s.world, s.gardens[span.Group.Land]
	positions, velocities, orientations := rowsOf(w.Position, span), rowsOf(w.Velocity, span), rowsOf(w.Orientation, span)
	walkers, hops, stances, legs := rowsOf(w.Walker, span), rowsOf(w.Hop, span), rowsOf(w.Stance, span), rowsOf(s.leg, span)
	for i := range hops {
		hop, leg := &hops[i], &legs[i]
		hop.Done++
		share := float64(hop.Done) / float64(hop.Ticks)
		at := leg.along(share)
		velocities[i], positions[i] = at.Sub(positions[i]).Scale(w.Rate), at
		leg.stand(&stances[i], &walkers[i], share)
	}
	for i := range orientations {
		orientations[i] = upright(orientations[i], stances[i].Normal)
	}
	var settings components.Walker
	var tangent float64
	for i := range orientations {
		if walker := &walkers[i]; walker.HopTime != settings.HopTime || walker.MaxTurnRate != settings.MaxTurnRate {
			settings, tangent = *walker, geom.Tan(float64(min(walker.TurnLimit()*w.Dt, 179.9999)*(geom.Degree/2)))
		}
		orientations[i] = turned(orientations[i], legs[i].To.At.Sub(legs[i].From.At), tangent)
	}
	for i := range hops {
		hop, stance, leg := &hops[i], &stances[i], &legs[i]
		orientations[i] = orientations[i].Unit()
		if stance.Choosing = hop.Done == hop.Ticks; stance.Choosing {
			leg.From, leg.Via, stance.Hopped = leg.To, straight, hop.Ticks
			g.land(&walkers[i], hop)
		}
	}
}

func rowsOf[T any](c ecs.Component[T], span *state.Span) []T {
	return c.Column(span.Table)[span.Start:span.End]
}

// leg is a walker's copy of what its hop needs of the surface. Looking that up in every tick would be most of the tick's cost.
type leg struct {
	From, To stop
	Via      crossing
}

// along returns a point of a hop. It goes by the edge between the faces, so it keeps to the surface.
func (l *leg) along(share float64) geom.Vec3 {
	offset, bend := l.Via.Offset.Wide(), float64(l.Via.Share)
	if share < bend {
		return l.From.At.Add(offset.Scale(share / bend))
	}
	return l.To.At.Lerp(l.From.At.Add(offset), (1-share)/(1-bend))
}

func (l *leg) stand(stance *state.Stance, walker *components.Walker, share float64) {
	normal := l.From.Normal.Plus(l.To.Normal.Sub(l.From.Normal), float32(share)).Wide()
	if length := normal.Len(); length > 0 {
		stance.Normal = normal.Scale(1 / length)
	}
	const fill = 0.9
	size := geom.Lerp(float64(l.From.Size), float64(l.To.Size), share)
	stance.Radius, stance.Pace = size*fill*walker.Scale, 2*size/walker.HopTime
}

// upright tips an orientation by the least that makes it stand along a normal. The result is not of length 1.
func upright(q geom.Quat, normal geom.Vec3) geom.Quat {
	const overturned = 1e-6
	up := geom.Vec3{X: float64(q.X*q.Y) - float64(q.W*q.Z), Y: 0.5 - float64(q.X*q.X) - float64(q.Z*q.Z), Z: float64(q.Y*q.Z) + float64(q.W*q.X)}
	axis, w := up.Cross(normal), 0.5+up.Dot(normal) // up is half as long as the normal
	if w < overturned {
		return geom.Between(up.Scale(2), normal).Mul(q)
	}
	return geom.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: w}.Mul(q)
}

// turned turns an orientation of any length about its own Y toward a way, by an angle whose half has at most a tangent.
func turned(q geom.Quat, way geom.Vec3, tangent float64) geom.Quat {
	// This is the way in its own frame, but for a scale.
	v := geom.Vec3{X: q.X, Y: q.Y, Z: q.Z}
	local := way.Scale(float64(q.W*q.W) - v.Dot(v)).Add(v.Scale(2 * v.Dot(way))).Add(way.Cross(v).Scale(2 * q.W)).Flat()
	if local == (geom.Vec2{}) {
		return q
	}
	sine, cosine := local.X, local.Z+local.Len()
	if !(math.Abs(sine) < cosine*tangent) {
		sine, cosine = math.Copysign(tangent, sine), 1
	}
	return geom.Quat{
		X: float64(q.X*cosine) - float64(q.Z*sine), Y: float64(q.Y*cosine) + float64(q.W*sine),
		Z: float64(q.Z*cosine) + float64(q.X*sine), W: float64(q.W*cosine) - float64(q.Y*sine),
	}
}

// land ends a hop. The walker has the face to itself, and so its pellet.
func (g *garden) land(walker *components.Walker, hop *components.Hop) {
	if hop.Next != hop.Face {
		hop.Last, hop.Face = hop.Face, hop.Next
	}
	hop.Done, hop.Ticks = 0, 0
	if w := g.system.world; walker.Eats && int64(g.back[hop.Face]) <= w.Clock.Tick+1 {
		hop.Pellets++
		g.back[hop.Face] = uint32(min(w.Clock.Tick+1+w.Ticks(walker.Regrow), math.MaxUint32))
	}
}
