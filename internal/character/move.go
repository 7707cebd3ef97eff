package character

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// Move is a play, as it has been measured. Lengths are the figure's.
type Move struct {
	Play                   // with its Speed filled in
	From, Duration float64 // the seconds of its clip that it plays

	// A gait is a loop that carries the figure over the ground.
	Strides int       // in one loop; 0 if it is no gait
	Length  float64   // of a stride
	Way     geom.Vec2 // its direction

	onset  float64     // the phase at which the left foot lands
	idles  bool        // it is the idle clip, which gives way to a walk when the agent moves
	travel []geom.Vec2 // at even phases from 0 to 1: what is taken out to keep it in place; or nil
	seam   []geom.Pose // by bone: what it gains over the loop, to end as it began; or nil
	treads [][]Tread   // by leg, at the same phases
}

// Retimed reports whether the agent's speed sets its time.
func (m *Move) Retimed() bool { return m.Strides > 0 && !m.Timed && !m.Root }

// PhaseAt returns how far through the clip it is: a gait by the stride, and any other by its own phase.
func (m *Move) PhaseAt(s Stride, own float32) float64 {
	if m.Strides == 0 {
		return float64(own)
	}
	loop := uint64(m.Strides) * OneStride
	phase := float64(s.Count%loop)/float64(loop) + m.onset
	return phase - math.Floor(phase)
}

// between returns the entry before a phase in a table of a length, and the share of the way to the next.
func between(length int, phase float64) (int, float64) {
	at := float64(geom.Clamp(phase, 0, 1) * float64(length-1))
	i := min(int(geom.Int32(at)), length-2)
	return i, at - float64(i)
}

func (m *Move) travelled(phase float64) geom.Vec2 {
	if m.travel == nil {
		return geom.Vec2{}
	}
	i, share := between(len(m.travel), phase)
	return m.travel[i].Lerp(m.travel[i+1], share)
}

// Travel returns how far the clip carries the figure in some seconds from a phase.
// A gait that was made in place carries it as fast as its feet push.
func (m *Move) Travel(phase, seconds float64) geom.Vec2 {
	if m.travel == nil {
		return m.Way.Scale(m.Speed * seconds)
	}
	end, loops := phase+seconds/m.Duration, 0.0
	if !m.Hold {
		loops = math.Floor(end)
	}
	return m.travelled(1).Sub(m.travel[0]).Scale(loops).Add(m.travelled(end - loops)).Sub(m.travelled(phase))
}

func (c *Character) measure(play Play) Move {
	m := Move{Play: play, Duration: c.Figure.Clips[play.Clip].Duration, Way: geom.Vec2{Z: 1}}
	poses := c.film(&m)
	// A held clip may step or fall away from its agent, but not leave it behind.
	const leash = 1.5 // legs
	travel := c.travelOf(poses, play.Root || play.Hold)
	if travel != nil && (play.Root || !play.Hold || travel[len(travel)-1].Len() > leash*c.size) {
		rough := !play.Hold && c.unlike(poses[0], poses[len(poses)-1]) > seamless
		if rough {
			c.trim(&m, poses)
			travel = c.travelOf(c.film(&m), play.Root)
		}
		if m.travel = travel; rough {
			c.sew(&m)
		}
		poses = c.film(&m)
	}
	c.measureGait(&m, poses)
	m.idles = c.Spec.Idle != None && play.Clip == c.Spec.Plays[c.Spec.Idle].Clip && !play.Hold && !play.Timed && !play.Root && m.Strides == 0
	return m
}

// travelOf returns the path of the highest bone that ends far from where it began, or nil.
// Unless it is to be exact, the path is taken at an even speed, so that the clip keeps its surge.
func (c *Character) travelOf(poses [][]figure.Transform, exact bool) (travel []geom.Vec2) {
	last := len(poses) - 1
	trunk := c.trunk()
	for bone := range trunk + 1 {
		start := poses[0][bone].At
		whole := poses[last][bone].At.Sub(start).Flat()
		if !holds(c.Figure, bone, trunk) || whole.Len() <= 0.15*c.size {
			continue
		}
		// A capture may begin anywhere in its studio.
		away, onGround := start.Sub(c.rest[bone].At).Flat(), start.Y < 0.1*c.size
		for i, pose := range poses {
			gone := pose[bone].At.Sub(start).Flat()
			if !exact {
				gone = whole.Scale(float64(i) / float64(last))
			} else if !onGround { // hips, whose sway is no part of the way
				gone = whole.Unit().Scale(gone.Dot(whole.Unit()))
			}
			travel = append(travel, away.Add(gone))
		}
		break
	}
	return travel
}
