package usda

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/take"
)

const skinnable = `prepend apiSchemas = ["SkelBindingAPI"]`

func matrix(text []byte, m figure.Matrix) []byte {
	const digits = 9
	if !m.Finite() {
		m = figure.Shift(geom.Vec3{})
	}
	text = append(text, '(')
	for _, row := range [...]geom.Vec3{m.X, m.Y, m.Z} {
		text = append(tuple(text, digits, row.X, row.Y, row.Z, 0), ',')
	}
	return append(tuple(text, digits, m.At.X, m.At.Y, m.At.Z, 1), ')')
}

// joints returns the path of each bone.
func joints(bones []figure.Bone) (paths []string) {
	names := namespace{}
	for _, bone := range bones {
		path := names.claim(bone.Name)
		if bone.Parent >= 0 {
			path = paths[bone.Parent] + "/" + path
		}
		paths = append(paths, path)
	}
	return paths
}

// writeRig writes the class of a costume that is bound to a skeleton.
func (c *costume) writeRig(p *page) {
	paths := array(nil, joints(c.Bones), quoted)
	p.open("def SkelRoot %q (prepend references = </World/Characters/%s>)", c.rig, c.class)
	p.line("float3[] extent = %s", extent(nil, geom.Bound(geom.Vec3{}).Grow(c.radius)))
	p.line(transformOrder)
	p.open(`def Skeleton "Skeleton" (%s)`, skinnable)
	p.line("uniform token[] joints = %s", paths)
	p.line("uniform matrix4d[] bindTransforms = %s", array(nil, c.Bones, func(text []byte, b figure.Bone) []byte { return matrix(text, b.Bind.Inverse()) }))
	p.line("uniform matrix4d[] restTransforms = %s", array(nil, c.Bones, func(text []byte, b figure.Bone) []byte { return matrix(text, b.Rest.Matrix()) }))
	p.line("rel skel:animationSource = <../Animation>")
	p.close()
	p.open(`def SkelAnimation "Animation"`)
	p.line("uniform token[] joints = %s", paths)
	p.close()
	for i, part := range c.Parts {
		var bones []int32
		var weights []float64
		for _, in := range part.Influences {
			for k := range in.Bones {
				bones, weights = append(bones, int32(in.Bones[k])), append(weights, float64(in.Weights[k]))
			}
		}
		const four = `(elementSize = 4; interpolation = "vertex")`
		p.open("over %q (%s)", c.meshes[i], skinnable)
		writeVertices(p, part.Vertices, part.Normals)
		p.line("int[] primvars:skel:jointIndices = %s %s", array(nil, bones, integer), four)
		p.line("float[] primvars:skel:jointWeights = %s %s", array(nil, weights, func(text []byte, x float64) []byte { return number(text, x, 6) }), four)
		p.line("rel skel:skeleton = <../Skeleton>")
		p.close()
	}
	p.close()
}

// addSkinned adds an agent as a UsdSkel character, which has every bone where it is.
func (w *Writer) addSkinned(shot *take.Shot, a *take.Actor, in *instancer, c *costume) {
	if c.rig == "" {
		c.rig = w.classNames.claim(c.class + "_rig")
		c.writeRig(w.classes)
	}
	if in.skinned.names == nil {
		in.skinned = scope{name: w.world.names.claim(in.name + "_skinned"), names: namespace{}}
	}
	s := w.enter(soloKey{Key: a.Key}, &in.skinned, func(s *solo, name string) {
		s.head, s.animation = `def SkelRoot "`+name+`" (prepend references = </World/Characters/`+c.rig+">)", &sheet{clock: &w.clock}
	})
	s.place(a)
	for i := range c.Parts {
		if part := &c.Parts[i]; part.Dye != figure.Fixed {
			s.paint(dyePrimvars[part.Dye], a.Shade(part))
		}
	}
	bones, digits := shot.Bones(a), digitsFor(c.radius)
	s.animation.set("float3[] translations", array(s.text(), bones, func(text []byte, b figure.Transform) []byte { return vector(text, b.At, digits) }))
	s.animation.set("quatf[] rotations", array(s.text(), bones, func(text []byte, b figure.Transform) []byte { return rotation(text, b.Turn, turnDigits) }))
	s.animation.set("half3[] scales", array(s.text(), bones, func(text []byte, b figure.Transform) []byte { return vector(text, b.Scale, 3) }))
}
