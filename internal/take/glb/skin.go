package glb

import (
	"slices"

	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/take"
)

// rig is a figure whose data has been written.
type rig struct {
	geometry
	parts []*figure.Part // by patch
	binds int
}

// boneTurn is the tolerance of a bone's quaternion: about a twentieth of a degree, which keeps a foot within 3 mm.
const boneTurn = 0.0005

func (w *Writer) rigOf(a *take.Actor) *rig {
	r := w.rigs[a.Figure]
	if r != nil {
		return r
	}
	r = &rig{geometry: geometry{name: a.Group, meshes: map[string]int{}}}
	for i := range a.Figure.Parts {
		part := &a.Figure.Parts[i]
		if len(part.Triangles) == 0 {
			continue
		}
		p := patch{
			attributes: w.attributes(part.Vertices, part.Normals, part.Tints), indexes: indexes(&w.document, part.Triangles), slot: take.Fixed,
			finish: finish{name: part.Name, colour: part.Color, texture: part.Texture, cutoff: part.Cutoff},
		}
		if part.Dye == figure.Top {
			p.slot = take.Outer
		}
		if part.Texture != nil {
			p.attributes["TEXCOORD_0"] = w.attribute(part.UVs, len(part.UVs), 8, float32s, "VEC2")
		}
		bones, weights := influences(part.Influences)
		p.attributes["JOINTS_0"] = w.attribute(bones, len(bones), 8, uint16s, "VEC4")
		p.attributes["WEIGHTS_0"] = w.attribute(weights, len(weights), 16, float32s, "VEC4")
		r.patches, r.parts = append(r.patches, p), append(r.parts, part)
	}
	var binds []float32
	for _, bone := range a.Figure.Bones {
		x, y, z, at := vector(bone.Bind.X), vector(bone.Bind.Y), vector(bone.Bind.Z), vector(bone.Bind.At)
		at[3] = 1
		binds = append(binds, slices.Concat(x[:], y[:], z[:], at[:])...)
	}
	r.binds = w.add("accessors", accessor{place: w.put(bindLayout, binds), ComponentType: float32s, Type: "MAT4", Count: len(a.Figure.Bones)})
	w.rigs[a.Figure] = r
	return r
}

func (d *document) attribute(numbers any, count, stride, kind int, shape string) int {
	return d.add("accessors", accessor{place: d.put(vertexLayout(stride), numbers), ComponentType: kind, Type: shape, Count: count})
}

// influences returns them as glTF wants them: no bone twice, and bone 0 where there is no weight.
func influences(all []figure.Influence) (bones [][4]uint16, weights [][4]float32) {
	bones, weights = make([][4]uint16, len(all)), make([][4]float32, len(all))
	for v, in := range all {
		used, total := 0, in.Weights[0]+in.Weights[1]+in.Weights[2]+in.Weights[3]
		for k, bone := range in.Bones {
			if !(in.Weights[k] > 0) {
				continue
			}
			at := slices.Index(bones[v][:used], bone)
			if at < 0 {
				at, used = used, used+1
			}
			bones[v][at], weights[v][at] = bone, weights[v][at]+in.Weights[k]/total
		}
	}
	return bones, weights
}

func (w *Writer) pose(r *role, a *take.Actor, bones []figure.Transform) {
	for i := range bones {
		r.bones[i].move(w.spool, w.time, bones[i].Pose, nearness(a.Scale)/a.Scale, boneTurn)
		r.bones[i].scale.add(w.spool, grain{width: 3, tolerance: boneTurn}, w.time, vector(bones[i].Scale))
	}
}

// addSkeleton adds an agent's bones and its skinned mesh, and returns those of the nodes that have no parent yet.
func (w *Writer) addSkeleton(r *role, mesh *int) (tops []int) {
	bones, first := r.Figure.Bones, w.count("nodes")
	children, joints := make([][]int, len(bones)), make([]int, len(bones))
	for i, bone := range bones {
		if joints[i] = first + i; bone.Parent < 0 {
			tops = append(tops, first+i)
		} else {
			children[bone.Parent] = append(children[bone.Parent], first+i)
		}
	}
	for i, bone := range bones {
		r.bones[i].rest(bone.Rest.Pose)
		w.addMoving(node{Name: bone.Name, Children: children[i]}, &r.bones[i], linear)
	}
	skin := w.add("skins", object{"name": r.Name(), "joints": joints, "inverseBindMatrices": r.rig.binds})
	return append(tops, w.add("nodes", node{Name: r.Name() + ".skin", Mesh: mesh, Skin: &skin}))
}
