package worlds

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/solid"
	"github.com/jostle/jostle/systems/activate"
)

// maxFragments is how many a fractured body may have, in all its copies, and how many a scene may cut.
const maxFragments = 1_000_000

// layOut returns the frame of each copy of a fractured body, or nil after an error.
func (b *builder) layOut(one *body, ruin *solid.Ruin) []geom.Pose {
	if one.Spawn == nil {
		return []geom.Pose{one.shape.Pose}
	}
	if one.playsFile() {
		b.report.Errorf(one.At("spawn").KeyPos, "%s is where the animation of its chunks puts it, so it takes no spawn", one.Name)
	}
	most := max(1, min(maxFragments/len(ruin.Fragments), maxChunks/len(ruin.Chunks)))
	frames := b.population.Poses(*one.Spawn, one.Group, b.actions.Tables[one.Spawn.Points], b.scope, most)
	for i, given := range frames {
		turn := given.Turn.Mul(one.shape.Pose.Turn)
		frames[i] = geom.Pose{At: given.At.Sub(turn.Rotate(ruin.Centre)), Turn: turn}
	}
	return frames
}

// listPoints notes where the copies, their chunks and their fragments start.
func (one *body) listPoints(def *activate.Definition) {
	for _, frame := range def.Frames {
		one.centres = append(one.centres, frame.Apply(def.Centre))
	}
	for i := 0; def.Rules != nil && i < len(def.Chunks); i++ {
		one.chunks.points = append(one.chunks.points, def.FrameOf(int32(i)).Apply(def.Chunks[i].Centre))
	}
	for i := range def.Fragments {
		f := &def.Fragments[i]
		one.points = append(one.points, def.FrameOf(f.Chunk).Apply(f.Centre))
	}
}

// centreOfCopy returns where the whole that a new chunk or fragment is part of has its centre of mass.
func (b *builder) centreOfCopy(one *body, g *group, ctx *formula.Context) geom.Vec3 {
	return one.centres[int(b.world.Identity.At(ctx.Table, ctx.Row).Index)/(len(g.points)/len(one.centres))]
}
