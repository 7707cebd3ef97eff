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
	shifted   = 0.1  // m
	skin      = 0.03 // m that agents keep from it
	lump      = 0.8  // m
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
	slices.SortStableFunc(b.found, compareBlocks)
	merged := b.found[:0]
	for _, piece := range b.found {
		if last := len(merged) - 1; last >= 0 && piece.Compare(&merged[last]) == 0 {
			merged[last].Include(&piece.Octagon)
		} else {
			merged = append(merged, piece)
		}
	}
	for i := range merged {
		if old := s.known(merged[i]); old != nil && old.Holds(&merged[i].Octagon, shifted) && merged[i].Holds(&old.Octagon, shifted) {
			merged[i] = *old
		}
	}
	return merged
}

// addBlocks adds a block for each convex piece of a collider that is still, or trembles where it was known to be.
func (s *System) addBlocks(owner uint64, c state.Collider, frame geom.Pose, speed float64) {
	b, axis := &s.barricade, roadmap.Upright(frame.Turn)
	c.Shape.Pieces(c.Gone, &b.points, func(part int32, radius float64) {
		for i, p := range b.points {
			b.points[i] = frame.At.Add(frame.Turn.Rotate(p))
		}
		block := roadmap.Block{Owner: owner, Part: part}
		if size := geom.Bound(b.points...).Grow(radius).Size(); max(size.X, size.Z) < lump {
			block = s.lumpOf(roadmap.Enclose(b.points, radius+skin, geom.Vec2{X: 1}))
		} else {
			block.Octagon = roadmap.Enclose(b.points, radius+skin, axis)
		}
		if old := s.known(block); speed <= state.Still || old != nil && old.Holds(&block.Octagon, shifted) {
			b.found = append(b.found, block)
		}
	})
}

// lumpOf returns the block of a small piece. It is one with all others in its square of the plan, if they are
// all under headroom or all over it, so that rubble costs by its area.
func (s *System) lumpOf(o roadmap.Octagon) roadmap.Block {
	foot, _ := s.world.Ground.Drop(o.Centre.At(o.Low))
	line := func(x, apart float64) int32 { return geom.Int32(math.Floor(x / apart)) }
	height := s.world.Walkable.Height
	return roadmap.Block{
		Owner:   uint64(uint32(line(foot.X, lump)))<<32 | uint64(uint32(line(foot.Z, lump))),
		Part:    ^(line(foot.Y, height)&0xffff<<8 | line(max(o.Low-foot.Y, 0), height)&0xff), // negative, as no collider's is
		Octagon: o,
	}
}

// known returns a block as it was last found, or nil.
func (s *System) known(block roadmap.Block) *roadmap.Block {
	if i, found := slices.BinarySearchFunc(*s.blocks, block, compareBlocks); found {
		return &(*s.blocks)[i]
	}
	return nil
}

func compareBlocks(a, b roadmap.Block) int { return a.Compare(&b) }
