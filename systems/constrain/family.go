package constrain

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/constrain/internal/batch"
	"github.com/jostle/jostle/systems/constrain/internal/model"
	"github.com/jostle/jostle/systems/constrain/internal/weave"
)

// family is a group of elements of one kind, numbered by their Identity.Index.
// Those of every copy are planned at the start, so their colours are fixed. One that is broken or not yet made is an idle lane.
type family struct {
	Elements
	thing *Thing
	kind  *kind
	over  *family // the stretch that it lies on, if it is a bend

	drafts   []draft // until it is planned
	elements []element
	corners  [][4]int32  // the last is repeated to make four
	outlets  []outlet    // by element
	at       weave.Index // the elements at each particle
	seams    []int32     // those that span a cut
	entities []ecs.Entity

	// It is packed in one of these.
	store   *batch.Store
	firsts  []int32 // by its block: a particle of the first copy that it holds
	springs []rodSpring

	turns []turn // of tetrahedra, as the tick ends

	alive  []bool
	living int  // how many were alive when it was last mended
	on     bool // whether it was enabled when it was last packed
	survey
	surveyed int // how many members it then had

	repack, strainAll, takeTurns func(worker, part int)
	doomed                       []bool
}

// element is what never changes about one.
type element struct {
	bulk float64 // its stiffness for each unit of its material's
	size float64 // m
	warp float32 // the square of the cosine between it and the warp

	on   [2]int32     // the triangles or segments that a bend lies on
	seam *[2][2]int32 // the ends of its edge on each side of a cut, or nil
}

// outlet is what a tick needs to write an element back.
type outlet struct {
	seat       int32
	perSection float32
}

const elementsPerPart parallel.Grain = 1024

func (t *Thing) addFamily(g Elements, k *kind, drafts []draft) *family {
	s := t.s
	f := &family{Elements: g, thing: t, kind: k, drafts: drafts}
	f.entities = ecs.NewArray[ecs.Entity](s.w.World, "elements of "+g.Name, len(drafts))
	f.repack, f.strainAll, f.takeTurns = f.eachElement(f.pack), f.eachElement(f.strain), f.readTurns
	t.families, s.elements.Groups = append(t.families, f), append(s.elements.Groups, g.Group)
	s.adopt(g.Group, home{thing: t, family: f}, s.stress.ID(), s.plastic.ID())
	return f
}

func (f *family) eachElement(work func(i int32)) func(worker, part int) {
	return func(_, part int) {
		for i, end := elementsPerPart.Span(part, len(f.elements)); i < end; i++ {
			work(int32(i))
		}
	}
}

// plan numbers the elements in the order of the mesh, which snapshots rely on, and gives each a seat unless they are a rod's.
func (f *family) plan(whole bool) {
	n := len(f.drafts)
	f.elements, f.corners, f.outlets = make([]element, 0, n), make([][4]int32, 0, n), make([]outlet, n)
	if whole {
		f.springs = make([]rodSpring, n)
	} else {
		f.makeStore()
	}
	for i := range f.drafts {
		d := &f.drafts[i]
		if d.size = f.thing.size(d.corners); d.seam != nil {
			f.seams = append(f.seams, int32(len(f.elements)))
		}
		c, last := d.corners, len(d.corners)-1
		f.elements, f.corners = append(f.elements, d.element), append(f.corners, [4]int32{c[0], c[1], c[min(2, last)], c[last]})
		f.outlets[i].perSection = float32(1 / d.section)
	}
	f.at = weave.IndexOf(weave.Index{}, len(f.thing.Rest), f.corners)
	f.drafts, f.alive, f.doomed, f.living = nil, make([]bool, n), make([]bool, n), -1
}

// makeStore packs its drafts into batches.
func (f *family) makeStore() {
	corners, on := f.laneLoads()
	plan := batch.New(f.thing.Rest, corners, f.kind.perBlock)
	f.store = batch.NewStore(f.kind.Layout, plan, corners, f.thing.First)
	for _, block := range plan.Blocks {
		first := int32(math.MaxInt32)
		for _, i := range plan.Lanes[block.Start*model.Width : block.End*model.Width] {
			if i >= 0 {
				first = min(first, corners[i][0])
			}
		}
		f.firsts = append(f.firsts, first)
	}
	for seat, i := range plan.Seats(f.kind.Sides, on) {
		if i >= 0 {
			f.outlets[i].seat = int32(seat)
		}
	}
}

// laneLoads returns the particles of what each lane is to hold, and the draft on each side of that.
func (f *family) laneLoads() (corners [][]int32, on func(load int32, side int) int32) {
	if f.kind != &spans {
		for _, d := range f.drafts {
			corners = append(corners, d.corners)
		}
		return corners, func(load int32, _ int) int32 { return load }
	}
	segments := make([][2]int32, len(f.drafts))
	for i, d := range f.drafts {
		segments[i] = [2]int32(d.corners)
	}
	trios := weave.Trios(len(f.thing.Rest), segments)
	for i := range trios {
		corners = append(corners, trios[i].Corners[:])
	}
	return corners, func(load int32, side int) int32 { return trios[load].Sides[side] }
}

// make makes the elements of its thing's last copy.
func (f *family) make() {
	w, t, first := f.thing.s.w, f.thing, int32(f.Made)
	end := first
	for int(end) < len(f.corners) && f.corners[end][0] < int32(t.Made) {
		end++
	}
	t.s.population.Make(f.Group, int(end-first), func(ctx *formula.Context, i int) {
		f.entities[first+int32(i)] = state.Self(ctx)
		*w.Position.At(ctx.Table, ctx.Row) = f.mean(first+int32(i), t.position)
	})
}

// whole reports whether none that has been made was gone when it was last mended.
func (f *family) whole() bool { return f.living == int(f.Made) }

// cornersOf returns an element's particles.
func (f *family) cornersOf(i int32) []int32 { return f.corners[i][:f.kind.Corners] }

// mean returns that of a vector over an element's particles.
func (f *family) mean(i int32, of func(particle int32) geom.Vec3) (sum geom.Vec3) {
	for _, corner := range f.cornersOf(i) {
		sum = sum.Add(of(corner))
	}
	return sum.Scale(1 / float64(f.kind.Corners))
}

// has reports whether a living element has just these corners.
func (f *family) has(corners ...int32) bool {
	return slices.ContainsFunc(f.at.At(corners[0]), func(i int32) bool {
		return f.alive[i] && !slices.ContainsFunc(corners[1:], func(c int32) bool { return !slices.Contains(f.cornersOf(i), c) })
	})
}

// active reports whether it takes part in this tick.
func (f *family) active() bool { return f.Enabled && f.thing.Present() }
