package constrain

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/near"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/systems/constrain/internal/track"
	"github.com/jostle/jostle/systems/constrain/internal/weave"
)

// layTrack lists the faces and lines of all soft things, for stitches to be found and to slide on.
func (s *System) layTrack() {
	if !slices.ContainsFunc(s.bonds, func(b *Bond) bool { return b.Type == Stitch && (b.due() || b.Follow != nil) }) {
		return
	}
	wear := random.Key(1)
	for _, t := range s.things {
		if t.Present() {
			wear = wear.With(uint64(t.First)).With(*t.Wear)
		}
	}
	if wear == s.laid {
		return
	}
	s.laid, s.cells = wear, s.cells[:0]
	for _, t := range s.things {
		if !t.Present() {
			continue
		}
		for _, c := range *t.Faces {
			s.cells = append(s.cells, [3]int32{t.First + c[0], t.First + c[1], t.First + c[2]})
		}
		for _, c := range *t.Lines {
			s.cells = append(s.cells, [3]int32{t.First + c[0], t.First + c[1], t.First + c[1]})
		}
	}
	s.cloth.Lay(s.cells)
}

// survey finds how far a place on a bond's target can be from the nearest of the target's members.
func (s *System) survey(b *Bond) {
	s.spread = 0
	if t := b.Other; b.Type == Stitch && !b.NearestPoint {
		for at, i := s.w.Motes.Start[t.First:], 0; i < len(t.Edges); i++ {
			if a, b := t.Edges[i][0], t.Edges[i][1]; at[a].Sub(at[b]).Len() > s.spread && t.families[0].has(a, b) {
				s.spread = at[a].Sub(at[b]).Len()
			}
		}
	}
	if b.Carriers != nil {
		for _, table := range b.Carriers.Tables() {
			for row := range table.Len() {
				s.spread = max(s.spread, s.railOf(table, row).reach)
			}
		}
	}
}

// beside reports whether a slot is a particle's own, or welded to it, or at the end of an edge from it.
func (s *System) beside(t *Thing, point, slot int32) bool {
	mates := s.w.Motes.Mate
	return mates[point] == mates[slot] || slot >= t.First && slot < t.First+int32(len(t.Rest)) && t.Between(point-t.First, slot-t.First) >= 0
}

// touches reports whether a cell has a corner beside a particle, which then is not to be tied to it.
func (s *System) touches(t *Thing, point int32, cell [3]int32) bool {
	return s.beside(t, point, cell[0]) || s.beside(t, point, cell[1]) || s.beside(t, point, cell[2])
}

// findSpot returns the nearest place on a bond's soft target, which has been surveyed.
func (s *System) findSpot(b *Bond, point int32, within float64) (track.Spot, bool) {
	w, members := s.w, b.Other.Near()
	search := track.Search{To: w.Motes.Start[point], Square: within * within}
	shuns := func(cell [3]int32) bool { return b.Other == b.Of && s.touches(b.Of, point, cell) }
	found := false
	s.widen(members, search.To, within, func(p *near.Point) float64 {
		slot := b.Other.First + int32(w.Identity.Get(w.World, p.Entity).Index)
		switch {
		case b.Type == Weld && w.Motes.Mate[point] == w.Motes.Mate[slot]:
		case b.Type == Weld || b.NearestPoint:
			found = s.cloth.Try(&search, [3]int32{slot, slot, slot}, shuns) || found
		default:
			found = s.cloth.TryAt(&search, slot, shuns) || found
		}
		return math.Sqrt(search.Square)
	})
	return search.Best, found
}

// widen visits members ever further from a point, until none can have a place nearer than the best, which visit returns.
func (s *System) widen(members *near.Index, from geom.Vec3, within float64, visit func(*near.Point) float64) {
	first := members.Nearest(from, 0)
	if first == nil {
		return
	}
	radius := first.At.Sub(from).Len()
	if radius > within+s.spread {
		return
	}
	const farthest = 1e7 // m
	for best := visit(first); radius < farthest; {
		radius = min(float64(2*radius)+s.spread+1e-3, best+s.spread)
		members.Within(from, radius, func(p *near.Point) bool {
			best = visit(p)
			return true
		})
		if radius >= best+s.spread {
			return
		}
	}
}

// findCarrier anchors a tie on the nearest body or agent of a bond, which has been surveyed.
func (s *System) findCarrier(b *Bond, made *tie, point geom.Vec3, within float64) bool {
	s.widen(b.Carriers.Near(), point, within, func(p *near.Point) float64 {
		table, row := s.w.Locate(p.Entity)
		frame, rail := s.carrierStart(table, row), s.railOf(table, row)
		var spot track.Spot
		local := frame.Local(point)
		if at := rail.find(&spot, local, false).at; local.Sub(at).Len() < within && s.carries(p.Entity, at) {
			made.Carrier, made.Spot, made.Local, made.Gap, made.Turn = p.Entity, spot, at, local.Sub(at), frame.Turn
			within = made.Gap.Len()
		}
		return within
	})
	return made.Carrier != 0
}

// carrierStart returns the frame of a body or agent as this tick's physics begins. An agent has taken its step already.
func (s *System) carrierStart(table *ecs.Table, row int) geom.Pose {
	w := s.w
	if table.Has(w.Bulk.ID()) {
		return w.Frame(table, row)
	}
	return geom.Pose{At: w.Position.At(table, row).Sub(w.Velocity.At(table, row).Scale(w.Dt)), Turn: *w.Orientation.At(table, row)}
}

// facesAt returns the index of its triangles, which it makes when first asked.
func (t *Thing) facesAt() *weave.Index {
	if t.faces == nil {
		index := weave.IndexOf(weave.Index{}, len(t.Rest), t.Triangles)
		t.faces = &index
	}
	return t.faces
}
