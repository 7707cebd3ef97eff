package main

import (
	"math"

	"github.com/jostle/jostle/internal/manual"
	"github.com/jostle/jostle/worlds"
)

// congested is the density past which flow falls, on Weidmann's curve.
const congested = 1.75

func holds(ok bool) string {
	if ok {
		return "Yes"
	}
	return "**No**"
}

func (s *study) rimea() manual.Table {
	t := manual.NewTable("rimea", "Test | Scene | Wanted | Jostle | Holds")

	runs := s.run(trial{scene: "corridor"})
	walk := of(runs, "end.last").mean
	t.Add("1 | `corridor` | 40 m at 1.33 m/s takes 26 to 34 s | %.1f s | %s", walk, holds(walk >= 26 && walk <= 34))

	clearance := math.Inf(1)
	runs = s.run(trial{scene: "corner", watch: func(w *worlds.World) {
		for _, e := range w.Frame().Entities {
			p := e.Position
			clearance = min(clearance, math.Hypot(max(p.X, 0), max(p.Z, 0)), 2-p.X, 2-p.Z)
		}
	}})
	t.Add("6 | `corner` | 20 people round a corner, and none passes through a wall | All are round in %.1f s; no centre comes nearer to a wall than %.3f m | %s",
		of(runs, "end.last"), clearance, holds(allLeft(runs) && clearance > 0.199))

	runs = s.run(trial{scene: "exits"})
	fewer := s.run(trial{scene: "exits", set: map[string]any{"shapes.shutter.enabled": true}})
	four, two := of(runs, "doors.last"), of(fewer, "doors.last")
	t.Add("9 | `exits` | 1,000 people take about twice as long by two doors as by four | %.0f s and %.0f s: %.2f times | %s",
		two, four, two.mean/four.mean, holds(allLeft(runs) && allLeft(fewer) && math.Abs(two.mean/four.mean-2) < 0.2))

	runs = s.run(trial{scene: "bottleneck"})
	first, second := of(runs, "first.mean"), of(runs, "second.mean")
	t.Add("12 | `bottleneck` | 150 people jam before a corridor, and not again at a door as wide | %.1f per m² before the one, and %.1f before the other | %s",
		first, second, holds(allLeft(runs) && first.mean > congested && second.mean < congested))
	return t
}
