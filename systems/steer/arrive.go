package steer

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
)

const (
	// closing is the time in which an agent brings the place where it would coast to a stop onto its goal, in seconds.
	closing = 0.3
	// exactRadii is how near to its goal that place must be for it to stop steering.
	exactRadii = 0.1
	// drift is how far a target moves before it counts as another goal, in metres.
	drift = 0.25
)

// goal is a place to arrive at.
type goal struct {
	key      uint32    // the same for all who have this target
	point    geom.Vec3 // where to stop
	distance float64   // to the target, in plan
	flow     geom.Vec2 // the velocity at which the point recedes
}

func hash(a, b, c uint64) uint32 { return uint32(random.Key(a).With(b*0x2545f4914f6cdd1d+c)>>32) | 1 }

// pointKey is the same for 0 and -0.
func pointKey(p geom.Vec3) uint32 {
	return hash(math.Float64bits(p.X+0), math.Float64bits(p.Y+0)>>20, math.Float64bits(p.Z+0))
}

// movingKey is that of an entity or shape for as long as it stays about where it is.
func movingKey(ref uint64, p geom.Vec3) uint32 {
	cell := p.Scale(1 / drift)
	return hash(ref, math.Float64bits(math.Floor(cell.X)), math.Float64bits(math.Floor(cell.Z)))
}

// locate fills in the goal of going to a target.
func (a *agent) locate(g *goal, point geom.Vec3, thing state.Thing) {
	way := a.toward(point)
	g.point, g.distance = point, way.Len()
	switch w := a.world; {
	case thing.Shape != nil:
		g.key = movingKey(thing.Shape.Ref(), thing.Shape.Centre())
		if thing.Shape.Inside(a.position) {
			g.point, g.distance = a.position.Add(a.lift(a.velocity.Scale(state.Relaxation))), 0
		} else {
			g.point = g.point.Add(a.lift(way.Unit().Scale(2 * a.settings.Radius))) // a step inside
			if rise := math.Abs(point.Y - a.position.Y); rise > w.Walkable.Height {
				g.distance = max(g.distance, rise) // it is out of reach, whatever ground is under it
			}
		}
	case thing.Entity != 0:
		g.key = movingKey(uint64(thing.Entity), point)
		away := way.Unit()
		if other := w.Agent.Get(w.World, thing.Entity); other != nil {
			// It stops a radius short of touching, which is about where avoidance would hold it.
			standOff := min(other.Radius+float64(2*a.settings.Radius), g.distance)
			g.point, g.distance = g.point.Sub(a.lift(away.Scale(standOff))), g.distance-other.Radius
		} else if other := w.Stance.Get(w.World, thing.Entity); other != nil {
			g.distance -= other.Radius + a.settings.Radius
		}
		g.flow = away.Scale(max(a.flat(*w.Velocity.Get(w.World, thing.Entity)).Dot(away), 0))
	default:
		g.key = pointKey(point)
	}
}

// aim makes a goal the agent's own if it has none yet in this tick, and notes its arrival.
func (a *agent) aim(g *goal, within float64) {
	if a.bound {
		return
	}
	a.bound = true
	course := &a.intent.Course
	if course.Goal != g.key {
		course.Goal, course.Stage = g.key, state.Travelling
	}
	if course.Stage == state.Travelling && g.distance <= within && a.onStoreyOf(g.point) {
		course.Stage = state.Arrived
	} else if course.Stage == state.Arrived {
		slow, exact := float64(a.settings.PreferredSpeed*state.Stalled), float64(a.settings.Radius*exactRadii)
		if short := a.shortOf(g); short.Dot(short) < exact*exact || a.velocity.Dot(a.velocity) < slow*slow {
			course.Stage = state.Settled
		}
	}
}

// onStoreyOf reports whether the ground that is nearest in height to a point is the agent's own.
func (a *agent) onStoreyOf(p geom.Vec3) bool {
	height := a.world.Walkable.Height
	if math.Abs(p.Y-a.position.Y) < height/2 || a.tilted {
		return true
	}
	ground, found := a.world.Ground.Drop(geom.Vec3{X: a.position.X, Y: p.Y, Z: a.position.Z})
	return !found || math.Abs(ground.Y-a.position.Y) < height/2
}

// shortOf returns the way to a goal from where the agent would coast to a stop.
func (a *agent) shortOf(g *goal) geom.Vec2 {
	return a.toward(g.point).Sub(a.velocity.Sub(g.flow).Scale(state.Relaxation))
}

// approach returns the velocity that stops the agent at a goal, with no overshoot.
func (a *agent) approach(g *goal) (geom.Vec2, bool) {
	if course := &a.intent.Course; course.Stage == state.Settled && course.Goal == g.key {
		return geom.Vec2{}, true
	}
	// An obstacle that is itself the goal is not one to go round.
	a.mind(g.distance - float64(2*a.settings.Radius))
	short, pace := a.shortOf(g), a.settings.PreferredSpeed
	// A weak force needs longer to brake than coasting takes.
	if force := a.settings.ForceLimit(); force*state.Relaxation < pace {
		pace = min(pace, math.Sqrt(2*force*short.Len())+g.flow.Len())
	}
	return short.Scale(a.closingRate).Add(g.flow).Limit(pace), true
}

// review forgets an arrival once the agent has lost its target, or has walked off with none.
func (a *agent) review(plan *Plan, preferred geom.Vec2) {
	if a.bound || a.intent.Course.Goal == 0 {
		return
	}
	brisk := float64(a.settings.PreferredSpeed / 2)
	if plan.hasGoal || preferred.Dot(preferred) > brisk*brisk {
		a.intent.Course.Forget()
	}
}
