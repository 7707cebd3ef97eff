package worlds

import (
	"cmp"
	"math"
	"time"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/reuse"
)

// Pacer turns frames of any length into whole ticks, and carries the rest over. The zero value is ready.
type Pacer struct {
	// Longest is the most time that one frame counts for: by default a quarter of a second.
	// A machine that cannot keep up then runs slow, where it would fall ever further behind.
	Longest time.Duration

	owed float64 // ticks
}

// Ticks returns how many to run for a frame that took so long, at a world's [World.TickRate].
func (p *Pacer) Ticks(elapsed time.Duration, rate float64) int {
	const rounding = 1e-6 // a sixtieth of a second is no whole number of nanoseconds
	elapsed = min(max(elapsed, 0), cmp.Or(p.Longest, time.Second/4))
	p.owed += float64(elapsed.Seconds() * rate)
	whole := math.Floor(p.owed + rounding)
	p.owed = max(p.owed-whole, 0)
	return int(whole)
}

// Alpha returns how far the next tick is on its way, from 0 to 1, for [World.Pose].
func (p *Pacer) Alpha() float64 { return p.owed }

// trail is where entities were as the last tick began. It is no part of the state.
type trail struct {
	wanted bool
	marks  []mark // by Entity.Slot
}

type mark struct {
	entity ecs.Entity
	pose   geom.Pose
}

// Pose returns an entity's pose between the start of the last tick, at an alpha of 0, and now, at 1. It is false if the entity is gone.
//
// One that has just been spawned, placed by Set or restored is where it is now. So are
// all in the tick of the first call: a world that is never asked keeps no earlier poses.
// No result may depend on that, so the host's actions and systems always get the present pose.
func (w *World) Pose(e ecs.Entity, alpha float64) (geom.Pose, bool) {
	s, trail := w.state, &w.host.trail
	t, row := s.Locate(e)
	at, turn := s.Position.At(t, row), s.Orientation.At(t, row)
	if trail.wanted = true; at == nil || turn == nil {
		return geom.Pose{}, false
	}
	if !(alpha < 1) || w.host.running() || e.Slot() >= len(trail.marks) || trail.marks[e.Slot()].entity != e {
		return geom.Pose{At: *at, Turn: *turn}, true
	}
	was, alpha := &trail.marks[e.Slot()].pose, max(alpha, 0)
	return geom.Pose{At: was.At.Lerp(*at, alpha), Turn: nlerp(was.Turn, *turn, alpha)}, true
}

// nlerp goes the short way between two rotations.
func nlerp(a, b geom.Quat, t float64) geom.Quat {
	if a.Inverse().Mul(b).W < 0 {
		a = geom.Quat{X: -a.X, Y: -a.Y, Z: -a.Z, W: -a.W}
	}
	return geom.Quat{X: geom.Lerp(a.X, b.X, t), Y: geom.Lerp(a.Y, b.Y, t), Z: geom.Lerp(a.Z, b.Z, t), W: geom.Lerp(a.W, b.W, t)}.Unit()
}

func (w *World) markTrail() {
	s, trail := w.state, &w.host.trail
	if !trail.wanted {
		return
	}
	trail.marks = reuse.Zeroed(trail.marks, s.Slots())
	for _, g := range s.Groups {
		for _, t := range g.Members.Tables() {
			positions, orientations := s.Position.Column(t), s.Orientation.Column(t)
			for row, e := range t.Entities() {
				trail.marks[e.Slot()] = mark{e, geom.Pose{At: positions[row], Turn: orientations[row]}}
			}
		}
	}
}
