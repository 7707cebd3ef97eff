package walk

import (
	"math"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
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

func (s *System) moveSpan(_ int, _ *formula.Context, span *state.Span) {
	w, t, g := s.world, span.Table, s.gardens[span.Group.Land]
	positions, velocities, orientations := w.Position.Column(t), w.Velocity.Column(t), w.Orientation.Column(t)
	walkers, hops, stances, legs := w.Walker.Column(t), w.Hop.Column(t), w.Stance.Column(t), s.leg.Column(t)
	rate, tangent := 0.0, 0.0
	for row := span.Start; row < span.End; row++ {
		walker, hop, stance, leg := &walkers[row], &hops[row], &stances[row], &legs[row]
		hop.Done++
		share := float64(hop.Done) / float64(hop.Ticks)
		at, way := leg.along(share), leg.To.At.Sub(leg.From.At)
		velocities[row], positions[row] = at.Sub(positions[row]).Scale(w.Rate), at
		leg.stand(stance, walker, share)
		if limit := walker.TurnLimit(); limit != rate {
			rate, tangent = limit, geom.Tan(float64(min(limit*w.Dt, 179.9999)*(geom.Degree/2)))
		}
		orientations[row] = turned(upright(orientations[row], stance.Normal), way, tangent)
		stance.Choosing = hop.Done == hop.Ticks
		if stance.Choosing {
			leg.From, stance.Hopped = leg.To, hop.Ticks
			g.land(walker, hop)
		}
	}
	// In a loop of their own, the roots and divisions of several walkers overlap.
	for row := span.Start; row < span.End; row++ {
		orientations[row] = orientations[row].Unit()
	}
}

// leg is a walker's copy of what its hop needs of the surface. Looking that up in every tick would be most of the tick's cost.
type leg struct {
	From, To stop
	Via      geom.Vec3 // the middle of the edge between them
}

// along returns a point of a hop. It goes by the edge between the faces, so it keeps to the surface.
func (l *leg) along(share float64) geom.Vec3 {
	if share == 1 || l.From.At == l.To.At {
		return l.To.At
	}
	first, second := l.Via.Sub(l.From.At).Len(), l.To.At.Sub(l.Via).Len()
	gone := float64(share * (first + second))
	if gone < first {
		return l.From.At.Lerp(l.Via, gone/first)
	}
	return l.Via.Lerp(l.To.At, (gone-first)/(second+math.SmallestNonzeroFloat32))
}

func (l *leg) stand(stance *state.Stance, walker *components.Walker, share float64) {
	if normal := l.From.Normal.Lerp(l.To.Normal, share).Unit(); normal != (geom.Vec3{}) {
		stance.Normal = normal
	}
	const fill = 0.9
	size := geom.Lerp(l.From.Size, l.To.Size, share)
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
