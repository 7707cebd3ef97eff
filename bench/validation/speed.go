package main

import (
	"fmt"
	"math"

	"gonum.org/v1/plot/plotter"

	"github.com/jostle/jostle/internal/manual"
)

// weidmann returns the walking speed at a density, by Weidmann 1993.
func weidmann(density float64) float64 { return 1.34 * (1 - math.Exp(-1.913*(1/density-1/5.4))) }

// corridor returns the density in the middle of a corridor, and the speed along it: flow over density.
func (s *study) corridor(width, density, oncoming float64) (found, speed spread) {
	const length = 120
	runs := s.run(trial{scene: "speed", set: map[string]any{
		"shapes.floor.plane": fmt.Sprintf("[240, %g]", width), "vars.oncoming": oncoming,
		"agents.people.spawn.count": math.Round(density * width * length),
	}})
	return of(runs, "crowding.mean"), over(runs, func(o outcome) float64 { return o["middle.rate"] / width / o["crowding.mean"] })
}

func (s *study) speeds() manual.Table {
	t := manual.NewTable("speed", "People per m² | Weidmann, m/s | Jostle, m/s | Difference | Half walk the other way, m/s")
	for _, density := range []float64{0.5, 1, 1.5, 2, 3, 4} {
		found, speed := s.corridor(4, density, 0)
		mixed, both := s.corridor(4, density, 0.5)
		t.Add("%g | %.2f | %.2f | %s | %.2f", density, weidmann(density), speed, miss(speed.mean, weidmann(density)), both)
		s.oneWay = append(s.oneWay, plotter.XY{X: found.mean, Y: speed.mean})
		s.twoWay = append(s.twoWay, plotter.XY{X: mixed.mean, Y: both.mean})
	}
	return t
}

// singleFile compares with the length that a walker needs, 0.36 m + 1.06 s × speed, by Seyfried et al. 2005.
func (s *study) singleFile() manual.Table {
	const width = 0.5
	t := manual.NewTable("file", "People per m | Measured, m/s | Jostle, m/s | Difference")
	for _, perMetre := range []float64{0.6, 1, 1.4} {
		_, speed := s.corridor(width, perMetre/width, 0)
		measured := (1/perMetre - 0.36) / 1.06
		t.Add("%g | %.2f | %.2f | %s", perMetre, measured, speed, miss(speed.mean, measured))
	}
	return t
}
