package main

import (
	"fmt"

	"gonum.org/v1/plot/plotter"

	"github.com/jostle/jostle/internal/manual"
)

// rig is how an experiment was set up. Lengths are in metres.
type rig struct {
	source               string
	length, room, ground float64 // of the passage; the width of the room; from the passage to the crowd
	people               int
}

var (
	adrian   = rig{"Adrian et al. 2020", 1.1, 5.6, 0.5, 75}
	kretz    = rig{"Kretz et al. 2006", 0.4, 4, 0.5, 80}
	seyfried = rig{"Seyfried et al. 2009", 2.8, 4, 3, 60}
	wide     = rig{"1.9 × the width", 0.4, 8, 0.5, 200}
)

// experiments is the flows that were measured, in people a second.
var experiments = []struct {
	rig
	width, flow float64
}{
	{adrian, 0.5, 1.16},
	{kretz, 0.8, 1.43}, {kretz, 1, 1.85}, {kretz, 1.2, 2.15},
	{seyfried, 0.8, 0.8 * 1.61}, {seyfried, 0.9, 0.9 * 1.86}, {seyfried, 1, 1.90}, {seyfried, 1.1, 1.1 * 1.93}, {seyfried, 1.2, 1.2 * 1.97},
	{wide, 1.6, 1.6 * 1.9}, {wide, 2, 2 * 1.9},
}

func (s *study) doors() manual.Table {
	const density = 3.3
	t := manual.NewTable("doors", "Width, m | Length, m | Source | Theirs, people a second | Jostle | Difference")
	for _, e := range experiments {
		depth := float64(e.people) / density / e.room
		runs := s.run(trial{scene: "door", set: map[string]any{
			"shapes.passage.scale": list(e.length, 1, e.width), "shapes.passage.at": list(e.length/2, 0, 0),
			"shapes.room.plane": fmt.Sprintf("[12, %g]", e.room), "shapes.yard.at": list(e.length+4, 0, 0),
			"shapes.start.box": list(depth, 2, e.room), "shapes.start.at": list(-e.ground-depth/2, 0, 0),
			"agents.people.spawn.count": e.people,
		}})
		flow := of(runs, "door.flow")
		verdict := miss(flow.mean, e.flow)
		if !allLeft(runs) {
			verdict = "Some never passed"
		}
		t.Add("%g | %g | %s | %.2f | %.2f | %s", e.width, e.length, e.source, e.flow, flow, verdict)
		s.passed = append(s.passed, plotter.XY{X: e.width, Y: flow.mean})
		if e.rig != wide {
			s.measured = append(s.measured, plotter.XY{X: e.width, Y: e.flow})
		}
	}
	return t
}
