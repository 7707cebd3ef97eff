// Package probe finds what a ray meets and what a sphere overlaps, among all of a world's entities and scenery.
package probe

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/state"
)

// A tree takes about as long to build as this many looks at every box, so fewer questions go without one.
const worthATree = 24

// Prober answers questions about one world. It holds only scratch, and no answer depends on those before it.
type Prober struct {
	World *state.World

	fresh   bool
	pieces  []piece
	boxes   []geom.Box
	asked   int
	tree    collider.Tree
	simplex collider.Shape
	found   []Hit
}

// Hit is a place on the surface of an entity or of the scenery.
type Hit struct {
	state.Party
	At, Normal geom.Vec3
	Distance   float64

	id uint64 // 1 + the entity's
}

// Forget says that the world may have changed.
func (p *Prober) Forget() { p.fresh = false }

// ready prepares for a question, and reports whether there is a tree.
func (p *Prober) ready() bool {
	if !p.fresh {
		p.gather()
		p.fresh = true
	}
	if p.asked++; p.asked == worthATree {
		p.tree.Build(p.boxes, 4)
	}
	return p.asked >= worthATree
}

// solid reports whether a shape is there to be met.
func (p *Prober) solid(s *state.Shape) bool {
	livedOn := func(g *state.Group) bool { return g.Land != nil && g.Land.Shape == s }
	return *s.Enabled && len(s.Mesh.Faces) > 0 && (s.Terrain || s.Obstacle != nil || slices.ContainsFunc(p.World.Groups, livedOn))
}

// Ray returns the first thing between two points that is accepted. The scenery is offered as entity 0.
func (p *Prober) Ray(from, to geom.Vec3, accept func(ecs.Entity) bool) (hit Hit, found bool) {
	ray := collider.Ray{From: from, Way: to.Sub(from)}
	length, within, winner := ray.Way.Len(), 1.0, int32(-1)
	if !(length > 0 && geom.Finite(length)) {
		return hit, false
	}
	if accept(0) {
		if hit, found = p.rayScenery(from, ray.Way.Scale(1/length), length); found {
			within = hit.Distance / length
		}
	}
	try := func(i int32) {
		one := &p.pieces[i]
		if !ray.Crosses(&p.boxes[i], within) {
			return
		}
		shape, frame := p.form(one)
		// Each is cast the whole way, so that its answer does not depend on the order of asking.
		share, normal, met := shape.Cast(collider.Ray{From: frame.Local(from), Way: frame.Turn.Inverse().Rotate(ray.Way)}, 1)
		if !met || share > within || found && share == within && i > winner {
			return
		}
		at := from.Add(ray.Way.Scale(share))
		if e := p.owner(one, at); accept(e) {
			hit = Hit{Party: state.Party{Entity: e}, At: at, Normal: frame.Turn.Rotate(normal), Distance: share * length}
			found, within, winner = true, share, i
		}
	}
	if p.ready() {
		p.tree.Along(ray, &within, try)
	} else {
		for i := range p.pieces {
			try(int32(i))
		}
	}
	return hit, found
}

func (p *Prober) rayScenery(from, direction geom.Vec3, length float64) (hit Hit, found bool) {
	const hair = 1e-5                        // m
	start := from.Add(direction.Scale(hair)) // past a floor that it stands on
	for _, s := range p.World.Shapes {
		if !p.solid(s) || length < hair {
			continue
		}
		if distance, met := s.Ray(start, direction, length-hair); met {
			length = distance + hair
			before := from.Add(direction.Scale(distance))
			normal := before.Sub(s.Closest(before)).Unit()
			hit, found = Hit{Party: state.Party{Shape: s}, At: from.Add(direction.Scale(length)), Normal: normal, Distance: length}, true
		}
	}
	return hit, found
}

// Overlap returns the nearest place of each accepted thing that reaches into a sphere: the scenery, and then
// entities in order of ID. They are good until the next call.
func (p *Prober) Overlap(centre geom.Vec3, radius float64, accept func(ecs.Entity) bool) []Hit {
	w := p.World
	if p.found = p.found[:0]; !centre.Finite() || !(radius >= 0) {
		return nil
	}
	radius = min(radius, 8*state.MaxDistance)
	if accept(0) {
		p.overlapScenery(centre, radius)
	}
	scenery, box := len(p.found), geom.Box{Min: centre, Max: centre}.Grow(radius)
	try := func(i int32) {
		if !box.Overlaps(p.boxes[i]) {
			return
		}
		shape, frame := p.form(&p.pieces[i])
		distance, normal, near := shape.Nearest(frame.Local(centre), frame.Local(centre), radius, nil)
		normal = frame.Turn.Rotate(normal)
		at := centre.Sub(normal.Scale(distance))
		if e := p.owner(&p.pieces[i], at); near && accept(e) {
			p.found = append(p.found, Hit{state.Party{Entity: e}, at, normal, distance, w.Identity.Get(w.World, e).ID + 1})
		}
	}
	if p.ready() {
		p.tree.Search(box, try)
	} else {
		for i := range p.pieces {
			try(int32(i))
		}
	}
	slices.SortFunc(p.found[scenery:], func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.Distance, b.Distance), compare(a.At, b.At), compare(a.Normal, b.Normal))
	})
	return slices.CompactFunc(p.found, func(a, b Hit) bool { return a.Party == b.Party })
}

func compare(a, b geom.Vec3) int {
	return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y), cmp.Compare(a.Z, b.Z))
}

func (p *Prober) overlapScenery(centre geom.Vec3, radius float64) {
	for _, s := range p.World.Shapes {
		if !p.solid(s) {
			continue
		}
		hit := Hit{Party: state.Party{Shape: s}, At: s.Closest(centre)}
		hit.Normal, hit.Distance = centre.Sub(hit.At).Unit(), centre.Sub(hit.At).Len()
		if s.Solid() && s.Inside(centre) {
			hit.Normal, hit.Distance = hit.Normal.Scale(-1), -hit.Distance
		}
		if hit.Distance <= radius {
			p.found = append(p.found, hit)
		}
	}
}
