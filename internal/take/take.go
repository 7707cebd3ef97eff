// Package take follows what the pictures would show through a run, as actors that keep their names.
// The formats that hold a whole animation are written from it.
package take

import (
	"cmp"
	"image/color"
	"math"
	"strconv"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/paint"
	"github.com/jostle/jostle/internal/raster"
	"github.com/jostle/jostle/worlds"
)

// Take turns the frames of one run into shots.
type Take struct {
	painter paint.Painter
	wardrobe
	shot   Shot
	placed bool           // the origin has been chosen
	copies map[string]int // of each label, in this shot
	poser  worlds.Poser
	local  []figure.Transform
}

// Shot is the actors of one frame.
type Shot struct {
	Frame *worlds.Frame
	// Tick is the frame's, except that it runs on through a Restore.
	Tick int64
	// Origin is where the actors' poses are measured from, so that float32 is enough for them. It never changes.
	Origin geom.Vec3
	Actors []Actor
	take   *Take
}

// Kind is what sort of thing an actor is.
type Kind uint8

const (
	Scenery Kind = iota // a shape, a surface or a tray
	Pellet
	Piece  // a body, a ball or a walker
	Agent  // which has a figure, and no form
	Pliant // sand, or a soft thing
)

// Key tells an actor from all others, at any time in the run. An entity that joins another group is another actor.
type Key struct {
	Kind   Kind
	Group  string // of an entity or a pellet; the name of scenery
	ID     uint64 // of an entity; a pellet's face; how many before it have scenery's name
	Figure *figure.Figure
}

// Actor is one thing in a shot. Its form or figure is scaled, and then posed.
type Actor struct {
	Key
	Entity *worlds.Entity // nil for scenery and pellets; any one of a soft thing's particles
	Pose   geom.Pose
	Scale  float64
	Form   *Form
	Shape  *Shape
	// Colours are those of its form's slots, or of its figure's top.
	Colours [Slots]color.RGBA
}

// Name returns GROUP.ID for one of many, and otherwise the name that the scene gave it.
func (k Key) Name() string {
	if k.Kind == Pliant || k.Kind == Scenery && k.ID == 0 {
		return k.Group
	}
	return k.Group + "." + strconv.FormatUint(k.ID, 10)
}

// New returns a take of the groups that are shown, and of all scenery.
func New(shown []bool) *Take {
	return &Take{painter: paint.Painter{Shown: shown}, wardrobe: newWardrobe(), copies: map[string]int{}}
}

// Shoot returns a frame's shot, which is good for as long as the frame is, and until the next call.
// It leaves out whatever has no size or no finite place.
func (t *Take) Shoot(frame *worlds.Frame, tick int64) *Shot {
	scene, s := t.painter.Paint(frame), &t.shot
	s.Frame, s.Tick, s.Actors, s.take = frame, tick, s.Actors[:0], t
	clear(t.copies)
	t.change(tick)
	t.addProps(scene.Props)
	t.addPieces(scene.Pieces)
	for i, f := range scene.Figures {
		e := t.painter.Whose.Figures[i]
		t.add(Actor{
			Key: Key{Agent, s.group(e), e.ID, e.Character.Figure}, Entity: e,
			Pose: geom.Pose{At: f.Position, Turn: f.Orientation}, Scale: f.Scale, Colours: [Slots]color.RGBA{f.Color},
		})
	}
	if !t.placed && len(s.Actors) > 0 {
		t.placed, s.Origin = true, originNear(s.Actors[len(s.Actors)-1].Pose.At)
	}
	for i := range s.Actors {
		s.Actors[i].Pose.At = s.Actors[i].Pose.At.Sub(s.Origin)
	}
	return s
}

// originNear returns the nearest point of a grid, within a cell of which a float32 is good to 0.1 mm.
func originNear(p geom.Vec3) geom.Vec3 {
	const cell = 2000
	round := func(x float64) float64 { return math.Round(x/cell) * cell }
	return geom.Vec3{X: round(p.X), Y: round(p.Y), Z: round(p.Z)}
}

func (s *Shot) group(e *worlds.Entity) string { return s.Frame.Groups[e.Group].Name }

func (t *Take) add(a Actor) {
	a.Pose.Turn = cmp.Or(a.Pose.Turn, geom.Quat{W: 1}).Unit()
	if a.Form != nil {
		a.Pose.At = a.Pose.Apply(a.Form.pivot.Scale(a.Scale))
	}
	if a.Scale > 0 && a.Pose.Apply(geom.Vec3{X: a.Scale}).Finite() && (a.Form != nil || a.Figure != nil) {
		t.shot.Actors = append(t.shot.Actors, a)
	}
}

// scenery returns the key of the next thing that has a name.
func (t *Take) scenery(name string) Key {
	t.copies[name]++
	return Key{Kind: Scenery, Group: name, ID: uint64(t.copies[name] - 1)}
}

func (t *Take) addProps(props []raster.Prop) {
	for i, p := range props {
		a := Actor{Scale: 1, Colours: [Slots]color.RGBA{p.Color}}
		switch e := t.painter.Whose.Props[i]; {
		case e == nil:
			a.Key = t.scenery(t.painter.Labels.Props[i].Name)
		case p.Model.Pliant():
			a.Key, a.Entity = Key{Kind: Pliant, Group: t.shot.group(e)}, e
		default:
			a.Key = t.scenery(t.shot.group(e) + ".tray")
		}
		t.dress(&a, models{p.Model})
		t.add(a)
	}
}

func (t *Take) addPieces(pieces []raster.Piece) {
	owners := t.painter.Whose.Pieces
	for i := 0; i < len(pieces); i++ {
		p, e := &pieces[i], owners[i]
		if p.Model == nil {
			continue
		}
		a := Actor{Entity: e, Pose: geom.Pose{At: p.Position, Turn: p.Orientation}, Scale: cmp.Or(p.Scale, 1), Colours: [Slots]color.RGBA{p.Color}}
		worn := models{p.Model}
		switch {
		case e == nil && t.painter.Labels.Pieces[i].Pellet:
			label := t.painter.Labels.Pieces[i]
			a.Key = Key{Kind: Pellet, Group: label.Name + ".pellets", ID: uint64(label.Face)}
			if !t.walked(label.Name) {
				continue
			}
		case e == nil:
			a.Key = t.scenery(t.painter.Labels.Pieces[i].Name)
		case e.Look == worlds.LookParticle:
			a.Key = Key{Kind: Pliant, Group: t.shot.group(e)}
		default:
			a.Key = Key{Kind: Piece, Group: t.shot.group(e), ID: e.ID}
			// A fragment is painted as its outer faces and then its inner ones, if it has both.
			if i+1 < len(pieces) && owners[i+1] == e {
				i++
				worn[Inner], a.Colours[Inner] = pieces[i].Model, pieces[i].Color
			} else if e.Model != nil && len(e.Model.Inner) > 0 && e.Model.Inner[0] {
				worn, a.Colours = models{Inner: p.Model}, [Slots]color.RGBA{Inner: p.Color}
			}
		}
		t.dress(&a, worn)
		t.add(a)
	}
}

// walked reports whether any group that is shown lives on a surface.
func (t *Take) walked(surface string) bool {
	f := t.shot.Frame
	for g, group := range f.Groups {
		if group.Surface >= 0 && paint.SurfaceName(f, group.Surface) == surface && t.painter.Shown[g] {
			return true
		}
	}
	return false
}
