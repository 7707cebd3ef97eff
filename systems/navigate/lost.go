package navigate

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/ground"
	"github.com/jostle/jostle/internal/state"
)

// check warns of a target that the scene puts off the ground.
func (s *System) check(errand *state.Errand, report *diag.Report) {
	const slender = 0.05 // m
	if p := errand.Point; errand.Fixed && errand.Shapes == nil && !s.level.Plausible(p, slender) {
		report.Warnf(errand.Pos, "there is no walkable ground within %d m of the target [%g, %g, %g], so %s will go as near as they can and stop",
			ground.SnapRange, p.X, p.Y, p.Z, errand.Group.Name)
	}
	for _, shape := range errand.Shapes {
		if *shape.Enabled && !s.level.Grounded(shape, slender) {
			report.Warnf(errand.Pos, "the target %s touches no walkable ground, so %s cannot reach it", cmp.Or(shape.Name, "shape"), errand.Group.Name)
		}
	}
}

// CountLost returns how many of a group have found no way to their targets.
func (s *System) CountLost(g *state.Group) (count int) {
	for _, t := range g.Members.Tables() {
		bearings := s.world.Bearing.Column(t)
		for i := range bearings {
			if s.lost(&bearings[i]) {
				count++
			}
		}
	}
	return count
}

func (s *System) lost(b *state.Bearing) bool { return b.Lost && b.Asked >= s.world.Clock.Tick }

// ReportLost warns of each group that has members who are lost, and names the target of the first.
func (s *System) ReportLost(report *diag.Report) {
	w := s.world
	for _, g := range s.navigators.Groups {
		var first *state.Bearing
		id := uint64(math.MaxUint64)
		for _, t := range g.Members.Tables() {
			bearings := w.Bearing.Column(t)
			for row, who := range w.Identity.Column(t) {
				if s.lost(&bearings[row]) && who.ID < id {
					first, id = &bearings[row], who.ID
				}
			}
		}
		if first != nil {
			report.Warnf(g.Pos, "%d of %s have found no way; id %d is bound for %s", s.CountLost(g), g.Name, id, s.name(first))
		}
	}
}

// name returns a bearing's goal in words.
func (s *System) name(b *state.Bearing) string {
	if b.Exits == 0 {
		return fmt.Sprintf("[%.6g, %.6g, %.6g]", b.Goal.X, b.Goal.Y, b.Goal.Z)
	}
	var names []string
	for _, shape := range s.exits[b.Exits].Shapes {
		names = append(names, cmp.Or(shape.Name, "a shape"))
	}
	return strings.Join(names, " or ")
}
