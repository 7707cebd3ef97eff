package terrain_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/corpus"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

const second = 30 // ticks

func TestFacing(t *testing.T) {
	for settings, want := range map[string]float64{ // degrees from +Z toward +X, after a second
		"":                                                  0,
		"steer: [{velocity: [1, 0, 0]}]":                    90,
		"steer: [{velocity: [-1, 0, -1]}]":                  -135,
		"face: [-9, 0, 0]":                                  -90,
		"face: [9, 0, 0], max_turn_rate: 25":                25,
		"face: [9, 0, 0], max_turn_rate: 0":                 0,
		"face: [1, 0, -1], max_turn_rate: 1e6":              135,
		"face: [9, 0, 9], steer: [{velocity: [-1, 0, -1]}]": 45,
	} {
		e := scenetest.Load(t, "agents: {one: {spawn: {points: [[0, 0, 0]]}, "+settings+"}}").Run(second)[0]
		forward := e.Orientation.Forward()
		if got := math.Atan2(forward.X, forward.Z) / geom.Degree; math.Abs(got-want) > 1e-4 {
			t.Errorf("with {%s} it faces %g°, want %g°", settings, got, want)
		}
	}
}

func TestAnAgentKeepsItsPaceInPlanOnASlope(t *testing.T) {
	e := scenetest.Load(t, `
		terrain: {plane: [40, 4], rotate: [0, 0, 30]}
		agents: {one: {spawn: {points: [[0, 0, 0]]}, steer: [{velocity: [1, 0, 0]}]}}`).Run(8 * second)[0]
	rise := math.Tan(30 * geom.Degree)
	if math.Abs(e.Position.Y-e.Position.X*rise) > 1e-9 || e.Velocity.Sub(geom.Vec3{X: 1, Y: rise}).Len() > 1e-4 {
		t.Errorf("it is at %v with velocity %v", e.Position, e.Velocity)
	}
}

func TestWallsHoldWhateverIsSwitchedOff(t *testing.T) {
	for ground, want := range map[string]float64{
		"terrain: {plane: [10, 10]}":                                         4.8,
		"obstacles: [{box: [0.01, 3, 10], at: [3.005, 0, 0]}]":               2.8,
		"obstacles: [{line: [[3, 0, -5], [3, 0, 5]]}]":                       2.8,
		"terrain: [{plane: [10, 10]}, {box: [2, 1, 10], at: [4, 0, 0]}]":     2.8,
		"terrain: [{plane: [10, 10]}, {box: [2, 0.6, 10], at: [4, 0, 0]}]":   4.8,
		"terrain: [{plane: [10, 10]}, {box: [2, 0.2, 10], at: [4, 1.5, 0]}]": 2.8,
	} {
		e := scenetest.Load(t, ground+`
			agents:
			  bullet:
			    {spawn: {points: [[0, 0, 0]]}, steer: [{velocity: [200, 0, 0]}],
			     max_speed: 200, max_force: 1e4, avoidance: false, collide: false}`).Run(second)[0]
		if math.Abs(e.Position.X-want) > 0.005 || e.Velocity.Len() > 1e-3 {
			t.Errorf("with %s it ends at %v, want to stand at x = %g", ground, e.Position, want)
		}
	}
}

func TestAGateOpensAndThrowsOutThoseItClosesOn(t *testing.T) {
	w := scenetest.Load(t, `
		shapes: {gate: {box: [1, 3, 4]}}
		terrain: {plane: [20, 4]}
		obstacles: [gate]
		agents: {one: {spawn: {points: [[-3, 0, 0]]}, steer: [{seek: [0.2, 0, 0]}]}}
		timeline:
		  - {time: 5s, configure: {shapes.gate.enabled: false}}
		  - {time: 10s, configure: {shapes.gate.enabled: true}}`)
	for _, c := range []struct {
		ticks int
		x     float64
	}{{5 * second, -0.7}, {5 * second, 0.2}, {1, 0.7}} {
		if x := w.Run(c.ticks)[0].Position.X; math.Abs(x-c.x) > 0.1 {
			t.Errorf("in tick %d it is at x = %g, want %g", w.Tick(), x, c.x)
		}
	}
}

func TestLeavingTheWorldStopsTheRunByName(t *testing.T) {
	w := scenetest.Load(t, "agents: {runners: {spawn: {points: [[999999.9, 0, 0]]}, steer: [{velocity: [2, 0, 0]}]}}")
	var err error
	for err == nil && w.Tick() < second {
		err = w.Step()
	}
	if got := fmt.Sprint(err); !strings.Contains(got, "1000 km") || !strings.Contains(got, "id 0 of runners") {
		t.Errorf("the error is %s", got)
	}
}

func TestRealLevelsAreWalkedWithoutJumps(t *testing.T) {
	for _, level := range []string{"nav_test.obj", "undulating.obj"} {
		mesh := corpus.Read(t, "levels/"+level)
		w := scenetest.Load(t, `
			terrain: level.obj
			agents: {people: {spawn: {count: 200}, steer: [{wander: {}}]}}`, "level.obj", string(mesh))
		var before []worlds.Entity
		walked := 0.0
		for range 20 * second {
			before = append(before[:0], w.Run(0)...)
			for i, e := range w.Run(1) {
				step := e.Position.Sub(before[i].Position)
				if step.Flat().Len() > 0.14 || math.Abs(step.Y) > 0.55 {
					t.Fatalf("on %s one jumps by %v to %v", level, step, e.Position)
				}
				walked += step.Len() / 200
			}
		}
		if walked < 15 {
			t.Errorf("on %s they walk only %.1f m each in 20 s", level, walked)
		}
	}
}
