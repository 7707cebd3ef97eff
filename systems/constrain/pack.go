package constrain

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/constrain/internal/model"
)

// A tetrahedron's volume is this many times as stiff as its shape, which keeps it within a few percent.
// It is never stiffer than one visit can deliver: rigid volumes crumple and jitter.
const (
	volumeStiffness = 20
	volumeVisit     = 1.0
)

// refresh packs the elements whose laws or rest shapes may have changed.
func (f *family) refresh() {
	w := f.thing.s.w
	if !f.thing.Present() {
		return
	}
	if f.Retuned || f.on != f.Enabled {
		f.Retuned, f.on = false, f.Enabled
		if f.resurvey(survey{true, true, true}); f.full && f.store != nil {
			f.store.AddLaws()
		}
		w.Pool.Run(elementsPerPart.Parts(len(f.elements)), f.repack)
	} else if f.surveyed != f.Members.Len() { // a restored world would not know of those that are gone
		f.resurvey(f.survey)
	}
	for _, i := range f.seams {
		f.pack(i)
	}
}

// resurvey reads its members' laws, until they have asked for the most that they may.
func (f *family) resurvey(most survey) {
	f.survey, f.surveyed = survey{}, f.Members.Len()
	for _, table := range f.Members.Tables() {
		for laws, row := f.thing.s.w.Law.Column(table), 0; row < len(laws) && f.survey != most; row++ {
			f.add(&laws[row])
		}
	}
}

// parted reports whether an element spans a cut that no welds hold shut.
func (f *family) parted(i int32) bool {
	mates, seam := f.thing.s.w.Motes.Mate[f.thing.First:], f.elements[i].seam
	return seam != nil && (mates[seam[0][0]] != mates[seam[1][0]] || mates[seam[0][1]] != mates[seam[1][1]])
}

// pack gives the solver an element as it now is. One that is gone or idle has no stiffness.
func (f *family) pack(i int32) {
	s, e := f.thing.s, &f.elements[i]
	ctx := formula.Context{}
	if ctx.Table, ctx.Row = s.w.Locate(f.entities[i]); ctx.Table == nil || !f.Enabled || f.parted(i) {
		f.put(i, spring{}, nil, nil, geom.Quat{W: 1})
		return
	}
	law, kept := s.w.Law.At(ctx.Table, ctx.Row), s.plastic.At(ctx.Table, ctx.Row)
	unit, rest := 1.0, f.restForm(i, law, kept)
	if f.kind.angular {
		unit = geom.Degree
	} else if f.kind != &spans {
		unit = 1 / e.size
	}
	f.put(i, s.springOf(law, kept.Flow, woven(law, float64(e.warp)), e.bulk, unit), &rest, law, *s.w.Orientation.At(ctx.Table, ctx.Row))
}

func (f *family) put(i int32, k spring, rest *form, law *state.Law, turn geom.Quat) {
	if f.store == nil {
		f.putRod(i, k, rest)
		return
	}
	var rests model.Rests
	if rest != nil {
		rests = f.kind.pack(*rest)
	}
	seat, store := f.outlets[i].seat, f.store
	if f.kind == &tets && rest != nil {
		rests[model.Stiffening] = formula.Truth(!law.Linear)
		if law.PreserveVolume {
			rests[model.VolumeStiffness] = min(volumeStiffness*k.stiffness, volumeVisit/f.volumeEase(i, rest))
		}
	}
	for row := range store.Turns {
		*store.At(seat, store.Turn(row)) = float32([...]float64{turn.X, turn.Y, turn.Z, turn.W}[row])
	}
	*store.At(seat, model.Stiffness) = float32(k.stiffness)
	for row, x := range rests[:store.Rests] {
		*store.At(seat, store.Rest(row)) = float32(x)
	}
	if f.full {
		for row, x := range [model.LawRows]float64{model.Compression: k.compression, model.Damping: k.damping, model.Fade: k.fade, model.FadeSlope: k.fadeSlope} {
			*store.Law(seat, row) = float32(x)
		}
	}
}

// volumeEase returns how far a unit push changes a tetrahedron's share of its volume.
func (f *family) volumeEase(i int32, rest *form) float64 {
	perMass, c := f.thing.s.perMass[f.thing.First:], &f.corners[i]
	rows, _ := rest.invert()
	sum := rows[0].Add(rows[1]).Add(rows[2])
	ease := float64(float64(perMass[c[0]]) * sum.Dot(sum))
	for j, row := range rows {
		ease += float64(float64(perMass[c[j+1]]) * row.Dot(row))
	}
	return ease
}

// restForm returns the form in which an element is under no load.
func (f *family) restForm(i int32, law *state.Law, kept *plastic) (rest form) {
	t, c := f.thing, &f.corners[i]
	if f.kind == &curls {
		// Frames begin alike, so its first curl is in no rotation between them.
		rest[0] = t.curvature(i).Scale(law.RestScale - 1)
	} else {
		rest = f.kind.measure([4]geom.Vec3{t.rest[c[0]], t.rest[c[1]], t.rest[c[2]], t.rest[c[3]]}, geom.Quat{W: 1})
		if f.kind == &triangles || f.kind == &tets {
			rest = rest.scaled(max(law.RestScale, 0.01)) // a point has no shape to keep
		} else {
			rest = rest.scaled(law.RestScale)
		}
	}
	for j := range rest {
		rest[j] = rest[j].Add(kept.Set[j].Wide())
	}
	return rest
}

func (f form) scaled(by float64) form { return form{f[0].Scale(by), f[1].Scale(by), f[2].Scale(by)} }
