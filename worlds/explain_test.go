package worlds_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

func TestAnExplanationGivesTriggersAndForces(t *testing.T) {
	w := scenetest.Load(t, `
		agents:
		  it:
		    spawn: {points: [[0, 0, 0]]}
		    behaviour:
		      vars: {fear: 2, home: [3, 0, 4]}
		      triggers: {near: distance(home) < 1}
		      states: {wait: {steer: [{force: {value: [1, 0, 0], weight: fear}}, {seek: {target: nobody}}]}, go: {}}
		      transitions:
		        - {from: wait, to: go, after: 2s, when: near or fear > 1}
		        - {from: wait, to: go, event: hit, when: event.damage > 1}
		timeline: [{time: 9s, send: {event: hit, with: {damage: 1}}}]`)
	x := w.Backstage().Explain(w.Run(0)[0].Handle)
	first, second := x.Triggers[0], x.Triggers[1]
	if got := fmt.Sprint(x.Variables, first.Terms, first.After, *first.Holds, second.Events, second.Holds); got != "[{fear [2]} {home [3 0 4]}] [{near [0]} {distance(home) [5]} {fear [2]}] 2 true [hit] <nil>" {
		t.Error(got)
	}
	if len(x.Forces) != 2 || x.Forces[0] != (backstage.Force{Name: "force", Weight: 2, Active: true, Acceleration: geom.Vec3{X: 1}}) || x.Forces[1].Active {
		t.Errorf("the forces are %+v", x.Forces)
	}
}

func TestLookingChangesNoResult(t *testing.T) {
	names := []string{"testdata/medley.yaml"}
	for _, scene := range worlds.BuiltIns() {
		names = append(names, scene.Name)
	}
	for _, name := range names {
		w, twin := scenetest.Open(t, name), scenetest.Open(t, name)
		spent := map[string]time.Duration{}
		w.Backstage().Profile(spent)
		for range 3 {
			entities := w.Run(2)
			for i := 0; i < len(entities); i += 1 + len(entities)/200 {
				w.Backstage().Explain(entities[i].Handle)
			}
			for overlay := backstage.Walls; overlay <= backstage.Constraints; overlay++ {
				w.Backstage().Overlay(nil, overlay)
			}
			if twin.Run(2); w.Hash() != twin.Hash() {
				t.Fatalf("%s has gone another way at tick %d", name, w.Tick())
			}
		}
		for _, system := range []string{"steer", "avoid", "rigid"} {
			if _, timed := spent[system]; !timed {
				t.Errorf("%s is not among %v", system, spent)
			}
		}
	}
}

func TestAClothLiesOnItsContacts(t *testing.T) {
	w := scenetest.Load(t, `
		terrain: {plane: [9, 9]}
		soft:
		  under: {type: cloth, thickness: 0.02, shape: {plane: [1, 1], cells: [3, 3], at: [0, 0.03, 0]}}
		  over: {type: cloth, thickness: 0.02, shape: {plane: [0.4, 0.4], cells: [1, 1], at: [0.02, 0.08, 0.05]}}`)
	if early := w.Backstage().Overlay(nil, backstage.Contacts); early != nil {
		t.Errorf("in the air there are %v", early)
	}
	w.Run(20)
	ground, between := 0, 0
	for _, s := range w.Backstage().Overlay(nil, backstage.Contacts) {
		switch {
		case math.Abs(s.From.Y) < 0.005:
			ground++
		case math.Abs(s.From.Y-0.04) < 0.01:
			between++
		default:
			t.Errorf("a contact is %+v", s)
		}
	}
	if ground != 16 || between < 4 {
		t.Errorf("%d are on the ground, and %d between the two", ground, between)
	}
}

func TestContactsBearABodysWeight(t *testing.T) {
	for _, timing := range []string{"tick_rate: 30", "tick_rate: 60", "tick_rate: 120", "substeps: 20"} {
		w := scenetest.Load(t, timing+"\nterrain: {plane: [9, 9]}\nbodies: {crate: {shape: {box: [1, 1, 1], at: [2, 0.5, 1]}, density: 100}}")
		w.Run(10)
		weight := 0.0
		for _, s := range w.Backstage().Overlay(nil, backstage.Contacts) {
			if weight += s.Value; math.Abs(s.From.Y) > 0.01 || math.Abs(s.From.X-2) > 0.51 || math.Abs(s.To.Sub(s.From).Y) < 0.99 {
				t.Errorf("a contact is %+v", s)
			}
		}
		if math.Abs(weight-981) > 10 {
			t.Errorf("with %s, the contacts bear %g N", timing, weight)
		}
	}
}
