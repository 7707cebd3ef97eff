package constrain

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
)

// reading is how far an element is from rest.
type reading struct {
	now, rest form
	stretch   float64 // a strain, or degrees
	distance  float64 // m
}

// read measures the element in a row, with its particles at some places.
func (f *family) read(table *ecs.Table, row int, i int32, corners [4]geom.Vec3) (r reading) {
	s, turn := f.thing.s, *f.thing.s.w.Orientation.At(table, row)
	if f.kind == &curls {
		ends, c := [2]geom.Quat{{W: 1}, {W: 1}}, f.corners[i]
		for end := range ends {
			if frame := s.w.Orientation.Get(s.w.World, f.thing.Particles[c[end]]); frame != nil {
				ends[end] = *frame
			}
		}
		turn = f.thing.curl(ends[0], ends[1], f.thing.direction(i))
	}
	r.now, r.rest = f.kind.measure(corners, turn), f.restForm(i, s.w.Law.At(table, row), s.plastic.At(table, row))
	switch strain := f.kind.strain(r.now, r.rest); {
	case f.kind == &spans:
		r.stretch, r.distance = strain/max(r.rest[0].X, smallest), strain
	case f.kind == &hinges:
		r.now[0].X = r.rest[0].X + strain // so that it flows the short way round
		fallthrough
	case f.kind.angular:
		r.stretch = strain / geom.Degree
	default:
		r.stretch, r.distance = strain, strain*f.elements[i].size
	}
	return r
}

// strain dooms an element that is past its limits, and lets one that is past its threshold flow.
func (f *family) strain(i int32) {
	s := f.thing.s
	table, row := s.w.Locate(f.entities[i])
	if table == nil || f.parted(i) {
		return
	}
	law, at, c := s.w.Law.At(table, row), s.w.Motes.Start[f.thing.First:], &f.corners[i]
	f.doomed[i] = float64(f32.Abs(*s.stress.At(table, row))) > law.BreakStress
	if !geom.Finite(min(law.PlasticThreshold, law.BreakDistance, law.BreakRatio, law.BreakAngle)) {
		return
	}
	r := f.read(table, row, i, [4]geom.Vec3{at[c[0]], at[c[1]], at[c[2]], at[c[3]]})
	stretch := math.Abs(r.stretch)
	f.doomed[i] = f.doomed[i] || math.Abs(r.distance) > law.BreakDistance || stretch > min(law.BreakRatio, law.BreakAngle)
	if share := s.flows(law, stretch); share > 0 {
		f.flow(s.plastic.At(table, row), &r, share, law)
		f.pack(i)
	}
}

// flow takes a rest form a share of the way to the present one.
func (f *family) flow(kept *plastic, r *reading, share float64, law *state.Law) {
	var next form
	for j := range next {
		next[j] = r.rest[j].Lerp(r.now[j], share)
	}
	if f.kind == &tets {
		growth := next.determinant() / r.rest.determinant()
		if law.PreserveVolume && growth > 0 {
			next = next.scaled(geom.Pow(growth, -1.0/3))
		}
		if !(growth > 0) || next.flatness() > flattest && next.flatness() > r.rest.flatness() {
			return
		}
	}
	for j := range next {
		kept.Set[j] = kept.Set[j].Add(f32.Narrow(next[j].Sub(r.rest[j])))
	}
	if f.kind.angular {
		share *= geom.Degree
	}
	kept.Flow += float32(share * math.Abs(r.stretch))
}

// A tetrahedron flows no flatter than this: a sliver is too stiff across itself to be solved. A cube's sixth has 2.
const flattest = 15

// flatness returns the product of the sizes of a form and of its inverse, which is 1 for edges like a cube's.
func (f form) flatness() float64 {
	inverse, _ := f.invert()
	square := func(m form) float64 { return m[0].Dot(m[0]) + m[1].Dot(m[1]) + m[2].Dot(m[2]) }
	return math.Sqrt(square(f)*square(inverse)) / 3
}

// wear lets its elements flow and break.
func (t *Thing) wear() {
	for _, f := range t.families {
		if !f.yields || !f.Enabled {
			continue
		}
		t.s.w.Pool.Run(parts(len(f.elements), elementsPerPart), f.strainAll)
		for i, doomed := range f.doomed {
			if f.doomed[i] = false; doomed {
				t.s.snap(f.entities[i])
			}
		}
	}
	t.mend()
}

// mend removes the elements that have lost what they join or lie on, and lists what is left to be seen.
func (t *Thing) mend() {
	changed := func(f *family) bool { return f.living != f.Members.Len() }
	if t.living == t.Members.Len() && !slices.ContainsFunc(t.families, changed) {
		return
	}
	anew, bereft := t.living < 0, t.living != t.Members.Len()
	t.living, t.Retuned = t.Members.Len(), t.Retuned || bereft
	gone := func(particle int32) bool { return !t.s.w.Alive(t.Particles[particle]) }
	wear := random.Key(t.living)
	for _, f := range t.families {
		f.Retuned = f.Retuned || anew
		whole := f.over == nil || f.over.living == len(f.over.elements)
		for i := range int32(len(f.elements)) {
			on := f.elements[i].on
			if bereft && slices.ContainsFunc(f.cornersOf(i), gone) || !whole && !(f.over.covers(on[0]) && f.over.covers(on[1])) {
				t.s.population.Remove(f.entities[i])
			}
			was := f.alive[i]
			if f.alive[i] = t.s.w.Alive(f.entities[i]); !f.alive[i] {
				wear = wear.With(uint64(f.Number)<<32 | uint64(i))
				if was && !anew {
					f.pack(i)
				}
			}
		}
		f.living = f.Members.Len()
	}
	*t.Wear = uint64(wear)
	t.listSurface()
}

// covers reports whether a stretch still holds one of its thing's triangles or segments together.
func (f *family) covers(cell int32) bool {
	switch t := f.thing; {
	case f.living == len(f.elements):
		return true
	case t.Triangles == nil:
		return f.has(t.Segments[cell][0], t.Segments[cell][1])
	case f.kind == &triangles:
		return f.has(t.Triangles[cell][:]...)
	default:
		c := t.Triangles[cell]
		return f.has(c[0], c[1]) && f.has(c[1], c[2]) && f.has(c[2], c[0])
	}
}

func (t *Thing) listSurface() {
	f, faces, lines := t.families[0], (*t.Faces)[:0], (*t.Lines)[:0]
	for i, segment := range t.Segments {
		if f.covers(int32(i)) {
			lines = append(lines, segment)
		}
	}
	if f.kind == &tets && f.living < len(f.elements) {
		faces = f.appendBared(faces)
	} else {
		for i, triangle := range t.Triangles {
			if f.covers(int32(i)) {
				faces = append(faces, triangle)
			}
		}
	}
	*t.Faces, *t.Lines = faces, lines
}

// appendBared appends the faces that only one living tetrahedron has, looking outward.
func (f *family) appendBared(faces [][3]int32) [][3]int32 {
	for i, c := range f.corners {
		if !f.alive[i] {
			continue
		}
		f.alive[i] = false
		for _, face := range [...][3]int32{{c[0], c[2], c[1]}, {c[0], c[1], c[3]}, {c[1], c[2], c[3]}, {c[2], c[0], c[3]}} {
			if !f.has(face[:]...) {
				faces = append(faces, face)
			}
		}
		f.alive[i] = true
	}
	return faces
}
