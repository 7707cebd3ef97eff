package probe

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/state"
)

// piece is a body, or some other part of an entity that is a simplex grown by a radius.
type piece struct {
	entity ecs.Entity
	table  *ecs.Table
	row    int32
	soft   int32 // 1 + its place in World.Softs, if it is a face or a line. Row is then its number: the faces come first
}

// gather lists the pieces and their boxes.
func (p *Prober) gather() {
	w := p.World
	p.pieces, p.boxes, p.asked = p.pieces[:0], p.boxes[:0], 0
	for _, g := range w.Groups {
		// A chunk is met in its fragments, and a soft thing in its faces.
		if g.Cargo == nil && !g.Has(w.Matter.ID()) {
			p.addRows(g)
		}
	}
	for _, g := range w.BodyGroups {
		if g.Has(w.Limb.ID()) {
			p.addRows(g)
		}
	}
	for i, soft := range w.Softs {
		if soft.Present() {
			for number := range len(*soft.Faces) + len(*soft.Lines) {
				p.add(piece{row: int32(number), soft: int32(i + 1)})
			}
		}
	}
}

func (p *Prober) addRows(g *state.Group) {
	w := p.World
	for _, t := range g.Tables() {
		if t.Has(w.Fallen.ID()) || !t.Has(w.Agent.ID()) && !t.Has(w.Stance.ID()) && !t.Has(w.Bulk.ID()) {
			continue
		}
		for row, e := range t.Entities() {
			if limb := w.Limb.At(t, row); limb != nil {
				e = limb.Owner
			}
			if w.Alive(e) {
				p.add(piece{entity: e, table: t, row: int32(row)})
			}
		}
	}
}

func (p *Prober) add(one piece) {
	switch shape, frame := p.form(&one); {
	case shape == nil:
	case frame == unmoved:
		p.pieces, p.boxes = append(p.pieces, one), append(p.boxes, shape.Bounds())
	default:
		p.pieces, p.boxes = append(p.pieces, one), append(p.boxes, frame.Bound(shape.Bounds()))
	}
}

var unmoved = geom.Pose{Turn: geom.Quat{W: 1}}

// form returns a piece's shape, which lasts until the next call, and its frame. The shape is nil if it is gone.
func (p *Prober) form(one *piece) (*collider.Shape, geom.Pose) {
	w, t, row := p.World, one.table, int(one.row)
	if one.soft != 0 {
		return p.softForm(one), unmoved
	}
	at := *w.Position.At(t, row)
	if agent := w.Agent.At(t, row); agent != nil {
		up := geom.Vec3{Y: agent.Radius}
		p.simplex = collider.Simplex(agent.Radius, at.Add(up), at.Add(up.Scale(state.AgentHeight-1)))
		return &p.simplex, unmoved
	}
	if stance := w.Stance.At(t, row); stance != nil {
		p.simplex = collider.Simplex(stance.Radius, at)
		return &p.simplex, unmoved
	}
	if limb := w.Limb.At(t, row); limb != nil {
		p.simplex = collider.Upright(limb.Radius, limb.Length)
		return &p.simplex, w.Frame(t, row)
	}
	return w.Colliders[w.Bulk.At(t, row).Collider].Shape, w.Frame(t, row)
}

// particles returns the indexes of a face or a line.
func (p *Prober) particles(one *piece) (*state.Soft, []int32) {
	soft := p.World.Softs[one.soft-1]
	if faces := *soft.Faces; int(one.row) < len(faces) {
		return soft, faces[one.row][:]
	}
	return soft, (*soft.Lines)[int(one.row)-len(*soft.Faces)][:]
}

func (p *Prober) softForm(one *piece) *collider.Shape {
	var corners [3]geom.Vec3
	w, radius := p.World, 0.0
	soft, indexes := p.particles(one)
	for i, index := range indexes {
		t, row := w.Locate(soft.Particles[index])
		if t == nil {
			return nil
		}
		corners[i], radius = *w.Position.At(t, row), max(radius, w.Matter.At(t, row).Thickness)
	}
	p.simplex = collider.Simplex(radius, corners[:len(indexes)]...)
	return &p.simplex
}

// owner returns the entity that a piece is, at a point. Of a soft thing, that is the nearest of the piece's particles.
func (p *Prober) owner(one *piece, at geom.Vec3) (nearest ecs.Entity) {
	if one.soft == 0 {
		return one.entity
	}
	w, least := p.World, 0.0
	soft, indexes := p.particles(one)
	for i, index := range indexes {
		if distance := w.Position.Get(w.World, soft.Particles[index]).Sub(at).Len(); i == 0 || distance < least {
			nearest, least = soft.Particles[index], distance
		}
	}
	return nearest
}
