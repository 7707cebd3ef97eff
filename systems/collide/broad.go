package collide

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
)

// broad finds the solids whose boxes overlap.
type broad struct {
	boxes                  []geom.Box // by solid: all that it passes through in the tick
	awake, asleep, scenery layer
	measured               bool

	// jolts holds, for each solid, how far its neighbours could carry it off its course in the tick.
	jolts      []float64
	candidates []candidate
	previous   index // the last tick's pairs, by their solids' present numbers
}

// candidate is two solids that may touch.
type candidate struct {
	a, b     int32
	touching bool
}

// layer is the solids of one role. Its tree is rebuilt only if their boxes change.
type layer struct {
	collider.Tree
	solids       []int32
	boxes, built []geom.Box
}

func (l *layer) fill(solids []state.Solid, boxes []geom.Box, role state.Role) {
	l.solids, l.boxes = l.solids[:0], l.boxes[:0]
	for i := 1; i < len(solids); i++ {
		if solids[i].Role == role {
			l.solids, l.boxes = append(l.solids, int32(i)), append(l.boxes, boxes[i])
		}
	}
	if !slices.Equal(l.boxes, l.built) {
		l.Build(l.boxes, 1)
		l.boxes, l.built = l.built, l.boxes
	}
}

func (l *layer) meets(box geom.Box) (found bool) {
	l.Search(box, func(int32) { found = true })
	return found
}

// travel returns how far a solid's centre would go in a tick, if it met nothing.
func travel(solid *state.Solid, dt float64) geom.Vec3 {
	return solid.Velocity.Add(solid.Acceleration.Scale(dt)).Scale(dt)
}

// swing returns how far a solid's surface can move by turning through an angle.
func swing(solid *state.Solid, angle float64) float64 {
	return float64(min(angle, 1) * (solid.Radius - solid.Shape.Rounding()))
}

// measure bounds the bodies and fixtures, once a tick.
func (s *System) measure() {
	if s.measured {
		return
	}
	w := s.w
	s.measured, s.boxes = true, reuse.Resized(s.boxes, len(w.Solids))
	w.Pool.Run(solidsPerPart.Parts(len(w.Solids)), s.measurePart)
	s.awake.fill(w.Solids, s.boxes, state.Free)
	s.asleep.fill(w.Solids, s.boxes, state.Sleeping)
	s.scenery.fill(w.Solids, s.boxes, state.Fixed)
}

const solidsPerPart parallel.Grain = 256

func (s *System) bound(_, part int) {
	w := s.w
	start, end := solidsPerPart.Span(part, len(w.Solids))
	for i := max(1, start); i < end; i++ {
		solid := &w.Solids[i]
		box, radius := solid.Shape.Extent(solid.Pose.Turn, solid.Centre)
		solid.Radius = radius
		box = collider.Swept(box.Grow(margin/2+swing(solid, solid.Spin.Len()*w.Dt)+float64(max(solid.Growth, 0)*w.Dt*radius)), travel(solid, w.Dt))
		s.boxes[i] = geom.Box{Min: box.Min.Add(solid.Pose.At), Max: box.Max.Add(solid.Pose.At)}
	}
}

// findCandidates searches round all that moves. Sleepers keep the pairs that they had.
func (s *System) findCandidates() {
	w := s.w
	s.candidates, s.jolts = s.candidates[:0], reuse.Resized(s.jolts, len(w.Solids))
	clear(s.jolts)
	s.awake.Pairs(func(a, b int32) { s.propose(s.awake.solids[a], s.awake.solids[b]) })
	for i := range int32(len(w.Solids)) {
		switch w.Solids[i].Role {
		case state.Driven:
			s.search(&s.awake, i, s.boxes[i])
			fallthrough
		case state.Free:
			s.search(&s.asleep, i, s.boxes[i])
		}
	}
	// Whatever is struck must know of the scenery that it could be driven through.
	for i := range int32(len(w.Solids)) {
		if role := w.Solids[i].Role; role == state.Free || role == state.Sleeping && s.jolts[i] > 0 {
			s.search(&s.scenery, i, s.boxes[i].Grow(s.jolts[i]))
		}
	}
	s.previous.reset(len(*w.Pairs))
	for i := range *w.Pairs {
		s.recall(int32(i))
	}
}

func (s *System) search(l *layer, solid int32, box geom.Box) {
	l.Search(box, func(item int32) { s.propose(l.solids[item], solid) })
}

func (s *System) propose(i, j int32) {
	w := s.w
	if len(w.Joints) > 0 && s.joined.get(linkKey(i, j)) != absent {
		return
	}
	a, b := &w.Solids[i], &w.Solids[j]
	if leads(b, a) {
		i, j, a, b = j, i, b, a
	}
	jolt := float64(a.VelocityAt(b.Pose.At.Sub(a.Pose.At)).Sub(b.Velocity).Len() * w.Dt)
	if a.Role.Dynamic() {
		s.jolts[i] = max(s.jolts[i], jolt)
	}
	if b.Role.Dynamic() {
		s.jolts[j] = max(s.jolts[j], jolt)
	}
	s.candidates = append(s.candidates, candidate{a: i, b: j})
}

// leads reports whether a is the A of their pair. Contact points are kept as
// float32 offsets from B, so B is the smaller, and never a fixture or growing.
func leads(a, b *state.Solid) bool {
	switch {
	case a.Table == nil || b.Table == nil:
		return a.Table == nil
	case a.Shape.IsMesh() != b.Shape.IsMesh():
		return a.Shape.IsMesh()
	case a.Growth != 0 || b.Growth != 0:
		return a.Growth != 0
	case a.Radius != b.Radius:
		return a.Radius > b.Radius
	}
	return a.Entity < b.Entity
}

// recall looks at a pair of the last tick. If one of the two has gone or been
// moved, the other may have lost its support.
func (s *System) recall(number int32) {
	w := s.w
	pair := &(*w.Pairs)[number]
	a, b := s.renumber[pair.A], s.renumber[pair.B]
	if pair.Count > 0 && (a == absent || b == absent || unsettles(&w.Solids[a]) || unsettles(&w.Solids[b])) {
		s.release(a)
		s.release(b)
	}
	if a == absent || b == absent {
		return
	}
	s.previous.put(pairKey(a, b), number)
	roleA, roleB := w.Solids[a].Role, w.Solids[b].Role
	unsearched := roleA == state.Sleeping && roleB == state.Sleeping ||
		roleA == state.Fixed && roleB == state.Sleeping && s.jolts[b] == 0 ||
		roleB == state.Fixed && roleA == state.Sleeping && s.jolts[a] == 0
	if unsearched && s.joined.get(linkKey(a, b)) == absent {
		s.candidates = append(s.candidates, candidate{a: a, b: b})
	}
}

// unsettles reports whether a solid keeps awake what it touches, though it is in no island with it.
func unsettles(solid *state.Solid) bool {
	return solid.Stirred || solid.Role == state.Driven && solid.Moves()
}
