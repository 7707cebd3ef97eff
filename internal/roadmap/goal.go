package roadmap

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/ground"
	"github.com/jostle/jostle/internal/state"
)

// Goal is a point, or whichever of some shapes is the cheapest to reach.
type Goal struct {
	Point geom.Vec3
	Exits *Exits
	// Fleeting says that its field, if it has one, is not worth keeping once nobody asks for it.
	Fleeting bool
}

// Exits is shapes that have no keys. Those that are disabled do not count.
type Exits struct{ Shapes []*state.Shape }

// Snap returns the place where a disc that is bound for a point would stand.
func (l *Level) Snap(p geom.Vec3, radius float64) (geom.Vec3, bool) {
	clearance := float64(radius * margin)
	foot, ok := l.Ground.Snap(p, clearance, l.now.Off)
	if !ok || l.Free(foot, float64(radius*halfMargin)) {
		return foot, ok
	}
	// One that only just fits is eased off its wall, but not moved elsewhere.
	if eased := l.Ground.Eject(foot, clearance, l.now.Off); eased.Sub(foot).Len() < radius/4 || !l.Free(foot, radius) {
		foot = eased
	}
	return foot, l.Free(foot, radius) && foot.Sub(p).Flat().Len() <= ground.SnapRange+clearance
}

// Plausible reports whether a point is on or near ground where a disc could stand if no obstacle were there.
func (l *Level) Plausible(p geom.Vec3, radius float64) bool {
	foot, ok := l.Ground.Snap(p, radius, l.now.Off)
	none := slices.Repeat([]bool{true}, len(l.obstacles))
	foot = l.Ground.Eject(foot, radius, none)
	return ok && l.Ground.Free(foot, radius, none) && foot.Sub(p).Flat().Len() <= ground.SnapRange+radius
}

// Grounded reports whether a disc can stand in a shape or against it.
func (l *Level) Grounded(s *state.Shape, radius float64) bool {
	return len(l.appendLandings(nil, Goal{Exits: &Exits{[]*state.Shape{s}}}, radius)) > 0
}

// landing is a place where a way may end.
type landing struct {
	at    geom.Vec3
	shape *state.Shape // or nil
}

// appendLandings appends a point's one place, or a lattice of them in and on each shape. A shape's
// nearest point is the usual end of a way, and these serve where that is in a wall or on another storey.
func (l *Level) appendLandings(all []landing, goal Goal, radius float64) []landing {
	const spacing, most = 0.5, 8 // m, and to a side
	if goal.Exits == nil {
		if at, ok := l.Snap(goal.Point, radius); ok {
			all = append(all, landing{at: at})
		}
		return all
	}
	for _, s := range goal.Exits.Shapes {
		box, size := s.Bounds, s.Bounds.Size()
		columns, rows := math.Ceil(geom.Clamp(size.X/spacing, 1, most)), math.Ceil(geom.Clamp(size.Z/spacing, 1, most))
		for i := 0.0; i < columns*rows && *s.Enabled; i++ {
			p := box.Min.Add(size.Mul(geom.Vec3{X: (math.Mod(i, columns) + 0.5) / columns, Y: 0.5, Z: (math.Floor(i/columns) + 0.5) / rows}))
			if !s.Inside(p) {
				p = s.Closest(p)
			}
			before := len(all)
			l.footholds(p.Flat(), box.Min.Y-l.walkable.Height, box.Max.Y+l.walkable.Height, float64(radius*halfMargin), func(q geom.Vec3) {
				if l.touches(s, q, radius) {
					all = append(all, landing{q, s})
				}
			})
			if len(all) == before {
				p.Y = min(p.Y, box.Min.Y+l.Ground.Storey())
				if q, ok := l.Snap(p, radius); ok && l.touches(s, q, radius) {
					all = append(all, landing{q, s})
				}
			}
		}
	}
	return all
}

// touches reports whether a disc at p is in a shape, or up against it.
func (l *Level) touches(s *state.Shape, p geom.Vec3, radius float64) bool {
	const gap = 0.25 // m
	if s.Inside(p) {
		return true
	}
	way := s.Closest(p).Sub(p)
	return way.Flat().Len() <= radius+gap && way.Y >= -l.Ground.Storey() && way.Y <= l.walkable.Height
}

// Approach returns where a disc ends that walks straight from p to the nearest point of a shape, and the cost.
func (l *Level) Approach(p geom.Vec3, s *state.Shape, radius float64) (end geom.Vec3, cost float64) {
	if s.Inside(p) {
		return p, 0
	}
	way := s.Closest(p).Sub(p).Flat()
	end, cost = l.Walk(p, p.Flat().Add(way.Limit(max(way.Len()-float64(radius*margin), 0))), radius)
	if !geom.Finite(cost) || !l.touches(s, end, radius) {
		return p, math.Inf(1)
	}
	return end, cost
}

// finish returns the cheapest straight walk from p that ends a way, if it costs less than most. It tries
// the nearest points of shapes, and the landings, in the tiles that a box overlaps.
func (f *Finder) finish(field *Field, p geom.Vec3, radius float64, tiles geom.Box, most float64) (best landing, least float64) {
	const fewLandings = 2
	l := f.m.level
	least = most
	if exits := field.goal.Exits; exits != nil {
		for _, s := range exits.Shapes {
			if *s.Enabled && float64(s.Bounds.Closest(p).Sub(p).Flat().Len()*l.cheapest) < least+radius && f.m.adjoins(tiles, s.Bounds.Grow(f.m.reach())) {
				end, cost := l.Approach(p, s, radius)
				if f.charge(p, s.Bounds.Closest(p)); cost < least {
					best, least = landing{end, s}, cost
				}
			}
		}
	}
	f.near = f.near[:0]
	for i, end := range field.landings {
		if bound := float64(end.at.Sub(p).Flat().Len() * l.cheapest); bound < least && f.m.adjoins(tiles, geom.Box{Min: end.at, Max: end.at}) {
			f.near.push(float32(bound), int32(i))
		}
	}
	// Once there is a way, those beyond the nearest few are mostly hidden as they are.
	for tries := 0; len(f.near) > 0 && (tries < fewLandings || !geom.Finite(least)); tries++ {
		bound, i := f.near.pop()
		if float64(bound) >= least {
			break
		}
		if cost := f.cost(p, field.landings[i].at, radius); cost < least {
			best, least = field.landings[i], cost
		}
	}
	return best, least
}

// adjoins reports whether some tile overlaps both boxes.
func (m *Map) adjoins(a, b geom.Box) bool {
	for tile := range m.layout.over(b) {
		if m.layout.touches(tile, a) {
			return true
		}
	}
	return false
}
