package navigate

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/roadmap"
	"github.com/jostle/jostle/internal/state"
)

// An obstacle that can move counts once it is still, and until it has shifted. Meanwhile agents only sidestep it.
const (
	lookEvery = 0.25 // s
	still     = 0.1  // m/s, and radians a second
	shifted   = 0.1  // m
	skin      = 0.03 // m that agents keep from it
)

// barricade is the scratch for finding blocks.
type barricade struct {
	found  []roadmap.Block
	points []geom.Vec3
}

// barricades returns the blocks that stand in the way now.
func (s *System) barricades() []roadmap.Block {
	w, b := s.world, &s.barricade
	if len(s.Bodies)+len(s.Fixtures) == 0 || w.Clock.Tick%max(w.Ticks(lookEvery), 1) != 0 {
		return *s.blocks
	}
	b.found = b.found[:0]
	for _, i := range s.Fixtures {
		if f := &w.Fixtures[i]; *f.Enabled {
			s.addBlocks(math.MaxUint64-uint64(i), state.Collider{Shape: f.Shape}, f.Pose, max(f.Velocity.Len(), f.Spin.Len()))
		}
	}
	for _, g := range s.Bodies {
		for _, t := range g.Tables() {
			for row := range w.Rigid.Column(t) {
				speed := max(w.Velocity.At(t, row).Len(), w.Spin.At(t, row).Len())
				s.addBlocks(w.Identity.At(t, row).ID, w.Colliders[w.Bulk.At(t, row).Collider], w.Frame(t, row), speed)
			}
		}
	}
	slices.SortFunc(b.found, func(a, b roadmap.Block) int { return a.Compare(&b) })
	return b.found
}

func (s *System) addBlocks(owner uint64, c state.Collider, frame geom.Pose, speed float64) {
	b, axis := &s.barricade, roadmap.Upright(frame.Turn)
	c.Shape.Pieces(c.Gone, &b.points, func(part int32, radius float64) {
		block := roadmap.Block{Owner: owner, Part: part}
		i, known := slices.BinarySearchFunc(*s.blocks, block, func(a, b roadmap.Block) int { return a.Compare(&b) })
		if !known && speed > still {
			return
		}
		for j, p := range b.points {
			b.points[j] = frame.At.Add(frame.Turn.Rotate(p))
		}
		block.Octagon = roadmap.Enclose(b.points, radius+skin, axis)
		if known && block.Resembles(&(*s.blocks)[i].Octagon, shifted) {
			b.found = append(b.found, (*s.blocks)[i])
		} else if speed <= still {
			b.found = append(b.found, block)
		}
	})
}
