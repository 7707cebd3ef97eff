package character

import (
	"math"
	"slices"
	"strings"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// anatomy is a figure at rest, in which parts of the body are found by shape,
// since no two rigs name them alike.
type anatomy struct {
	*figure.Figure
	rest  []figure.Transform
	flesh [][]geom.Vec3 // by bone: the vertices that follow it most, or with no skin its own place
	used  []bool        // by bone: it or one below it has flesh, which a rig's controls have not
	box   geom.Box
}

func newAnatomy(f *figure.Figure, rest []figure.Transform) *anatomy {
	a := &anatomy{Figure: f, rest: rest, flesh: make([][]geom.Vec3, len(rest)), used: make([]bool, len(rest)), box: geom.Bound()}
	palette := make([]figure.Matrix, len(rest))
	f.Palette(rest, palette)
	for i := range f.Parts {
		part := &f.Parts[i]
		vertices := make([]geom.Vec3, len(part.Vertices))
		part.Skin(palette, vertices, nil)
		for k, v := range vertices {
			bone := part.Influences[k].Bones[0]
			a.flesh[bone] = append(a.flesh[bone], v)
		}
	}
	for bone := len(rest) - 1; bone >= 0; bone-- {
		if len(f.Parts) == 0 {
			a.flesh[bone] = []geom.Vec3{rest[bone].At}
		}
		a.box = a.box.Union(geom.Bound(a.flesh[bone]...))
		a.used[bone] = a.used[bone] || len(a.flesh[bone]) > 0
		if parent := a.parent(bone); parent != None && a.used[bone] {
			a.used[parent] = true
		}
	}
	return a
}

func (a *anatomy) parent(bone int) int { return int(a.Bones[bone].Parent) }

func (a *anatomy) at(bone int) geom.Vec3 { return a.rest[bone].At }

// holds reports whether a bone is another, or is above it.
func holds(f *figure.Figure, top, bone int) bool {
	for bone > top {
		bone = int(f.Bones[bone].Parent)
	}
	return bone == top
}

// fork returns the lowest bone that holds two others, or None.
func (a *anatomy) fork(one, other int) int {
	for one != other {
		one, other = min(one, other), a.parent(max(one, other))
	}
	return one
}

// chain lists the bones from just below one down to another.
func (a *anatomy) chain(above, last int) (bones []int) {
	for ; last != above; last = a.parent(last) {
		bones = append(bones, last)
	}
	slices.Reverse(bones)
	return bones
}

// fleshBelow returns that of a bone and of all that it holds.
func (a *anatomy) fleshBelow(top int) (all []geom.Vec3) {
	for bone := top; bone < len(a.flesh); bone++ {
		if holds(a.Figure, top, bone) {
			all = append(all, a.flesh[bone]...)
		}
	}
	return all
}

// head returns the first bone that is named so, or else the one on the middle
// line that is highest, and for four legs furthest forward.
func (a *anatomy) head(legs []Leg) int {
	found, best := None, math.Inf(-1)
	for bone, b := range a.Bones {
		if !a.used[bone] || b.Parent == None {
			continue
		}
		if strings.Contains(strings.ToLower(b.Name), "head") {
			return bone
		}
		p := a.at(bone)
		if len(legs) == MaxLegs {
			p.Y += p.Z
		}
		if len(legs) > 0 && math.Abs(p.X-a.at(a.parent(legs[0].Hip)).X) < 0.03*a.Height && p.Y > best {
			found, best = bone, p.Y
		}
	}
	return found
}

// neck returns the bone that a head is on, unless turning that would move a leg.
func (a *anatomy) neck(head int, legs []Leg) int {
	if head == None || slices.ContainsFunc(legs, func(l Leg) bool { return holds(a.Figure, a.parent(head), l.Hip) }) {
		return None
	}
	return a.parent(head)
}

// held lists, for each bone, itself and all that are below it.
func (a *anatomy) held() [][]int32 {
	held := make([][]int32, len(a.Bones))
	for bone := range held {
		for above := bone; above != None; above = a.parent(above) {
			held[above] = append(held[above], int32(bone))
		}
	}
	return held
}
