package worlds

import (
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/fracture"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/scene"
	"github.com/jostle/jostle/internal/solid"
	"github.com/jostle/jostle/internal/state"
)

const maxChunks = 10_000

// countFragments holds the scene to its limit, before anything is cut.
func (b *builder) countFragments(n *doc.Node, def *fractureFile) {
	if b.fragments += def.Fragments; b.fragments > maxFragments && !b.report.Failed() {
		b.report.Errorf(def.Node.Pos, "with %s, the scene would be cut into more than the limit of %d fragments in all", n.Key, maxFragments)
	}
}

// cut returns a body's chunks and fragments, in the frame of its shape, or nil after an error.
func (b *builder) cut(one *body) *solid.Ruin {
	def, cracks := one.Fracture, new(func(geom.Vec3) float64)
	var weight func(geom.Vec3) float64
	if def.Weight != nil {
		crack := func(p geom.Vec3) float64 { return (*cracks)(one.shape.Pose.Local(p)) }
		weight = b.fieldOn(one, def.Weight, map[string]func(geom.Vec3) float64{"crack": crack})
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

// fieldOn compiles a number that is read at points in the frame of a body's shape. It has the shape's paints, and further names.
func (b *builder) fieldOn(one *body, n *doc.Node, further map[string]func(geom.Vec3) float64) func(geom.Vec3) float64 {
	for i := 0; one.shape != nil && i < len(one.shape.Paints); i++ {
		further[one.shape.Paints[i].Name] = func(p geom.Vec3) float64 {
			value, _ := one.shape.Paints[i].At(p)
			return value
		}
	}
	field := scene.Field(n, b.scope, further)
	return func(local geom.Vec3) float64 { return min(field(one.shape.Pose.Apply(local)), math.MaxFloat32) }
}

// chunking is what "chunks" says: just one of these.
type chunking struct {
	count  int
	sites  []geom.Vec3 // in the world
	pieces *state.Shape
}

func (b *builder) readChunking(n *doc.Node) chunking {
	if n == nil {
		return chunking{count: 1}
	}
	if n.Kind == doc.List {
		sites, ok := doc.Decode[[]geom.Vec3](b.report, n)
		if ok && (len(sites) == 0 || len(sites) > maxChunks) {
			b.report.Errorf(n.Pos, "chunks needs from 1 to %d cell points", maxChunks)
		}
		return chunking{sites: sites}
	}
	x, isNumber := n.Number()
	if !isNumber {
		return chunking{pieces: b.shapes.Find(n)}
	}
	count := int(geom.Int32(x))
	if x != float64(count) || count < 1 || count > maxChunks {
		b.report.Errorf(n.Pos, "chunks must be a whole number from 1 to %d, not %s", maxChunks, n.Shown())
	}
	return chunking{count: count}
}

func (b *builder) cutChunks(one *body, key random.Key) (chunks []fracture.Solid) {
	by := one.cutBy
	if one.shape == nil || b.report.Failed() {
		return nil
	}
	if by.pieces != nil {
		return b.readyCut(one, by.pieces)
	}
	whole, repairs, err := fracture.Prepare(solid.Local(one.shape))
	if !b.sound(one, one.Shape, repairs, err) {
		return nil
	}
	var sites []geom.Vec3
	for _, p := range by.sites {
		sites = append(sites, one.shape.Pose.Local(p))
	}
	if sites == nil {
		sites, err = fracture.Sites(whole, by.count, nil, key)
	}
	if !b.sound(one, one.Shape, nil, err) {
		return nil
	}
	for _, piece := range fracture.Cut(whole, sites, b.world.Pool) {
		chunks = append(chunks, piece.Solid)
	}
	if len(chunks) < len(by.sites) {
		b.report.Warnf(one.Fracture.Chunks.Pos, "%d cell points cut %s into only %d; they are in the world, where its middle is at %s",
			len(by.sites), one.Name, len(chunks), pointText(one.shape.Bounds.Centre()))
	}
	return chunks
}

// readyCut returns the separate pieces of a shape as chunks.
func (b *builder) readyCut(one *body, file *state.Shape) (chunks []fracture.Solid) {
	at, bounds := one.Fracture.Chunks, geom.Bound()
	one.pieces = solid.Pieces(file, one.shape)
	if len(one.pieces) == 0 || len(one.pieces) > maxChunks {
		b.report.Errorf(at.Pos, "chunks needs from 1 to %d pieces, and this has %d", maxChunks, len(one.pieces))
		return nil
	}
	for _, piece := range one.pieces {
		chunk, repairs, err := fracture.Prepare(piece.Mesh)
		if err != nil && piece.Name != "" {
			err = fmt.Errorf("in the node %q, %w", piece.Name, err)
		}
		if !b.sound(one, at, repairs, err) {
			return nil
		}
		chunks, bounds = append(chunks, chunk), bounds.Union(piece.Mesh.Bounds())
	}
	if bounds = one.shape.Pose.Bound(bounds); !bounds.Overlaps(one.shape.Bounds) {
		b.report.Warnf(at.Pos, `the pieces of %s are round %s, away from its shape; "at" places them, as in {file: pieces.obj, at: [0, 0, 0]}`,
			one.Name, pointText(bounds.Centre()))
	}
	if i := slices.IndexFunc(one.pieces, func(p solid.Piece) bool { return p.Scales }); i >= 0 && one.playsFile() {
		b.report.Warnf(at.Pos, "the animation scales the node %q; chunks are rigid, and only move and turn with it", one.pieces[i].Name)
	}
	return chunks
}

func pointText(p geom.Vec3) string { return fmt.Sprintf("[%.4g, %.4g, %.4g]", p.X, p.Y, p.Z) }
