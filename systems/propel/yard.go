package propel

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/room"
	"github.com/jostle/jostle/internal/state"
)

// yard knows where there is room for new bodies and soft things. It takes each as its bounding sphere.
type yard struct {
	world    *state.World
	system   *System
	radii    []float64 // by collider
	room     room.Room
	standing []ecs.Entity
}

// AddCollider adds one to the world, with the distance from its centre of mass to its furthest point.
func (s *System) AddCollider(shape *collider.Shape, gone []bool, radius float64) int32 {
	s.world.Colliders = append(s.world.Colliders, state.Collider{Shape: shape, Gone: gone})
	s.yard.radii = append(s.yard.radii, radius)
	return int32(len(s.yard.radii) - 1)
}

// lot finds places in the yard for things of one size.
type lot struct {
	yard   *yard
	home   geom.Vec3 // where their shape is
	radius float64
}

// Lot returns the habitat of things that reach so far from their centres.
func (s *System) Lot(home geom.Vec3, radius float64) state.Habitat {
	return &lot{&s.yard, home, radius}
}

// Survey is for state.Habitat, as are the methods that follow.
func (l *lot) Survey() {
	y, w := l.yard, l.yard.world
	y.system.PoseFixtures()
	y.room.Keep(0)
	y.standing = y.standing[:0]
	for _, g := range w.BodyGroups {
		for _, t := range g.Tables() {
			for row := range w.Rigid.Column(t) {
				y.note(t, row)
			}
		}
	}
	for _, soft := range w.Softs {
		for _, t := range soft.Tables() {
			for matters, row := w.Matter.Column(t), 0; row < len(matters); row++ {
				const thinnest = 1e-3 // m; a room overlooks what has no size
				y.room.Add(*w.Position.At(t, row), max(matters[row].Thickness, thinnest))
			}
		}
	}
}

func (y *yard) note(t *ecs.Table, row int) {
	const mostStanding = 256
	w := y.world
	// What stands still may be a whole floor, whose sphere would leave no room, so its collider is asked.
	if w.Rigid.At(t, row).Motion != state.Dynamic && len(y.standing) < mostStanding {
		y.standing = append(y.standing, t.Entities()[row])
		return
	}
	at, bulk := *w.Position.At(t, row), w.Bulk.At(t, row)
	if int(bulk.Collider) < len(y.radii) {
		y.room.Add(at, y.radii[bulk.Collider])
	} else { // a ragdoll's limb, whose collider is made later in the tick, is taken for a rod of its inertia
		y.room.Add(at, math.Sqrt(3*bulk.Inertia.Diagonal.X/bulk.Volume))
	}
}

func (l *lot) Seats() int              { return 0 }
func (l *lot) Vacant(*state.Shape) int { return 0 }

func (l *lot) Nearest(p geom.Vec3) (state.Site, bool) { return state.Site{At: p}, true }

// Draw returns a point within a solid; or just above an open shape, or else the
// terrain; or, with neither, in a cloud round its own shape.
func (l *lot) Draw(key random.Key, in *state.Shape) state.Site {
	w, share := l.yard.world, geom.Vec3{X: key.Unit(), Y: key.With(0).Unit(), Z: key.With(1).Unit()}
	counts := func(s *state.Shape) bool { return s == in || in == nil && s.Terrain && *s.Enabled }
	box := geom.Bound()
	for _, s := range w.Shapes {
		if counts(s) {
			box = box.Union(s.Extent())
		}
	}
	if box.Empty() {
		const spacing = 2.5 // radii
		box = geom.Bound(l.home).Grow(float64(l.radius * spacing * geom.Pow(float64(l.yard.room.Len()+1), 1.0/3)))
		return state.Site{At: box.Min.Add(box.Size().Mul(share))}
	}
	at := box.Min.Add(box.Size().Mul(share))
	if in != nil && in.Solid() {
		return state.Site{At: at}
	}
	at.Y = box.Max.Y
	drop := math.Inf(1)
	for _, s := range w.Shapes {
		if counts(s) {
			if distance, hit := s.Ray(at, geom.Vec3{Y: -1}, box.Size().Y); hit {
				drop = min(drop, distance)
			}
		}
	}
	if !geom.Finite(drop) {
		return state.Site{At: at, Part: overNothing}
	}
	// On a slope it must be higher to be clear, and a later draw may be.
	at.Y += float64(l.radius*geom.Lerp(1.001, 1.5, share.Y)) - drop
	return state.Site{At: at, Chosen: true}
}

// overNothing is the Part of a site that has no ground beneath it.
const overNothing = 1

func (l *lot) Fits(_ *formula.Context, site state.Site) bool {
	w, radius := l.yard.world, l.radius
	touches := func(shape *collider.Shape, frame geom.Pose, gone []bool) bool {
		local := frame.Local(site.At)
		distance, _, found := shape.Nearest(local, local, radius, gone)
		return found && distance < radius
	}
	if site.Part == overNothing || l.yard.room.Taken(site.At, radius, 0) {
		return false
	}
	for _, f := range w.Fixtures {
		if (f.Enabled == nil || *f.Enabled) && touches(f.Shape, f.Pose, nil) {
			return false
		}
	}
	// A collider of triangles is hollow, so one that is deep inside touches nothing.
	for _, s := range w.Shapes {
		if s.Obstacle != nil && *s.Enabled && s.Convex && s.Inside(site.At) {
			return false
		}
	}
	for _, e := range l.yard.standing {
		t, row := w.Locate(e)
		if c := w.Colliders[w.Bulk.At(t, row).Collider]; touches(c.Shape, w.Frame(t, row), c.Gone) {
			return false
		}
	}
	return true
}

func (l *lot) Lodge(_ *formula.Context, site state.Site) { l.yard.room.Add(site.At, l.radius) }
