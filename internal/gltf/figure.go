package gltf

import (
	"fmt"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// maxCorners is the most vertices, and the most triangles, that a character may have.
const maxCorners = 1 << 21

// Figure reads a character, in the file's own units. Every node is a bone. It has
// no parts if the file holds only clips.
func Figure(s Source) (*figure.Figure, error) { return read(s, (*file).figure) }

// rigger makes a figure of a file.
type rigger struct {
	*file
	made  *figure.Figure
	nodes *tree
	bones []int32 // by node
	folds []fold  // by node
	bound map[binding]uint16
	taken []bool // by node: its bone has been given a bind
}

// A binding is a node as one skin sees it.
type binding struct {
	node whole
	bind figure.Matrix
}

func (f *file) figure() *figure.Figure {
	n := len(f.Nodes)
	if n == 0 || n > figure.MaxBones {
		f.fail("it has %d nodes, and a character has from 1 to %d", n, figure.MaxBones)
	}
	r := rigger{
		file: f, made: new(figure.Figure), nodes: f.tree(),
		bones: make([]int32, n), folds: make([]fold, n), bound: map[binding]uint16{}, taken: make([]bool, n),
	}
	r.addBones()
	r.addParts()
	r.addClips()
	r.made.Height = r.made.Bounds(r.made.Posed(nil, 0)).Max.Y
	return r.made
}

func (r *rigger) above(node int32) *fold {
	if parent := r.nodes.parents[node]; parent >= 0 {
		return &r.folds[parent]
	}
	return &unfolded
}

func (r *rigger) addBones() {
	for _, i := range r.nodes.order {
		bone := figure.Bone{Name: r.nodeName(i), Parent: -1}
		if parent := r.nodes.parents[i]; parent >= 0 {
			bone.Parent = r.bones[parent]
		}
		r.folds[i], bone.Rest = r.above(int32(i)).child(r.nodes.locals[i])
		r.inReach(i, &r.folds[i].stretch)
		r.bones[i], r.made.Bones = int32(len(r.made.Bones)), append(r.made.Bones, bone)
	}
	for b, placed := range r.made.Posed(nil, 0) {
		placed.Scale = ones
		m := placed.Matrix()
		r.inReach(r.nodes.order[b], &m)
		r.made.Bones[b].Bind = m.Inverse() // until a skin says otherwise
	}
}

// bone returns the bone of a binding. A bone has one bind, so a node that skins
// bind in several ways gets a child for each further one.
func (r *rigger) bone(b binding) uint16 {
	if bone, known := r.bound[b]; known {
		return bone
	}
	bone := int(r.bones[b.node])
	if r.taken[b.node] {
		if len(r.made.Bones) == figure.MaxBones {
			r.fail("its skins need more than %d bones, which is the limit", figure.MaxBones)
		}
		name := fmt.Sprintf("%s#%d", r.nodeName(b.node), len(r.made.Bones))
		r.made.Bones = append(r.made.Bones, figure.Bone{Name: name, Parent: int32(bone), Rest: figure.Rigid(geom.Vec3{}, geom.Quat{W: 1})})
		bone = len(r.made.Bones) - 1
	}
	r.made.Bones[bone].Bind = r.folds[b.node].stretch.Mul(&b.bind)
	r.taken[b.node], r.bound[b] = true, uint16(bone)
	return uint16(bone)
}

func (r *rigger) addParts() {
	triangles := 0
	for p := range r.patches(r.nodes, maxCorners) {
		if triangles += len(p.triangles); triangles > maxCorners {
			r.fail("it has more than %d triangles, which is the limit for a character", maxCorners)
		}
		part := figure.Part{Name: r.nodeName(p.node), Vertices: p.vertices, Influences: p.influences, Triangles: p.triangles}
		if len(p.triangles) == 0 || !r.colour(p, &part) {
			continue
		}
		if part.Normals = r.morphed(p, "NORMAL"); part.Normals == nil {
			facet(&part)
		}
		// Bones do not mirror, so their binds tell which way the triangles face.
		bones, binds := make([]uint16, len(p.joints)), make([]figure.Matrix, len(p.joints))
		for k, joint := range p.joints {
			bones[k] = r.bone(binding{joint, p.binds[k]})
			binds[k] = r.made.Bones[bones[k]].Bind
		}
		p.faceOutward(binds)
		for v := range part.Influences {
			for k, joint := range part.Influences[v].Bones {
				part.Influences[v].Bones[k] = bones[joint]
			}
		}
		r.made.Parts = append(r.made.Parts, part)
	}
}

// facet gives each triangle corners of its own, for the flat normals of a mesh that has none.
func facet(p *figure.Part) {
	p.Vertices, p.Influences = byCorner(p.Vertices, p.Triangles), byCorner(p.Influences, p.Triangles)
	p.Tints, p.UVs = byCorner(p.Tints, p.Triangles), byCorner(p.UVs, p.Triangles)
	for i := range int32(len(p.Triangles)) {
		p.Triangles[i] = [3]int32{3 * i, 3*i + 1, 3*i + 2}
	}
	p.SmoothNormals()
}

func byCorner[T any](values []T, triangles [][3]int32) (spread []T) {
	for i := 0; values != nil && i < len(triangles); i++ {
		t := triangles[i]
		spread = append(spread, values[t[0]], values[t[1]], values[t[2]])
	}
	return spread
}

func (r *rigger) addClips() {
	r.made.Clips = r.clips()
	for i := range r.made.Clips {
		clip := &r.made.Clips[i]
		for k := range clip.Tracks {
			t := &clip.Tracks[k]
			refit(t, r.above(t.Bone), &r.folds[t.Bone])
			t.Bone = r.bones[t.Bone]
		}
		clip.Prune(r.made.Bones)
	}
}
