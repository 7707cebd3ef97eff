package worlds

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/fracture"
	"github.com/jostle/jostle/internal/keys"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/scene"
	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/internal/solid"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/trait"
	"github.com/jostle/jostle/systems/activate"
)

type fractureKeys struct {
	Fracture   *fractureFile   `key:"fracture" help:"Cut it into chunks, and those into fragments."`
	Activation *activationFile `key:"activation" help:"Chunks carry their fragments until these break away. Without it, all are active from the start."`
	ChunkKeys  []chunkKeysFile `key:"chunk_keys" help:"Chunks follow the keys of the first entry that fits them, or else stand still."`
}

type fractureFile struct {
	doc.Origin
	Chunks     *doc.Node `key:"chunks" is:"expression" help:"A count, a list of cell points, or a file of ready-cut pieces. By default 1."`
	Fragments  int       `key:"fragments" min:"1" max:"1000000" help:"About how many in all. By default each chunk is one."`
	Weight     *doc.Node `key:"weight" is:"expression" help:"How dense the fragments are at a point. It may read x, y, z, position, and crack: the distance to a cut between chunks."`
	Seed       int64     `key:"seed" help:"Another cuts it anew."`
	InnerColor *doc.Node `key:"inner_color" is:"colour" help:"Of the faces that the cuts make."`
}

type activationFile struct {
	PartnerRadius float64   `key:"partner_radius" above:"0" help:"How far a fragment looks for its partner, in metres. By default twice a fragment's width."`
	Threshold     *doc.Node `key:"threshold" is:"expression" help:"How much further apart than they began two must be, in metres. By default a third of a fragment's width."`
	Impulse       *doc.Node `key:"impulse" is:"expression" help:"A harder blow than this also activates a fragment, in N·s."`
	VelocityScale *doc.Node `key:"velocity_scale" is:"expression" help:"Times the velocity that it starts with. By default 1."`
	SpinScale     *doc.Node `key:"spin_scale" is:"expression" help:"Times its chunk's spin. By default 1."`
	Preview       bool      `key:"preview" help:"Only mark and colour what would break."`
}

type chunkKeysFile struct {
	Where *doc.Node  `key:"where" default:"true" is:"expression" help:"Chooses chunks, by where they start."`
	Keys  keys.Track `key:"keys,required" help:"Animate an offset, about the chunk's centre."`
}

const maxChunks = 10_000

func (b *builder) buildRuin(one *body) {
	w, centre := b.world, new(geom.Vec3)
	one.chunks.Require(w.Rigid.ID())
	b.checkRuin(one)
	def := activate.Definition{
		ChunkGroup: one.chunks.Group, FragmentGroup: one.Group,
		AddCollider: func(m *solid.Model, gone []bool) int32 { return b.addModel(m, gone, one) },
		LaunchChunk: b.compileChunkLaunch(one, centre), LaunchFragment: b.compileLaunch(one, one.group, centre),
	}
	one.Activate = func(*formula.Context) {} // so that its behaviour may ask, even if this goes wrong
	if def.Ruin = b.cut(one); def.Ruin == nil {
		return
	}
	def.Frame = one.shape.Pose
	*centre = def.Frame.Apply(def.Centre)
	if one.Activation != nil {
		def.Rules = b.compileRules(one, def.Grain())
		def.Pair(cmp.Or(one.Activation.PartnerRadius, 2*def.Grain()))
		for _, chunk := range def.Chunks {
			one.chunks.points = append(one.chunks.points, def.Frame.Apply(chunk.Centre))
		}
	}
	for i := range def.Fragments {
		one.points = append(one.points, def.Frame.Apply(def.Fragments[i].Centre))
	}
	chunks, fragments := &b.population.Kinds[one.chunks.Number], &b.population.Kinds[one.Number]
	chunks.Habitat, fragments.Habitat = b.activate.Add(def)
}

func (b *builder) checkRuin(one *body) {
	b.population.Kinds[one.chunks.Number].Closed, b.population.Kinds[one.Number].Closed = true, true
	if one.Spawn != nil {
		one.spawn = nil
		b.report.Errorf(one.At("spawn").KeyPos, "a fractured body is one, where its shape is; for another, make another group")
	}
	if one.Activation == nil && (one.motion != state.Dynamic || len(one.ChunkKeys) > 0) {
		b.report.Errorf(one.Pos, `without "activation" every fragment of %s is active from the start, so nothing would be keyed or static`, one.Name)
	}
	if colour := one.Fracture.InnerColor; colour != nil {
		one.innerColour = scene.Colour(b.report, colour)
	}
}

// gangChunks makes configuring a fractured body reach its chunks too.
func (b *builder) gangChunks() {
	for _, one := range b.bodies {
		if one.chunks == nil {
			continue
		}
		for _, key := range append(slices.Clone(one.kind.keys), "enabled") {
			if knob := b.knobs[one.path(key)]; knob != nil {
				b.knobs[one.path(key)] = trait.Ganged{b.knobs[one.chunks.path(key)], knob}
				delete(b.knobs, one.chunks.path(key))
			}
		}
	}
}

func (b *builder) compileChunkLaunch(one *body, centre *geom.Vec3) func(*formula.Context) {
	if one.motion == state.Dynamic && len(one.ChunkKeys) == 0 {
		return b.compileLaunch(one, one.chunks, centre)
	}
	var fits []func(*formula.Context) bool
	var starts []func(*formula.Context, geom.Vec3)
	for _, entry := range one.ChunkKeys {
		entry.Keys.Check(b.report, true)
		if entry.Where != nil {
			fits = append(fits, one.chunks.scope.Compile(entry.Where, formula.Bool).Bool)
			starts = append(starts, b.propel.AddKeys(one.chunks.Group, entry.Keys))
		}
	}
	var whole func(*formula.Context, geom.Vec3)
	if len(one.Keys) > 0 {
		whole = b.propel.AddKeys(one.chunks.Group, one.Keys)
	}
	w := b.world
	return func(ctx *formula.Context) {
		switch i := slices.IndexFunc(fits, func(fit func(*formula.Context) bool) bool { return fit(ctx) }); {
		case i >= 0:
			starts[i](ctx, *w.Position.At(ctx.Table, ctx.Row))
		case whole != nil:
			whole(ctx, *centre)
		default:
			w.Rigid.At(ctx.Table, ctx.Row).Motion = state.Static
		}
	}
}

func (b *builder) compileRules(one *body, grain float64) *activate.Rules {
	number := func(n *doc.Node, otherwise, most float64) func(*formula.Context) float64 {
		if n == nil {
			return formula.Fixed(formula.Number, formula.Scalar(otherwise)).Number
		}
		e := one.scope.Compile(n, formula.Number)
		if e.Constant && (e.Number(nil) < 0 || e.Number(nil) > most) {
			b.report.Errorf(n.Pos, "%s must be from 0 to %g, not %s", n.Key, most, n.Shown())
		}
		return func(ctx *formula.Context) float64 { return geom.Clamp(e.Number(ctx), 0, most) }
	}
	const mostScale = 1000
	def, never := one.Activation, math.Inf(1)
	return &activate.Rules{
		Threshold: number(def.Threshold, grain/3, never), Impulse: number(def.Impulse, never, never),
		VelocityScale: number(def.VelocityScale, 1, mostScale), SpinScale: number(def.SpinScale, 1, mostScale), Preview: def.Preview,
	}
}

// cut returns a body's chunks and fragments, in the frame of its shape, or nil after an error.
func (b *builder) cut(one *body) *solid.Ruin {
	def, cracks := one.Fracture, new(func(geom.Vec3) float64)
	var weight func(geom.Vec3) float64
	if def.Weight != nil {
		crack := func(p geom.Vec3) float64 { return (*cracks)(one.shape.Pose.Local(p)) }
		field := scene.Field(def.Weight, b.scope, map[string]func(geom.Vec3) float64{"crack": crack})
		weight = func(local geom.Vec3) float64 { return min(field(one.shape.Pose.Apply(local)), math.MaxFloat32) }
	}
	key := one.Key.For(random.Named("fracture")).With(uint64(def.Seed))
	chunks := b.cutChunks(one, key)
	if chunks == nil {
		return nil
	}
	*cracks = solid.Cracks(chunks)
	ruin, err := solid.Shatter(chunks, def.Fragments, weight, key.With(0), b.world.Pool)
	if err != nil {
		b.report.Errorf(def.Node.Pos, "%s cannot be fractured: %v", one.Name, err)
	}
	return ruin
}

func (b *builder) cutChunks(one *body, key random.Key) (chunks []fracture.Solid) {
	count := 1
	var sites []geom.Vec3
	var file *state.Shape
	switch n := one.Fracture.Chunks; {
	case n == nil:
	case n.Kind == doc.List:
		if sites, _ = doc.Decode[[]geom.Vec3](b.report, n); len(sites) == 0 || len(sites) > maxChunks {
			b.report.Errorf(n.Pos, "chunks needs from 1 to %d cell points", maxChunks)
		}
	default:
		if x, isNumber := n.Number(); !isNumber {
			file = b.shapes.Find(n)
		} else if count = int(geom.Int32(x)); x != float64(count) || count < 1 || count > maxChunks {
			b.report.Errorf(n.Pos, "chunks must be a whole number from 1 to %d, not %s", maxChunks, n.Shown())
		}
	}
	if one.shape == nil || b.report.Failed() {
		return nil
	}
	if file != nil {
		return b.readyCut(one, file)
	}
	whole, repairs, err := fracture.Prepare(solid.Local(one.shape))
	if !b.sound(one, one.Shape, repairs, err) {
		return nil
	}
	for i, p := range sites {
		sites[i] = one.shape.Pose.Local(p)
	}
	if sites == nil {
		if sites, err = fracture.Sites(whole, count, nil, key); !b.sound(one, one.Shape, nil, err) {
			return nil
		}
	}
	for _, piece := range fracture.Cut(whole, sites, b.world.Pool) {
		chunks = append(chunks, piece.Solid)
	}
	return chunks
}

// readyCut returns the pieces of a file as chunks. They are placed as the body's shape is.
func (b *builder) readyCut(one *body, file *state.Shape) (chunks []fracture.Solid) {
	pieces := fracture.Separate(file.Mesh)
	if len(pieces) == 0 || len(pieces) > maxChunks {
		b.report.Errorf(one.Fracture.Chunks.Pos, "chunks needs from 1 to %d pieces, and this has %d", maxChunks, len(pieces))
		return nil
	}
	for _, piece := range pieces {
		chunk, repairs, err := fracture.Prepare(shape.Transform(piece, one.shape.Scale, geom.Quat{W: 1}, geom.Vec3{}))
		if !b.sound(one, one.Fracture.Chunks, repairs, err) {
			return nil
		}
		chunks = append(chunks, chunk)
	}
	return chunks
}
