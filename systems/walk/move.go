package walk

import (
	"math"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

var up = geom.Vec3{Y: 1}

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
}

// leg is a walker's copy of what its hop needs of the surface. Looking that up in every tick would be most of the tick's cost.
type leg struct {
	From, To stop
	Via      geom.Vec3 // the middle of the edge between them
}

// stop is a face.
type stop struct {
	At, Normal geom.Vec3
	Size       float64
}

func (g *garden) stop(face int32) stop {
	// A walker's size follows the faces', but not down to a sliver's.
	return stop{g.Centres[face], g.Normals[face], geom.Clamp(g.Sizes[face], g.Typical*0.6, g.Typical*1.5)}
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

// upright tips an orientation by the least that makes it stand along a normal.
func upright(q geom.Quat, normal geom.Vec3) geom.Quat {
	return geom.Between(q.Rotate(up), normal).Mul(q)
}

// turned turns an orientation about its own Y toward a way, by an angle whose half has at most a tangent.
func turned(q geom.Quat, way geom.Vec3, tangent float64) geom.Quat {
	if local := q.Inverse().Rotate(way).Flat(); local != (geom.Vec2{}) {
		sine, cosine := local.X, local.Z+local.Len()
		if !(math.Abs(sine) < cosine*tangent) {
			sine, cosine = math.Copysign(tangent, sine), 1
		}
		q = q.Mul(geom.Quat{Y: sine, W: cosine})
	}
	return q.Unit()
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
