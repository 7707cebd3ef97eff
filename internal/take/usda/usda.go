// Package usda writes a take as a USD stage, in text.
//
// A group is a point instancer. An agent's prototype is a step of the clip that it plays, unless
// it has more to its pose than that, when it gets a skeleton. Sand and soft things are meshes
// and curves with time samples. A time code is a tick.
package usda

import (
	"errors"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/spool"
	"github.com/jostle/jostle/internal/take"
)

// Limit is ours. The format has none, but USD must parse all of a text file into memory.
var Limit = take.Load{Bytes: 16e9, Nodes: 1e6}

// Writer is a [take.Writer].
type Writer struct {
	clock
	tickRate, first float64
	origin          geom.Vec3
	beside          func(name string, data []byte) error

	world, scenery  scope
	solos           map[soloKey]*solo
	present, lately []*solo
	instancers      []*instancer
	instancerNamed  map[string]*instancer

	classes    *page
	classNames namespace
	costumes   map[*figure.Figure]*costume

	materials     []*material
	materialOf    map[finish]*material
	materialNames namespace
	images        map[*figure.Texture]string

	poser  character.Poser
	points []geom.Vec3
}

// New returns a writer of a world that has so many ticks a second. Its textures are saved by beside, unless that is nil.
func New(s *spool.Spool, tickRate float64, beside func(name string, data []byte) error) *Writer {
	return &Writer{
		clock: clock{spool: s}, tickRate: tickRate, beside: beside,
		world: scope{names: namespace{"Materials": true, "Characters": true, "Scenery": true}}, scenery: scope{name: "Scenery", names: namespace{}},
		solos: map[soloKey]*solo{}, instancerNamed: map[string]*instancer{},
		classes: newPage(s, 2), classNames: namespace{}, costumes: map[*figure.Figure]*costume{},
		materialOf: map[finish]*material{}, materialNames: namespace{}, images: map[*figure.Texture]string{},
	}
}

// Cost returns an actor's.
func Cost(shot *take.Shot, a *take.Actor) (c take.Cost) {
	const vertexBytes, tintBytes, faceBytes, pointBytes, boneBytes = 40, 23, 36, 80, 40
	if a.Figure != nil {
		for _, p := range a.Figure.Parts {
			c.Form += float64(len(p.Vertices) * vertexBytes)
		}
		if act := shot.Frame.Act(a.Entity); hasSkeleton(&act) {
			return take.Cost{Form: 4 * c.Form, Own: take.Load{Nodes: 1}, Sample: float64(3*pointBytes + len(a.Figure.Bones)*boneBytes)}
		}
		const usualMoves = 3
		return take.Cost{Form: usualMoves * mostSteps * c.Form, Sample: pointBytes}
	}
	vertices := len(a.Shape.Vertices)
	switch c.Form = float64(vertices*vertexBytes + a.Form.Triangles()*faceBytes); a.Kind {
	case take.Pliant:
		if strands := shot.Strands(a); strands.Runs != nil {
			vertices = len(strands.Positions)
		}
		c.Sample = float64(vertices*vertexBytes + min(len(a.Shape.Tints), vertices)*tintBytes)
	case take.Piece, take.Pellet:
		c.Sample = pointBytes
	}
	return c
}

// Add adds a shot.
func (w *Writer) Add(s *take.Shot) {
	w.origin, w.before, w.now = s.Origin, w.now, float64(s.Tick)
	if w.shots++; w.shots == 1 {
		w.first = w.now
	}
	for i := range s.Actors {
		switch a := &s.Actors[i]; a.Kind {
		case take.Scenery:
			w.addScenery(a)
		case take.Pliant:
			w.addPliant(s, a)
		case take.Agent:
			w.addAgent(s, a)
		default:
			w.addPiece(s, a)
		}
	}
	for _, in := range w.instancers {
		in.flush()
	}
	w.dismiss()
}

// Load implements [take.Writer].
func (w *Writer) Load() take.Load {
	return take.Load{Bytes: float64(w.spool.Len()), Nodes: float64(len(w.solos))}
}

// Finish implements [take.Writer].
func (w *Writer) Finish() (_ *spool.Script, err error) {
	p := newPage(w.spool, 0)
	p.line("#usda 1.0\n(")
	p.depth++
	p.line(`defaultPrim = "World"`)
	p.line(`customLayerData = {string creator = "Jostle"}`)
	p.line("metersPerUnit = 1")
	p.line(`upAxis = "Y"`)
	p.line("startTimeCode = %.0f", w.first)
	p.line("endTimeCode = %.0f", w.now)
	p.line("timeCodesPerSecond = %g", w.tickRate)
	p.line("framesPerSecond = %g", w.tickRate)
	p.depth--
	p.line(")\n")
	p.open(`def Xform "World" (kind = "component")`)
	if w.origin != (geom.Vec3{}) {
		p.line("double3 xformOp:translate = %s", vector(nil, w.origin, 0))
		p.line(`uniform token[] xformOpOrder = ["xformOp:translate"]`)
	}
	p.open(`def Scope "Materials"`)
	for _, m := range w.materials {
		err = errors.Join(err, w.writeMaterial(p, m))
	}
	if p.close(); w.classes.Len() > 0 {
		p.open(`class "Characters"`)
		p.Join(&w.classes.Script)
		p.close()
	}
	w.scenery.write(p)
	for _, s := range w.world.solos {
		s.write(p)
	}
	for _, in := range w.instancers {
		in.write(p)
	}
	p.close()
	return &p.Script, err
}

func (in *scope) write(p *page) {
	if in.solos == nil {
		return
	}
	p.open("def Scope %q", in.name)
	for _, s := range in.solos {
		s.write(p)
	}
	p.close()
}
