package constrain

import (
	"errors"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/constrain/internal/weave"
)

// Model is what the elements of a stretch or a bend are.
type Model uint8

const (
	Edges Model = iota
	Triangles
	Tets
	Angle
	Distance
)

// Elements is a group that is to hold a stretch or a bend.
type Elements struct {
	*state.Group
	Model Model
	Asked *diag.Pos // where its stiffness is written, or nil
}

// draft is an element before it has its place in a family.
type draft struct {
	element
	corners []int32
	// section is the length, area or volume that its force is spread over.
	section float64
}

// AddStretch gives a thing the elements that keep its size. A solid's second is its membrane's.
func (t *Thing) AddStretch(g Elements) {
	switch {
	case g.Model == Tets:
		t.addFamily(g, &tets, cellsOf(t.Tets, t.volume))
	case g.Model == Triangles:
		t.addFamily(g, &triangles, cellsOf(t.Triangles, t.Area))
	case t.Triangles != nil:
		t.addFamily(g, &spans, t.threads())
	default:
		drafts := cellsOf(t.Segments, func([2]int32) float64 { return 1 })
		for i := range drafts {
			drafts[i].bulk = 1 / t.Length(int32(i))
		}
		t.addFamily(g, &spans, drafts)
	}
}

// cellsOf returns an element for each cell, which is as stiff as it is large.
func cellsOf[C weave.Cell](cells []C, size func(C) float64) []draft {
	drafts := make([]draft, len(cells))
	for i, c := range cells {
		d := &drafts[i]
		d.bulk, d.section = size(c), size(c)
		for corner := range len(c) {
			d.corners = append(d.corners, c[corner])
		}
	}
	return drafts
}

// threads returns the edges of its triangles. Each stands for a strip as wide as the area beside it over its length.
func (t *Thing) threads() []draft {
	net := weave.NetOf(t.Rest, t.Triangles)
	drafts := cellsOf(net.Edges, func([2]int32) float64 { return 0 })
	across, up := t.Shape.Pose.Turn.Rotate(geom.Vec3{X: 1}), t.Shape.Pose.Turn.Rotate(geom.Vec3{Z: 1})
	for _, c := range t.Triangles {
		// The warp is the shape's X axis laid on the face, or its Z where the face looks along X.
		normal, area := t.Rest[c[1]].Sub(t.Rest[c[0]]).Cross(t.Rest[c[2]].Sub(t.Rest[c[0]])).Unit(), t.Area(c)
		warp := across.Across(normal)
		if warp.Len() < 1e-3 {
			warp = up.Across(normal)
		}
		for i, a := range c {
			b := c[(i+1)%3]
			d, edge := &drafts[net.Between(a, b)], t.Rest[b].Sub(t.Rest[a])
			cos := edge.Unit().Dot(warp.Unit())
			d.section, d.bulk, d.warp = d.section+area/edge.Len(), d.bulk+area/edge.Dot(edge), float32(cos*cos)
		}
	}
	return drafts
}

// AddBend gives a thing the elements that resist its bending. It comes after the stretch that they lie on.
func (t *Thing) AddBend(g Elements) error {
	stretch := t.families[len(t.families)-1]
	var bend *family
	switch {
	case t.Triangles != nil && g.Model == Angle:
		bend = t.addFamily(g, &hinges, t.creases(g.Model))
	case t.Triangles != nil:
		bend = t.addFamily(g, &spans, t.creases(g.Model))
	case g.Model == Distance:
		bend = t.addFamily(g, &spans, t.struts())
	default:
		drafts := cellsOf(t.Segments, func([2]int32) float64 { return 1 })
		for i := range drafts {
			drafts[i].bulk, drafts[i].on = 1/t.Length(int32(i)), [2]int32{int32(i), int32(i)}
		}
		bend = t.addFamily(g, &curls, drafts)
		t.bend = bend
	}
	if bend.over = stretch; t.bend != nil && !t.findStrands() {
		return errors.New(`it has too many loops to bend by angle; make it a string, with "model: distance"`)
	}
	return nil
}

// A distance resists bending only once there is some. This many times the stiffness of an angle, over
// the square of its lever, stores the same energy at a right angle: (π/2)² / (2 − √2)².
const perRightAngle = 7.19

// A strip of split squares eases its bending by twisting a little, which leaves it 4/5 as stiff as its hinges.
const perStrip = 1.25

// creases returns an element for each two triangles that meet.
func (t *Thing) creases(model Model) (drafts []draft) {
	for _, h := range weave.Hinges(t.Triangles, t.source) {
		length, area := t.Rest[h.Corners[0]].Sub(t.Rest[h.Corners[1]]).Len(), t.Area(t.Triangles[h.Faces[0]])+t.Area(t.Triangles[h.Faces[1]])
		d := draft{element{bulk: perStrip * length * length / area, on: h.Faces}, h.Corners[:], length}
		if model == Distance {
			lever := area / length
			d.corners, d.bulk = h.Corners[2:], perRightAngle*d.bulk/(lever*lever)
		}
		if ends := [2]int32(h.Corners[:2]); ends != h.Twins {
			d.seam = &[2][2]int32{ends, h.Twins}
		}
		drafts = append(drafts, d)
	}
	return drafts
}

// struts returns an element across each two segments that meet.
func (t *Thing) struts() (drafts []draft) {
	for p := range int32(len(t.Rest)) {
		for i, a := range t.EdgesAt.At(p) {
			for _, b := range t.EdgesAt.At(p)[:i] {
				lever := float64((t.Length(a) + t.Length(b)) / 2)
				drafts = append(drafts, draft{element{bulk: perRightAngle / (lever * lever * lever), on: [2]int32{a, b}}, []int32{t.Other(a, p), t.Other(b, p)}, 1})
			}
		}
	}
	return drafts
}

// size returns the mean distance from an element's first corner to the rest.
func (t *Thing) size(corners []int32) (mean float64) {
	for _, corner := range corners[1:] {
		mean += t.Rest[corner].Sub(t.Rest[corners[0]]).Len()
	}
	return max(mean/float64(len(corners)-1), smallest)
}

// Framed reports whether its particles have orientations that a pin can clamp.
func (t *Thing) Framed() bool { return t.bend != nil }

// Plan ends the adding of elements, and decides how they are solved.
func (t *Thing) Plan() {
	whole := t.Segments != nil && (t.bend != nil || t.findStrands())
	for i, f := range t.families {
		f.plan(whole && (i == 0 || f == t.bend))
	}
	t.s.families = slices.Concat(t.s.families, t.families)
}
