package avoid

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/state"
)

// An agent minds obstacles for so many seconds of its way, and for at least so many of its radii.
const (
	lookAhead      = 2.5
	leastLookRadii = 4
)

// headOn is the cosine of the angle within which a wall is met squarely.
const headOn = 0.7

// divert turns an agent's preferred way round obstacles, and round people who stand in it.
func (s *System) divert(intent *state.Intent, p geom.Vec3, velocity geom.Vec2, radius float64) {
	course, preferred := &intent.Course, intent.Preferred.Wide()
	pace := preferred.Len()
	if !intent.Avoids || !(pace > 0) {
		course.Detour = 0
		return
	}
	straight := preferred.Scale(1 / pace)
	way := straight
	if intent.Range > 0 && !intent.Charted && !s.world.Ground.Open() {
		way = s.roundObstacles(p, straight, velocity, float64(intent.Range), pace, radius)
	}
	if course.Detour != 0 {
		way = s.roundPeople(course, p, way, radius)
	}
	if (intent.Range > 0 || course.Goal != 0) && !s.world.Ground.Open() {
		walls := s.flanks(p, way, radius)
		intent.Velocity = intent.Velocity.Add(state.Narrow(offWalls(walls, way, radius).Scale(pace)).Scale(s.tick.Uptake))
		intent.Confined = narrow(walls, radius) && narrow(s.flanks(p.Add(way.Scale(radius*stripRadii).At(0)), way, radius), radius)
	}
	if way != straight {
		intent.Preferred = state.Narrow(way.Scale(pace))
		intent.Velocity = intent.Velocity.Add(state.Narrow(way.Sub(straight).Scale(pace)).Scale(s.tick.Uptake))
	}
}

// roundObstacles returns the way to a goal that lies a distance along another.
func (s *System) roundObstacles(p geom.Vec3, way, velocity geom.Vec2, distance, pace, radius float64) geom.Vec2 {
	// Steering aims from where the agent would coast to. Left like that, the goal
	// would seem to shift away from each side that it sets out for, and it would dither.
	aim := way.Add(velocity.Scale(state.Relaxation / distance)).Unit()
	look := max(pace*lookAhead, radius*leastLookRadii)
	if round := s.world.Ground.Round(p, aim, look, distance, radius, s.world.Off); round != aim {
		return round
	}
	return way
}

// roundPeople turns a way by a course's detour, and eases that off.
func (s *System) roundPeople(course *state.Course, p geom.Vec3, way geom.Vec2, radius float64) geom.Vec2 {
	turned := way.Turn(float64(course.Detour))
	hit, walled := s.world.Ground.Ahead(p, turned, radius, radius, s.world.Off)
	if walled && hit.Normal.Dot(turned) < -headOn {
		course.Detour = -course.Detour // the row ends at a wall, so it tries the other end
	}
	course.Detour = withSign(max(f32.Abs(course.Detour)-float32(detourReturn*s.tick.Dt), 0), course.Detour)
	return turned
}
