package constrain

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/f32"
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
		t.s.w.Pool.Run(elementsPerPart.Parts(int(f.Made)), f.strainAll)
		for i, doomed := range f.doomed {
			if f.doomed[i] = false; doomed {
				t.s.snap(f.entities[i])
			}
		}
	}
	t.mend()
}
