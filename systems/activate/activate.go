// Package activate carries fragments on their chunks, and frees them where and when the chunks part.
//
// A carried fragment lacks the component that the solver looks for. Activating
// it moves it to a table that has that, and takes it out of its chunk's mass and collider.
package activate

import (
	"fmt"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/mass"
	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/internal/solid"
	"github.com/jostle/jostle/internal/spawn"
	"github.com/jostle/jostle/internal/state"
)

// System keeps a world's fractured bodies.
type System struct {
	world   *state.World
	ruins   []*ruin
	ofGroup map[*state.Group]*ruin // by both of its groups
	sweep   *state.Sweep
	carry   func()
}

// Rules says when fragments break away, and how they start. Each function is read once for each fragment.
type Rules struct {
	Threshold, Impulse       func(*formula.Context) float64
	VelocityScale, SpinScale func(*formula.Context) float64
	Preview                  bool // they are only marked
}

// Definition is a fractured body.
type Definition struct {
	*solid.Ruin
	Copies                    int       // that the ruin holds, all equal
	Frame                     geom.Pose // of its shape
	ChunkGroup, FragmentGroup *state.Group
	Rules                     *Rules // nil if all are active from the start, and there are no chunks
	// AddCollider adds one to the world, and returns its number.
	AddCollider func(m *solid.Model, gone []bool) int32
	// LaunchChunk and LaunchFragment give a new body its velocity, spin and keys, given its copy's centre of mass.
	LaunchChunk, LaunchFragment func(*formula.Context, geom.Vec3)
}

type ruin struct {
	Definition
	world         *state.World
	firstCollider int32    // each fragment's, and then each chunk's
	gone          [][]bool // by chunk and part
	seats         []seat   // by fragment
	paired        []int32  // the fragments that have a partner

	// These are resources.
	chunks    []chunk
	fragments []fragment
	tally     *tally

	parted  []bool // scratch: by place in paired, it has passed its threshold
	moved   []bool // scratch: by chunk, in this tick
	lighter []bool // scratch: by chunk, it has lost a fragment in this tick
	measure func(worker, part int)
}

// seat is what each tick reads of a fragment, apart from its bulky model.
type seat struct {
	centre         geom.Vec3
	apart          float64
	chunk, partner int32
}

// tally tells when the fragments are worth looking through.
type tally struct {
	Living, Wanted int64
}

// chunk is how one moves.
type chunk struct {
	Entity         ecs.Entity // 0 once it has been removed
	Frame          geom.Pose
	Centre         geom.Vec3
	Velocity, Spin geom.Vec3
}

type fragment struct {
	Entity                   ecs.Entity
	Threshold, Impulse       float64
	VelocityScale, SpinScale float32
	Status                   status
}

type status uint64

const (
	carried status = iota
	wanted         // an action has asked for it
	marked         // by a preview, and so still carried
	active
	removed // while it was carried
)

// New returns the system of a world, and adds its names to the vocabulary.
func New(w *state.World) *System {
	s := &System{world: w, ofGroup: map[*state.Group]*ruin{}, sweep: w.NewSweep()}
	s.carry = s.sweep.Job(s.carrySpan)
	s.addWords()
	return s
}

// Add adds a fractured body. It returns what builds a copy, and what is to be told of a fragment that joins another group.
func (s *System) Add(def Definition) (build func(spawn.Copy), quit func(*formula.Context)) {
	w, name := s.world, def.FragmentGroup.Name
	r := &ruin{
		Definition: def, world: w, firstCollider: int32(len(w.Colliders)),
		chunks:    ecs.NewArray[chunk](w.World, "chunks of "+name, len(def.Chunks)),
		fragments: ecs.NewArray[fragment](w.World, "fragments of "+name, len(def.Fragments)),
		moved:     make([]bool, len(def.Chunks)), lighter: make([]bool, len(def.Chunks)),
	}
	r.tally = ecs.NewResource[tally](w.World, "tally of "+name)
	for i := range def.Fragments {
		f := &def.Fragments[i]
		def.AddCollider(&f.Model, nil)
		r.seats = append(r.seats, seat{f.Centre, f.Apart, f.Chunk, f.Partner})
		if f.Partner >= 0 {
			r.paired = append(r.paired, int32(i))
		}
	}
	for i, c := range def.Chunks {
		r.gone = append(r.gone, ecs.NewArray[bool](w.World, fmt.Sprint("parts of ", name, " ", i), len(c.Owners)))
		whole := solid.Model{Collider: c.Collider}
		for _, f := range def.Fragments[c.First:c.End] {
			whole.Radius = max(whole.Radius, f.Centre.Sub(c.Centre).Len()+f.Radius)
		}
		def.AddCollider(&whole, r.gone[i])
	}
	r.parted, r.measure = make([]bool, len(r.paired)), r.measurePart
	s.ofGroup[def.ChunkGroup], s.ofGroup[def.FragmentGroup] = r, r
	def.FragmentGroup.Activate = r.request
	if def.Rules != nil {
		s.ruins, s.sweep.Groups = append(s.ruins, r), append(s.sweep.Groups, def.FragmentGroup)
	}
	return r.build, r.quit
}

// ChunkMesh returns the faces of all the fragments of the chunk that has a collider, or nil if none has it.
func (s *System) ChunkMesh(collider int32) *geom.Mesh {
	for _, r := range s.ruins {
		i := int(collider-r.firstCollider) - len(r.Fragments)
		if i < 0 || i >= len(r.Chunks) {
			continue
		}
		all := new(geom.Mesh)
		for _, f := range r.Fragments[r.Chunks[i].First:r.Chunks[i].End] {
			shape.Append(all, f.Mesh)
		}
		return all
	}
	return nil
}

func (r *ruin) index(ctx *formula.Context) int32 {
	return int32(r.world.Identity.At(ctx.Table, ctx.Row).Index)
}

// build makes a copy's chunks, and then their fragments.
func (r *ruin) build(c spawn.Copy) {
	w, frame := r.world, geom.Pose{At: c.Apply(r.Frame.At), Turn: c.Turn.Mul(r.Frame.Turn)}
	place := func(ctx *formula.Context, collider int32, form mass.Properties) {
		t, row := ctx.Table, ctx.Row
		*w.Position.At(t, row), *w.Orientation.At(t, row) = frame.Apply(form.Centre), frame.Turn
		*w.Bulk.At(t, row) = state.Bulk{Collider: r.firstCollider + collider, Properties: form}
	}
	centre, fragments := frame.Apply(r.Centre), len(r.Fragments)/r.Copies
	if r.Rules != nil && !c.Make(r.ChunkGroup, len(r.Chunks)/r.Copies,
		func(ctx *formula.Context, _ int) {
			place(ctx, int32(len(r.Fragments))+r.index(ctx), r.Chunks[r.index(ctx)].Properties)
		},
		func(ctx *formula.Context) { r.startChunk(ctx, centre) }) {
		return
	}
	c.Make(r.FragmentGroup, fragments,
		func(ctx *formula.Context, _ int) { place(ctx, r.index(ctx), r.Fragments[r.index(ctx)].Properties) },
		func(ctx *formula.Context) { r.startFragment(ctx, centre) })
	r.tally.Living += int64(fragments)
}

func (r *ruin) startChunk(ctx *formula.Context, centre geom.Vec3) {
	r.LaunchChunk(ctx, centre)
	r.chunks[r.index(ctx)].Entity = state.Self(ctx)
	r.follow(int(r.index(ctx)))
}

func (r *ruin) startFragment(ctx *formula.Context, centre geom.Vec3) {
	w, t, row, i := r.world, ctx.Table, ctx.Row, r.index(ctx)
	if r.Rules == nil {
		r.fragments[i] = fragment{Entity: state.Self(ctx), Status: active}
		r.LaunchFragment(ctx, centre)
		return
	}
	rules, c := r.Rules, &r.chunks[r.Fragments[i].Chunk]
	r.fragments[i] = fragment{
		Entity: state.Self(ctx), Threshold: rules.Threshold(ctx), Impulse: rules.Impulse(ctx),
		VelocityScale: float32(rules.VelocityScale(ctx)), SpinScale: float32(rules.SpinScale(ctx)),
	}
	at := c.Frame.Apply(r.Fragments[i].Centre)
	*w.Position.At(t, row), *w.Orientation.At(t, row) = at, c.Frame.Turn
	*w.Velocity.At(t, row), *w.Spin.At(t, row) = c.velocityAt(at), c.Spin
}

// quit lets a fragment go that is to be another body. Its chunk loses that part at once, or the two would collide.
func (r *ruin) quit(ctx *formula.Context) {
	i := r.index(ctx)
	if r.fragments[i].Entity = 0; r.fragments[i].Status < active {
		r.fragments[i].Status = removed
		r.detach(i)
		r.world.Wake(r.chunks[r.seats[i].chunk].Entity)
	}
}

func (r *ruin) request(ctx *formula.Context) {
	if f := &r.fragments[r.index(ctx)]; f.Status == carried {
		f.Status = wanted
		r.tally.Wanted++
	}
}
