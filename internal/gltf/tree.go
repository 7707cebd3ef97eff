package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// tree is a file's nodes. All but order are by node.
type tree struct {
	order   []whole // parents before their children
	parents []int32 // -1 for none
	locals  []figure.Transform
	shown   []bool // it is in the scene
}

func (f *file) nodePath(i whole) string {
	if name := f.Nodes[i].Name; name != "" {
		return fmt.Sprintf("nodes[%d] (%.60q)", i, name)
	}
	return fmt.Sprintf("nodes[%d]", i)
}

func (f *file) nodeName(i whole) string { return cmp.Or(f.Nodes[i].Name, fmt.Sprint("node", i)) }

func (f *file) tree() *tree {
	n := len(f.Nodes)
	t := &tree{parents: slices.Repeat([]int32{-1}, n), locals: make([]figure.Transform, n), shown: f.inScene()}
	for i := range whole(n) {
		at := f.nodePath(i)
		t.locals[i] = f.local(at, &f.Nodes[i])
		for _, child := range f.Nodes[i].Children {
			if item(f, at, "nodes", f.Nodes, &child); t.parents[child] >= 0 {
				f.fail("%s is a child of both %s and %s; nodes must form trees, with no cycle", f.nodePath(child), f.nodePath(whole(t.parents[child])), at)
			}
			t.parents[child] = int32(i)
		}
	}
	for i := range whole(n) {
		if t.parents[i] < 0 {
			f.descend(t, i, 1)
		}
	}
	if len(t.order) < n {
		f.fail("%s is its own ancestor: the nodes form a cycle", f.nodePath(t.onCycle()))
	}
	return t
}

// inScene marks the nodes that the scene lists, or all if there is no scene.
func (f *file) inScene() []bool {
	shown := slices.Repeat([]bool{len(f.Scenes) == 0}, len(f.Nodes))
	if len(f.Scenes) > 0 {
		scene, at := item(f, "scene", "scenes", f.Scenes, cmp.Or(f.Scene, new(whole)))
		for _, root := range scene.Nodes {
			item(f, at, "nodes", f.Nodes, &root)
			shown[root] = true
		}
	}
	return shown
}

func (f *file) descend(t *tree, i whole, depth int) {
	if depth > maxDepth {
		f.fail("%s is nested more than %d deep, which is the limit", f.nodePath(i), maxDepth)
	}
	t.order = append(t.order, i)
	for _, child := range f.Nodes[i].Children {
		t.shown[child] = t.shown[child] || t.shown[i]
		f.descend(t, child, depth+1)
	}
}

// onCycle returns a node of a cycle, given that some were not reached from a root.
func (t *tree) onCycle() whole {
	reached := make([]bool, len(t.parents))
	for _, i := range t.order {
		reached[i] = true
	}
	i := int32(slices.Index(reached, false))
	for ; !reached[i]; i = t.parents[i] {
		reached[i] = true
	}
	return whole(i)
}

var identity = figure.Shift(geom.Vec3{})

func matrix[T float32 | float64](m []T) figure.Matrix {
	return figure.Matrix{X: vec(m), Y: vec(m[4:]), Z: vec(m[8:]), At: vec(m[12:])}
}

func (f *file) local(at string, n *node) figure.Transform {
	if n.Matrix != nil {
		if m := matrix(f.vector(at, "matrix", n.Matrix, make([]float64, 16)...)); m != identity {
			return m.Transform()
		}
	}
	q := f.vector(at, "rotation", n.Rotation, 0, 0, 0, 1)
	turn := geom.Quat{X: q[0], Y: q[1], Z: q[2], W: q[3]}.Unit()
	if !geom.Finite(turn.W) {
		f.fail("%s has a rotation of length 0", at)
	}
	return figure.Transform{
		Pose:  geom.Pose{At: vec(f.vector(at, "translation", n.Translation, 0, 0, 0)), Turn: turn},
		Scale: vec(f.vector(at, "scale", n.Scale, 1, 1, 1)),
	}
}

// inReach refuses a node that its ancestors' scales have blown up.
func (f *file) inReach(i whole, m *figure.Matrix) {
	if !(max(m.X.Len(), m.Y.Len(), m.Z.Len(), m.At.Len()) <= farthest) {
		f.fail("%s is moved or scaled past the limit of %g", f.nodePath(i), farthest)
	}
}

// joints returns the nodes of a skin, and the inverse bind matrix of each.
func (f *file) joints(by string, i *whole) ([]whole, []figure.Matrix) {
	s, at := item(f, by, "skins", f.Skins, i)
	if len(s.Joints) > 1<<16 {
		f.fail("%s has %d joints, and the limit is %d", at, len(s.Joints), 1<<16)
	}
	f.spend(at, int64(len(s.Joints)))
	for _, joint := range s.Joints {
		item(f, at, "nodes", f.Nodes, &joint)
	}
	binds := slices.Repeat([]figure.Matrix{identity}, len(s.Joints))
	if s.InverseBindMatrices != nil {
		e := f.decode(at+".inverseBindMatrices", s.InverseBindMatrices, "MAT4")
		if e.len() < len(binds) {
			f.fail("%s has %d joints, and only %d inverseBindMatrices", at, len(binds), e.len())
		}
		for k := range binds {
			binds[k] = matrix(e.at(k))
		}
	}
	return s.Joints, binds
}
