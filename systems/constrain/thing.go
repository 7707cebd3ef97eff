package constrain

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/spawn"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/tetra"
	"github.com/jostle/jostle/systems/constrain/internal/weave"
)

// Thing is a soft thing. Its exported fields are set while the scene is built.
type Thing struct {
	*state.Soft
	*weave.Net

	UniformMass bool
	StartScale  geom.Vec3
	Launch      func(*formula.Context) geom.Vec3 // a particle's first velocity, or nil

	Forces []func(*formula.Context) geom.Vec3 // by state: an acceleration, or nil
	Wind   func(*formula.Context) geom.Vec3   // or nil
	Drag   func(*formula.Context) float64

	s       *System
	source  []int32   // by particle: what it was before a cut, or nil
	measure []float64 // by particle: its share of the length, area or volume
	share   *float64  // a resource: each particle's mass, if that is uniform

	reshape func(*formula.Context) geom.Vec3 // where a particle is to rest, or nil
	rest    []geom.Vec3                      // Laid, or with reshape a resource of its own

	families []*family // the first is its stretch
	bend     *family   // of a string or hair with frames, or nil
	strands  []strand  // if it is solved whole
	tethers  tethers
	ruler    ruler
	living   int       // particles, when it was last mended
	centre   geom.Vec3 // of its bounds, where its shape is
	origin   geom.Vec3
	faces    *weave.Index // the triangles at each particle, or nil
}

// AddThing adds a soft thing, of which the group, stuff and form are set. If it has been cut, source says from which
// point each came. Its copies are found places in a habitat.
func (s *System) AddThing(soft *state.Soft, source []int32, in state.Habitat) *Thing {
	w := s.w
	t := &Thing{Soft: soft, s: s, source: source, measure: make([]float64, len(soft.Rest)), StartScale: geom.Vec3{X: 1, Y: 1, Z: 1}}
	switch soft.Stuff {
	case state.Cloth:
		t.Net = weave.NetOf(t.Rest, t.Triangles)
		lump(t.measure, t.Triangles, t.Area)
	case state.Flesh:
		t.Net = weave.NetOf(t.Rest, t.Tets)
		lump(t.measure, t.Tets, t.volume)
	default:
		t.Net = weave.NetOf(t.Rest, t.Segments)
		t.Segments = t.Edges
		lump(t.measure, t.Segments, func(e [2]int32) float64 { return t.Rest[e[0]].Sub(t.Rest[e[1]]).Len() })
	}
	if len(s.things) > 0 {
		soft.First = s.things[len(s.things)-1].end()
	}
	soft.Particles = ecs.NewArray[ecs.Entity](w.World, "particles of "+t.Name, len(t.Rest))
	soft.Copies, soft.Laid = ecs.NewArray[state.Copy](w.World, "poses of "+t.Name, len(t.Rest)/len(t.Original)), soft.Rest
	if soft.Spawned {
		soft.Laid = ecs.NewArray[geom.Vec3](w.World, "layout of "+t.Name, len(t.Rest))
	}
	t.rest, t.centre = soft.Laid, geom.Bound(t.Original...).Centre()
	soft.Faces, soft.Lines = ecs.NewList[[3]int32](w.World, "faces of "+t.Name), ecs.NewList[[2]int32](w.World, "lines of "+t.Name)
	soft.Wear, t.share = ecs.NewResource[uint64](w.World, "wear of "+t.Name), ecs.NewResource[float64](w.World, "mass of "+t.Name)

	s.things, w.Softs = append(s.things, t), append(w.Softs, soft)
	s.motes.Groups = append(s.motes.Groups, t.Group)
	s.adopt(t.Group, home{thing: t})
	s.population.AddAssembly(t.Group, spawn.Assembly{Most: len(t.Copies), Centre: t.centre, Build: t.make}, in)
	return t
}

func (s *System) adopt(g *state.Group, h home, components ...ecs.ID) {
	g.Require(components...)
	s.homes[g.Number], s.population.Kinds[g.Number].Closed = h, true
	g.Realm, g.Floor, g.Painted = "parts of "+g.Name, []*state.Shape{h.thing.Shape}, s.painted
	if h.bond == nil {
		g.Rooted = "each member of " + g.Name + " has its own place in the mesh of " + h.thing.Name
	}
}

// lump shares each cell's size among its corners.
func lump[C weave.Cell](shares []float64, cells []C, size func(C) float64) {
	for _, c := range cells {
		share := float64(size(c) / float64(len(c)))
		for i := range len(c) {
			shares[c[i]] += share
		}
	}
}

func (t *Thing) volume(c [4]int32) float64 {
	return tetra.Volume(t.Rest[c[0]], t.Rest[c[1]], t.Rest[c[2]], t.Rest[c[3]])
}

// end returns the slot after its own, which begins a cache line.
func (t *Thing) end() int32 { return t.First + int32(len(t.Rest)+3)&^3 }

// Reshape has each particle's rest position read every tick.
func (t *Thing) Reshape(rest func(*formula.Context) geom.Vec3) {
	t.reshape, t.rest = rest, ecs.NewArray[geom.Vec3](t.s.w.World, "rest of "+t.Name, len(t.Rest))
}

// make makes a copy's particles, and then their elements.
func (t *Thing) make(c spawn.Copy) {
	w, first := t.s.w, int(t.Made)
	if t.Copies[c.Number].Pose = c.Pose; !c.First {
		t.Copies[c.Number].Litter = w.Clock.Tick + 1
	}
	stretch := t.StartScale.Sub(geom.Vec3{X: 1, Y: 1, Z: 1})
	if !c.Make(t.Group, len(t.Original), func(ctx *formula.Context, i int) {
		if t.Spawned {
			t.Laid[first+i] = c.Apply(t.Original[i])
		}
		t.Particles[first+i], t.rest[first+i] = state.Self(ctx), t.Laid[first+i]
		*w.Position.At(ctx.Table, ctx.Row) = t.Laid[first+i].Add(c.Turn.Rotate(t.Original[i].Sub(t.centre).Mul(stretch)))
	}, t.launch) {
		return
	}
	if t.living = -1; first == 0 {
		t.shareMass() // for its elements to read
	}
	for _, f := range t.families {
		f.make()
	}
}

func (t *Thing) launch(ctx *formula.Context) {
	const fastest = 1e5
	if t.Launch == nil {
		return
	}
	if velocity := t.Launch(ctx); velocity.Len() <= fastest {
		*t.s.w.Velocity.At(ctx.Table, ctx.Row) = velocity
	} else {
		t.s.w.Fault(ctx, t.Pos, "velocity is over the limit of 100,000 m/s")
	}
}

// forMembers visits a group's members with their indexes, whether or not it is switched on.
func (s *System) forMembers(g *state.Group, do func(ctx *formula.Context, index int32)) {
	ctx := s.w.Context(0)
	for _, table := range g.Members.Tables() {
		for row, who := range s.w.Identity.Column(table) {
			ctx.Table, ctx.Row = table, row
			do(ctx, int32(who.Index))
		}
	}
}

// catchUp brings the scratch into line with what a restore, a behaviour or a new setting has changed.
func (t *Thing) catchUp() {
	if t.s.reopened {
		t.living = -1
		clear(t.s.w.Motes.Before[t.First:t.end()]) // a slot with no particle would carry on a NaN
	}
	if t.mend(); t.Retuned {
		t.weigh()
	}
}

// mass returns a particle's.
func (t *Thing) mass(index int32, matter *state.Matter) float64 {
	if t.UniformMass {
		return *t.share
	}
	return float64(matter.Density * t.measure[index])
}

// shareMass works out the mean of its particles' masses.
func (t *Thing) shareMass() {
	total := 0.0
	t.s.forMembers(t.Group, func(ctx *formula.Context, i int32) {
		total += float64(t.s.w.Matter.At(ctx.Table, ctx.Row).Density * t.measure[i])
	})
	*t.share = total / float64(max(t.Members.Len(), 1))
}

// weigh gives the particles' slots their settings.
func (t *Thing) weigh() {
	s, m := t.s, &t.s.w.Motes
	t.shareMass()
	clear(s.perMass[t.First:t.end()])
	clear(s.drifts[t.First:t.end()])
	clear(m.Moved[t.First:t.end()])
	s.forMembers(t.Group, func(ctx *formula.Context, i int32) {
		matter, slot := s.w.Matter.At(ctx.Table, ctx.Row), t.First+i
		s.perMass[slot], m.Radius[slot], m.Friction[slot] = float32(1/t.mass(i, matter)), float32(matter.Thickness), float32(matter.Friction)
	})
	t.Retuned = false
	for _, f := range t.families {
		f.Retuned = f.Retuned || f.kind == &tets // how stiff a volume may be depends on its mass
	}
}

// position returns where a particle is between ticks.
func (t *Thing) position(index int32) geom.Vec3 {
	return t.s.w.PositionIn(t.s.w.Locate(t.Particles[index]))
}
