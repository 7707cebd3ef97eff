package constrain

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/keys"
	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/systems/constrain/internal/model"
	"github.com/jostle/jostle/systems/constrain/internal/track"
)

// knots is the scratch for making and solving ties.
type knots struct {
	tie    ecs.Component[tie]
	meshes func(collider int32) *geom.Mesh
	rails  map[int32]rail // by collider

	cloth track.Track // all soft things, by slot
	cells [][3]int32
	laid  random.Key // the wear that it was laid for

	chosen []choice
	made   []tie
	lost   []ecs.Entity
	spread float64
	marks  []uint64 // by slot; all 0 between uses

	all     []knot
	holders []int32 // by slot: 1 + the knot that holds it fast, or 0
	solids  map[ecs.Entity]int32
	shares  []float64 // by solid: how many knots pull on it

	// Each knot is in one of these: it holds its particle fast, or is solved with its strand, or by itself.
	fast, stranded, loose []*knot
	sliding               []*knot
	colours               [64 + 1][]*knot // of the loose. Those of the last may share an end, so they go in turn
	colour                []*knot         // the one in hand
	atAnchor              bool            // paint is being read at a tie's anchor

	slideAll, pullAll func(worker, part int)
}

const knotsPerPart parallel.Grain = 128

// knot is a tie through one tick.
type knot struct {
	*tie
	spring
	bond  *Bond
	table *ecs.Table
	row   int

	tangent, rest, follow float64
	stranded              bool
	load                  geom.Vec3 // the sum of its pushes on the anchor

	rail  rail
	solid int32     // its carrier's place among the movers, or 0
	start geom.Pose // or else its carrier's frame,
	pace  geom.Vec3 // and velocity

	// In this substep.
	frame   keys.Offset // of a rigid target, as it ends
	anchor  geom.Vec3
	free    footing
	grips   [2]grip
	crossed bool // it has slid on to other particles
}

func (s *System) bindKnots(meshes func(collider int32) *geom.Mesh) {
	s.tie, s.meshes = ecs.Register[tie](s.w.World, "tie"), meshes
	s.rails, s.solids = map[int32]rail{}, map[ecs.Entity]int32{}
	s.slideAll, s.pullAll = eachKnot(&s.sliding, s.slideKnot), eachKnot(&s.colour, s.pullKnot)
}

func eachKnot(list *[]*knot, work func(*knot)) func(worker, part int) {
	return func(_, part int) {
		for _, k := range parallel.Part(knotsPerPart, part, *list) {
			work(k)
		}
	}
}

func (s *System) sizeKnots() {
	m := &s.w.Motes
	s.cloth = track.Track{Points: m.Start, Moved: m.Moved, Mates: make([]int32, len(m.Start))}
	s.marks, s.holders = make([]uint64, len(m.Start)), make([]int32, len(m.Start))
	for _, t := range s.things {
		if t.strands != nil {
			s.holds = reuse.Resized(s.holds, int(t.end()))
		}
	}
}

// listKnots readies the ties of the bonds that are active, and decides how each is solved.
func (s *System) listKnots() {
	w := s.w
	s.all = s.all[:0]
	s.findSolids()
	for _, b := range s.bonds {
		if !b.active() {
			continue
		}
		if b.now = b.offset(w.Time()); b.Follow != nil {
			s.survey(b)
		}
		ctx := w.Context(0)
		for _, ctx.Table = range b.Members.Tables() {
			for ctx.Row = range ctx.Table.Len() {
				s.all = append(s.all, s.knotOf(b, ctx))
			}
		}
	}
	clear(s.holders)
	for _, t := range s.things {
		t.tethers.held = t.tethers.held[:0]
	}
	s.fast, s.stranded, s.loose, s.sliding = s.fast[:0], s.stranded[:0], s.loose[:0], s.sliding[:0]
	for i := range s.all {
		s.sort(i)
	}
	s.recolour()
}

func (s *System) findSolids() {
	if w := s.w; w.Coupled && len(s.bonds) > 0 {
		clear(s.solids)
		s.shares = append(s.shares[:0], make([]float64, len(w.Solids))...)
		for i := range w.Solids {
			if w.Solids[i].Rigid != nil {
				s.solids[w.Solids[i].Entity] = int32(i)
			}
		}
	}
}

func (s *System) knotOf(b *Bond, ctx *formula.Context) knot {
	w := s.w
	law := w.Law.At(ctx.Table, ctx.Row)
	k := knot{tie: s.tie.At(ctx.Table, ctx.Row), bond: b, table: ctx.Table, row: ctx.Row, frame: b.now}
	k.spring = s.springOf(law, s.plastic.At(ctx.Table, ctx.Row).Flow, law.Stiffness, 1, 1)
	k.tangent, k.rest = min(law.TangentStiffness*s.step*s.step, model.Rigid), k.Length*law.RestScale
	switch {
	case b.rail != nil:
		k.rail = *b.rail
	case b.Carriers != nil:
		table, row := w.Locate(k.Carrier)
		k.rail, k.solid, k.start, k.pace = s.railOf(table, row), s.solids[k.Carrier], s.carrierStart(table, row), *w.Velocity.At(table, row)
		if !k.rail.has(&k.Spot, k.Local) { // its body has joined a group of another shape
			k.Local = k.rail.find(&k.Spot, k.Local, false).at
		}
		if k.frame.Pose = k.start; k.solid != 0 {
			s.shares[k.solid]++
		}
	}
	if b.Follow != nil {
		s.readFollow(&k, ctx)
	}
	return k
}

// readFollow reads how far a knot follows its point, with the tie standing at its anchor.
func (s *System) readFollow(k *knot, ctx *formula.Context) {
	b, position := k.bond, s.w.Position.At(ctx.Table, ctx.Row)
	point := *position
	if *position, s.atAnchor = k.frame.Apply(k.Local), true; b.Other != nil {
		*position = s.cloth.At(&k.Spot)
	}
	k.follow = geom.Clamp(b.Follow(ctx), 0, 1)
	*position, s.atAnchor = point, false
	// Substeps only walk over a soft target. Once a tick, the closest place may be a leap away.
	if b.Other != nil && k.follow == 1 && !b.Traverse {
		if spot, found := s.findSpot(b, k.Point, s.w.Motes.Start[k.Point].Sub(s.cloth.At(&k.Spot)).Len()); found {
			k.Spot = spot
		}
	}
}

func (k *knot) unyielding() bool {
	return k.stiffness == model.Rigid && k.fadeSlope == 0 && k.rest == 0 && k.follow == 0
}

func (s *System) sort(i int) {
	k := &s.all[i]
	b, t := k.bond, k.bond.Of
	if k.follow > 0 {
		s.sliding = append(s.sliding, k)
	}
	unyielding, immovable := k.unyielding(), b.Other == nil && (k.solid == 0 || s.w.Movers[k.solid].PerMass == 0)
	if unyielding && immovable {
		if s.holders[k.Point] != 0 {
			return // the first has it
		}
		s.holders[k.Point], s.w.Motes.Moved[k.Point].PerMass = int32(i+1), 0
		t.tethers.held = append(t.tethers.held, k.Point-t.First)
	}
	switch k.stranded = t.strands != nil && b.Other == nil; {
	case k.stranded:
		s.stranded = append(s.stranded, k)
	case unyielding && immovable:
		s.fast = append(s.fast, k)
	default:
		s.loose = append(s.loose, k)
	}
}
