package avoid

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/avoid/internal/model"
)

const (
	glanceSeconds = 0.2
	// furthestRadii is how far off a goal counts as, for choosing a side, if it is further [12 m].
	furthestRadii = 60
	// An agent changes sides only to save so many radii of its way [1 m].
	resolveRadii = 5
)

// skirt turns each member that sees people standing in its way toward the better end of the knot that they make.
// It writes only to agents that mean to move, as unstall does.
func (s *System) skirt(t *team, k *knot, stalled uint8) {
	k.standers = k.standers[:0]
	for _, r := range t.runs {
		for j := r.Start; j < r.End; j++ {
			if stands(s.body(j)) {
				k.standers = append(k.standers, j)
			}
		}
	}
	for i, intent := range t.intents[:t.size] {
		course := &intent.Course
		if len(k.standers) == 0 && course.Detour == 0 || t.Pace[i] == 0 || !intent.Avoids || intent.Range <= 0 {
			continue
		}
		stuck := stalled>>i&1 != 0
		if first := k.face(s, t.first+i, t.Sight[i]); first >= 0 && k.trace(s, first) {
			// One who is stuck for all that must go on widening its detour by feel.
			if turn, found := k.choose(course.Detour); found && !(stuck && turn*course.Detour > turn*turn) {
				course.Detour = turn
			}
		} else if first < 0 && !stuck {
			course.Detour /= 2 // the way is clear
		}
	}
}

// face readies a knot for the agent at a rank. It returns the nearest who stands in that one's straight way, or -1.
func (k *knot) face(s *System, rank int, sight float32) (first int32) {
	intent := s.intent(rank)
	k.own, k.way = s.body(int32(rank)), intent.Preferred.Wide().Unit().Turn(-float64(intent.Course.Detour))
	k.goal = float64(min(k.own.Radius*furthestRadii, intent.Range))
	first, least := -1, min(k.goal, float64(sight)+2*float64(k.own.Radius))
	margin := float32(0)
	if intent.Course.Detour != 0 {
		margin = float32(k.own.Radius * passRadii) // or it would turn back to a gap that is too narrow
	}
	for _, j := range k.standers {
		other := s.body(j)
		at, radii := k.toward(other), k.own.Radius+other.Radius
		if at.X > 0 && at.X < least && math.Abs(at.Z) < float64(radii+margin) && s.bars(other, k.own) {
			first, least = j, at.X
		}
	}
	if first >= 0 && gathered(&intent.Course, &s.intent(int(first)).Course) {
		return -1 // it means to join them
	}
	return first
}

// choose returns the angle to the end that makes the shorter way, unless walls close both.
func (k *knot) choose(detour float32) (turn float32, found bool) {
	least := math.Inf(1)
	for i, e := range k.ends {
		length := e.distance + geom.Vec2{X: e.distance}.Turn(e.angle).Sub(geom.Vec2{X: k.goal}).Len()
		if chosen := detour != 0 && (detour > 0) == (i == right); chosen {
			length -= float64(k.own.Radius * resolveRadii)
		}
		if !e.closed && math.Abs(e.angle) < math.Pi && length <= least {
			turn, found, least = float32(geom.Clamp(e.angle, -widestDetour, widestDetour)), true, length
		}
	}
	return turn, found
}

// bars reports whether one who stands is on a walker's storey, and too large for it to wade through.
func (s *System) bars(stander, walker *body) bool {
	storey := max(s.tick.Storey, stander.Radius+walker.Radius)
	return f32.Abs(stander.Y-walker.Y) < storey && stander.Radius*stander.Radius >= walker.Radius*walker.Radius*model.PeerArea
}

// gathered reports whether another has arrived at one's own goal.
func gathered(own, theirs *state.Course) bool {
	return own.Goal != 0 && own.Goal == theirs.Goal && theirs.Stage != state.Travelling
}
