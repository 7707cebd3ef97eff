package usda

import (
	"image/color"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/take"
)

// solo is an actor that is a prim of its own: scenery, sand, a soft thing, or an agent with a skeleton.
type solo struct {
	sheet
	head      string // all of its first line but the brace
	fixed     *page  // what never changes
	animation *sheet // of a skeleton
	materials []*material

	shot int // the last that it was in
	form int
}

// soloKey has a form and a type for scenery and soft things, since a prim can change neither.
type soloKey struct {
	take.Key
	form           int
	curves, tinted bool
}

// scope is a prim that only holds solos.
type scope struct {
	name  string
	names namespace
	solos []*solo
}

// enter returns a solo, shown in this shot. A new one is named, and then begun.
func (w *Writer) enter(key soloKey, in *scope, begin func(s *solo, name string)) *solo {
	s := w.solos[key]
	if s == nil {
		s = &solo{sheet: sheet{clock: &w.clock}, fixed: newPage(w.spool, 3)}
		if in == &w.world {
			s.fixed.depth--
		}
		begin(s, in.names.claim(key.Name()))
		w.solos[key], in.solos = s, append(in.solos, s)
		if w.shots > 1 {
			s.show(w.first, false)
		}
	}
	s.show(w.now, true)
	s.shot, w.present = w.shots, append(w.present, s)
	return s
}

func (s *solo) show(time float64, shown bool) {
	value := `"invisible"`
	if shown {
		value = `"inherited"`
	}
	s.find("token visibility").set(s.spool, time, []byte(value))
}

// dismiss hides those that were in the last shot and have not entered this one.
func (w *Writer) dismiss() {
	for _, s := range w.lately {
		if s.shot != w.shots {
			s.show(w.now, false)
		}
	}
	w.lately, w.present = w.present, w.lately[:0]
}

const transformOrder = `uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:orient", "xformOp:scale"]`

func (s *solo) place(a *take.Actor) {
	const fine = 7
	s.set("double3 xformOp:translate", vector(s.text(), a.Pose.At, placeDigits))
	s.set("quatf xformOp:orient", rotation(s.text(), a.Pose.Turn, fine))
	s.set("float3 xformOp:scale", tuple(s.text(), fine, a.Scale, a.Scale, a.Scale))
}

// paint gives a primvar one colour all over.
func (s *solo) paint(primvar string, c color.RGBA) {
	s.spread("color3f[] primvars:"+primvar, "constant", array(s.text(), []color.RGBA{c}, colour))
}

func (s *solo) write(p *page) {
	p.open("%s", s.head)
	s.sheet.write(p)
	if p.Join(&s.fixed.Script); s.animation != nil {
		p.open(`over "Animation"`)
		s.animation.write(p)
		p.close()
	}
	p.close()
}

func (w *Writer) addScenery(a *take.Actor) {
	s := w.enter(soloKey{Key: a.Key, form: a.Form.Number}, &w.scenery, func(s *solo, name string) {
		s.head, s.materials = `def Xform "`+name+`"`, w.dressing(name, a.Form)
		if s.fixed.line(transformOrder); a.Form.Triangles() > 0 {
			writeMesh(s.fixed, "mesh", a, s.materials)
		}
		writeLines(s.fixed, a, s.materials[0])
	})
	s.place(a)
	if wear(s.materials, a); s.materials[0].primvar != "" {
		s.paint(displayColor, a.Colours[take.Outer])
	}
}

// addPliant adds sand or a soft thing. Its faces have time samples too, if it tears.
func (w *Writer) addPliant(shot *take.Shot, a *take.Actor) {
	strands := shot.Strands(a)
	key := soloKey{Key: a.Key, curves: strands.Runs != nil, tinted: a.Shape.Tints != nil}
	s := w.enter(key, &w.world, func(s *solo, name string) {
		kind := "Mesh"
		if s.form, s.materials = -1, w.dressing(name, a.Form); key.curves {
			kind = "BasisCurves"
			s.fixed.line(`uniform token type = "linear"`)
		} else {
			s.fixed.line(polygons)
			s.fixed.line(doubleSided)
		}
		s.head = "def " + kind + ` "` + name + `" (` + bindable + ")"
		s.materials[0].bind(s.fixed)
	})
	torn := s.form != a.Form.Number
	if s.form = a.Form.Number; torn {
		s.cut()
	}
	tints, points := a.Shape.Tints, w.points[:0]
	if key.curves {
		points, tints = s.setStrands(strands, points, shot.Origin)
	} else {
		for _, v := range a.Shape.Vertices {
			points = append(points, v.Add(a.Pose.At))
		}
		s.setSurface(a, points, torn)
	}
	w.points = points
	s.set("point3f[] points", vectors(s.text(), points, digitsFor(a.Form.Radius)))
	if wear(s.materials, a); key.tinted {
		s.materials[0].differs = true
		s.spread("color3f[] primvars:"+displayColor, "vertex", array(s.text(), tints, colour))
	} else {
		s.paint(displayColor, a.Colours[take.Outer])
	}
}

func (s *solo) setSurface(a *take.Actor, points []geom.Vec3, torn bool) {
	if torn {
		triangles := trianglesOf(a.Form)
		s.set("int[] faceVertexCounts", repeated(s.text(), 3, len(triangles)))
		s.set("int[] faceVertexIndices", corners(s.text(), triangles, nil))
	}
	s.set("float3[] extent", extent(s.text(), geom.Bound(points...)))
	s.spread("normal3f[] normals", "vertex", vectors(s.text(), a.Shape.Normals, normalDigits))
}

// setStrands appends their points, and returns their colours too.
func (s *solo) setStrands(strands take.Strands, points []geom.Vec3, origin geom.Vec3) (_ []geom.Vec3, tints []color.RGBA) {
	var widths []float64
	widest := 0.0
	for _, run := range strands.Runs {
		for _, i := range run {
			points, tints = append(points, strands.Positions[i].Sub(origin)), append(tints, strands.Colours[i])
			widths, widest = append(widths, 2*strands.Radii[i]), max(widest, 2*strands.Radii[i])
		}
	}
	s.set("int[] curveVertexCounts", array(s.text(), strands.Runs, func(text []byte, run []int32) []byte { return integer(text, len(run)) }))
	s.set("float3[] extent", extent(s.text(), geom.Bound(points...).Grow(widest/2)))
	s.spread("float[] widths", "vertex", array(s.text(), widths, func(text []byte, x float64) []byte { return number(text, x, digitsFor(widest)) }))
	return points, tints
}
