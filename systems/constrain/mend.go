package constrain

import (
	"slices"

	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
)

// mend removes the elements that have lost what they join or lie on, and lists what is left to be seen.
func (t *Thing) mend() {
	changed := func(f *family) bool { return f.living != f.Members.Len() }
	if t.living == t.Members.Len() && !slices.ContainsFunc(t.families, changed) {
		return
	}
	anew, bereft := t.living < 0, t.living != t.Members.Len()
	t.living, t.Retuned = t.Members.Len(), t.Retuned || bereft
	gone := func(particle int32) bool { return !t.s.w.Alive(t.Particles[particle]) }
	wear := random.Key(t.living).With(uint64(t.Made))
	for _, f := range t.families {
		f.Retuned = f.Retuned || anew
		whole := f.over == nil || f.over.whole()
		clear(f.alive[f.Made:])
		for i := range int32(f.Made) {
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
	case f.whole():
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
	for i, segment := range state.SoFar(t.Soft, t.Segments) {
		if f.covers(int32(i)) {
			lines = append(lines, segment)
		}
	}
	if f.kind == &tets && !f.whole() {
		faces = f.appendBared(faces)
	} else {
		for i, triangle := range state.SoFar(t.Soft, t.Triangles) {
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
