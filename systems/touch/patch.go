package touch

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/bucket"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
)

// thing is a soft thing, cut into patches. That depends only on what is left of it.
type thing struct {
	*state.Soft
	wear    uint64
	patches []patch
	around  bucket.Lists[int32] // by particle: its triangles or segments
	whole   []piece             // those
	homes   []int32             // by piece: its patch
	leeway  float32             // how far a particle may stray from its forecast
	span    float64             // its longest edge, at rest
}

// piece is a triangle, or a segment whose last corner is repeated, or a particle.
type piece struct {
	slots   [3]int32
	corners int32
}

func pointOf(slot int32) piece { return piece{[3]int32{slot, slot, slot}, 1} }

func segmentOf(a, b int32) piece { return piece{[3]int32{a, b, b}, 2} }

func (p *piece) used() []int32 { return p.slots[:p.corners] }

// patch is a few pieces that hang together. Each particle and edge belongs to one patch.
type patch struct {
	*thing
	pieces []piece
	edges  []piece    // of its triangles
	wings  [][2]int32 // by edge: the far corners of the triangles beside it, which are one at a border
	points []int32    // the slots that belong to it
	slots  []int32    // all that its pieces have
	beside []*patch
	crumbs []int32 // if it has no pieces: its slots, of which some may be gone

	outlook
	probes
	watches []watch
	rivals  []rival
	swamped bool // one of its pieces has too many of those
}

func (t *thing) strung() bool { return t.Stuff == state.Cord || t.Stuff == state.Hair }

func (t *thing) rest(slot int32) geom.Vec3 { return t.Laid[slot-t.First] }

func (t *thing) litter(slot int32) int64 { return t.CopyOf(slot - t.First).Litter }

// akin reports whether two patches are of one thing, and were laid out together.
func (p *patch) akin(q *patch) bool {
	return p.thing == q.thing && (!p.Spawned || p.litter(p.slots[0]) == q.litter(q.slots[0]))
}

func (t *thing) piecesAt(slot int32) []int32 { return t.around.Of(int(slot - t.First)) }

// thing returns one of the world's as it is now, or nil if it is not present.
func (s *System) thing(i int) *thing {
	if s.things == nil {
		s.things = make([]thing, len(s.w.Softs))
	}
	t, soft := &s.things[i], s.w.Softs[i]
	if !soft.Present() {
		return nil
	}
	if t.Soft == nil || t.wear != *soft.Wear {
		t.cut(soft)
	}
	return t
}

// gatherThings lists the patches of the things that collide, and starts their forecasts.
func (s *System) gatherThings() {
	w, m := s.w, s.motes
	s.patches, s.stringy = s.patches[:0], false
	s.forecasts, s.grains = reuse.Resized(s.forecasts, len(m.Start)), reuse.Resized(s.grains, len(m.Start))
	for i, soft := range w.Softs {
		first, end := soft.First, soft.First+int32(soft.Made)
		if !soft.Present() || !slices.Contains(m.Collides[first:end], true) {
			continue
		}
		t := s.thing(i)
		for slot := first; slot < end; slot++ {
			s.forecasts[slot], s.grains[slot] = forecast{pace: m.Step(slot)}, grain{propped: never, pushed: [2]float32{never, never}}
		}
		for j := range t.patches {
			p := &t.patches[j]
			if p.crumbs != nil {
				p.slots = slices.DeleteFunc(append(p.slots[:0], p.crumbs...), func(slot int32) bool { return !m.Collides[slot] })
				p.points = p.slots
			}
			if p.stale, p.shaken = true, false; len(p.slots) > 0 {
				s.patches = append(s.patches, p)
			}
		}
		s.stringy = s.stringy || t.strung()
	}
	if len(s.patches) > 0 {
		s.earlier = append(s.earlier[:0], m.Before...)
	}
}
