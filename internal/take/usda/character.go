package usda

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/raster"
	"github.com/jostle/jostle/internal/take"
)

var dyePrimvars = [...]string{figure.Top: displayColor, figure.Skin: "skinColor", figure.Hair: "hairColor", figure.Legs: "legsColor", figure.Shoes: "shoesColor"}

const mostDyes = len(dyePrimvars) + take.Slots

// costume is a figure, as a class that its prototypes and its skeletons refer to.
type costume struct {
	*figure.Figure
	class, rig string   // the second is "" until it is written
	meshes     []string // by part
	materials  []*material
	radius     float64 // that holds any pose
}

func (w *Writer) costumeOf(a *take.Actor) *costume {
	c := w.costumes[a.Figure]
	if c != nil {
		return c
	}
	box := a.Figure.Bounds(a.Figure.Posed(nil, 0))
	c = &costume{Figure: a.Figure, class: w.classNames.claim(a.Group), radius: 1.25 * max(box.Min.Len(), box.Max.Len())}
	w.costumes[a.Figure] = c
	p, names := w.classes, namespace{"Skeleton": true, "Animation": true}
	p.open("def %q", c.class)
	for i := range c.Parts {
		part := &c.Parts[i]
		f := finish{name: c.class + "_" + part.Name, primvar: dyePrimvars[part.Dye], colour: part.Color, texture: part.Texture, cutoff: part.Cutoff}
		if f.primvar == "" && part.Tints != nil && part.Texture == nil {
			f.primvar = tintPrimvar
		}
		c.meshes, c.materials = append(c.meshes, names.claim(part.Name)), append(c.materials, w.material(f))
		writePart(p, c.meshes[i], part, c.materials[i])
	}
	p.close()
	return c
}

const tintPrimvar = "tint"

// writePart writes all of a part but where its vertices are.
func writePart(p *page, name string, part *figure.Part, m *material) {
	p.open("def Mesh %q (%s)", name, bindable)
	p.line(polygons)
	p.line(doubleSided)
	p.line("int[] faceVertexCounts = %s", repeated(nil, 3, len(part.Triangles)))
	p.line("int[] faceVertexIndices = %s", corners(nil, part.Triangles, nil))
	if part.Texture != nil {
		p.line(`texCoord2f[] primvars:st = %s (interpolation = "vertex")`, array(nil, part.UVs, func(text []byte, uv [2]float32) []byte {
			return tuple(text, 5, float64(uv[0]), 1-float64(uv[1]))
		}))
	}
	if base := raster.Linear(part.Color); m.primvar == tintPrimvar {
		m.differs = true
		p.line(`color3f[] primvars:%s = %s (interpolation = "vertex")`, tintPrimvar, array(nil, part.Tints, func(text []byte, c color.RGBA) []byte {
			l := raster.Linear(c)
			return tuple(text, colourDigits, float64(l[0]*base[0]), float64(l[1]*base[1]), float64(l[2]*base[2]))
		}))
	}
	m.bind(p)
	p.close()
}

func writeVertices(p *page, vertices, normals []geom.Vec3) {
	box := geom.Bound(vertices...)
	p.line("float3[] extent = %s", extent(nil, box))
	p.line("point3f[] points = %s", vectors(nil, vertices, digitsFor(box.Size().Len())))
	p.line(`normal3f[] normals = %s (interpolation = "vertex")`, vectors(nil, normals, normalDigits))
}

// writePose writes a prototype: the figure's skin, as some bones place it.
func (c *costume) writePose(p *page, name string, placed []figure.Transform) {
	palette := make([]figure.Matrix, len(placed))
	c.Palette(placed, palette)
	p.open("def Xform %q (prepend references = </World/Characters/%s>)", name, c.class)
	for i := range c.Parts {
		part := &c.Parts[i]
		vertices, normals := make([]geom.Vec3, len(part.Vertices)), make([]geom.Vec3, len(part.Vertices))
		part.Skin(palette, vertices, normals)
		p.open("over %q", c.meshes[i])
		writeVertices(p, vertices, normals)
		p.close()
	}
	p.close()
}

// mostSteps is how many prototypes one move may have.
const mostSteps = 32

// stepsOf returns how many prototypes a move has.
func stepsOf(m *character.Move) int {
	const perSecond = 30
	return int(geom.Clamp(math.Round(m.Duration*perSecond), 2, mostSteps))
}

// hasSkeleton reports whether an act has more to it than its clips.
func hasSkeleton(act *character.Act) bool {
	return act.Footing != nil || act.Gaze != nil || act.Ragdoll != nil
}

// addAgent adds a point whose prototype is the nearest step of the move that has most weight.
func (w *Writer) addAgent(shot *take.Shot, a *take.Actor) {
	in, c, who, act := w.instancerOf(a), w.costumeOf(a), a.Entity.Character, shot.Frame.Act(a.Entity)
	var buffer [character.MaxSamples]character.Sample
	lead := character.Sample{Move: character.None, Weight: 1}
	samples := who.Samples(&act, character.OwnTime(shot.Frame.Time, a.ID), buffer[:0])
	for _, s := range samples {
		lead.Weight -= s.Weight
	}
	lead = slices.MaxFunc(append(samples, lead), func(a, b character.Sample) int { return cmp.Compare(a.Weight, b.Weight) })
	clip, last, step := "still", 1, 0
	if lead.Move != character.None {
		clip, last = who.Move(lead.Move).Name, stepsOf(who.Move(lead.Move))-1
		step = int(math.Round(geom.Clamp(lead.Phase, 0, 1) * float64(last)))
	}
	p := point{Actor: a, clip: in.clips.Number(clip), phase: lead.Phase, hidden: hasSkeleton(&act)}
	key := prototypeKey{lead.Move, step, who}
	if p.hidden { // so any prototype will do
		clip, key, step = "still", prototypeKey{character.None, 0, who}, 0
	}
	p.prototype = in.prototype(key, func() string { return fmt.Sprintf("%s_%02d", clip, step) }, func(name string) []*material {
		c.writePose(in.prototypes, name, who.Moment(key.form, float64(step)/float64(last), &w.poser))
		return nil
	}).number
	for i := range c.Parts {
		if part := &c.Parts[i]; part.Dye != figure.Fixed {
			p.colours[in.dye(dyePrimvars[part.Dye])] = a.Shade(part)
			c.materials[i].wear(a.Shade(part))
		}
	}
	if in.add(shot, p, c.radius); p.hidden {
		w.addSkinned(shot, a, in, c)
	}
}
