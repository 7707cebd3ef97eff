package worlds_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

// listeners stand at x = 0, 1, 2 and 3, two in each group.
const listeners = `
	agents:
	  near:
	    spawn: {points: [[0, 0, 0], [1, 0, 0]]}
	    behaviour: &listen
	      vars: {heard: 0, amount: 0, place: [0, 0, 0], source: [0, 0, 0], culprit: null}
	      states: {stand: {}}
	      react:
	        ping: [{set: {heard: heard + 1}}]
	        hit: [{set: {amount: event.amount, place: event.place, culprit: event.who}}]
	        bang: [{set: {source: event.position}}]
	  far: {spawn: {points: [[2, 0, 0], [3, 0, 0]]}, behaviour: *listen}`

func TestWhoHearsWhatIsSent(t *testing.T) {
	type options = []worlds.SendOption
	second := scenetest.Load(t, listeners).Run(0)[1].Handle // the same in every world of the scene
	round := worlds.Within(1.1, geom.Vec3{X: 1})
	for want, with := range map[string]options{
		"1111": nil,
		"0100": {worlds.To(second)},
		"0011": {worlds.ToGroup("far")},
		"1110": {round},
		"0010": {round, worlds.ToGroup("far")},
		"0000": {worlds.To(second), worlds.ToGroup("far")},
	} {
		w := scenetest.Load(t, listeners)
		if err := w.Send("ping", with...); err != nil {
			t.Fatal(err)
		}
		for range 2 { // it is heard in the first step, and only then
			w.Run(1)
			if got := strings.Join(w.Texts("heard"), ""); got != want {
				t.Errorf("in tick %d it has been heard by %s, want %s", w.Tick(), got, want)
			}
		}
	}
}

func TestValuesArriveExactly(t *testing.T) {
	w := scenetest.Load(t, listeners)
	if err := errors.Join(
		w.Send("hit", worlds.With("amount", math.Pi), worlds.With("place", geom.Vec3{Z: -1e-300}), worlds.With("who", w.Run(0)[3].Handle)),
		w.Send("bang", worlds.Within(9, geom.Vec3{X: 0.1})),
	); err != nil {
		t.Fatal(err)
	}
	w.Run(1)
	for expression, want := range map[string]float64{"amount": math.Pi, "place.z": -1e-300, "culprit": 3, "source.x": 0.1} {
		if got := w.Numbers(expression)[0]; got != want {
			t.Errorf("%s is %g, want %g", expression, got, want)
		}
	}
}

func TestBadCommandsAreRefusedAndLeaveNoTrace(t *testing.T) {
	w := scenetest.Load(t, listeners)
	for want, err := range map[string]error{
		"an event needs a name": w.Send(""),
		"a group needs a name":  w.Send("ping", worlds.ToGroup("")),
		`did you mean "near"`:   w.Send("ping", worlds.ToGroup("naer")),
		"not alive":             w.Send("ping", worlds.To(0)),
		"at least 0":            w.Send("ping", worlds.Within(-1, geom.Vec3{})),
		"must be finite":        w.Send("ping", worlds.With("amount", math.NaN())),
		"not a command":         w.Queue(nil),
		"newer version":         w.Queue(worlds.Command(`{"send":"ping","twice":true}`)),
		"more follows":          w.Queue(worlds.Command(`{"send":"ping"}{"send":"ping"}`)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
	w.Run(1)
	if got := w.Commands(); got != nil {
		t.Errorf("it obeyed %s", got)
	}
}

func TestCommandsTakeAnotherWorldTheSameWay(t *testing.T) {
	leader, follower := scenetest.Load(t, listeners), scenetest.Load(t, listeners)
	for tick := range 4 {
		for i := range tick {
			if err := leader.Send("hit", worlds.With("amount", i+tick), worlds.ToGroup("far")); err != nil {
				t.Fatal(err)
			}
		}
		leader.Run(1)
		for _, c := range leader.Commands() {
			if err := follower.Queue(c); err != nil {
				t.Fatal(err)
			}
		}
		follower.Run(1)
		if len(leader.Commands()) != tick || follower.Hash() != leader.Hash() {
			t.Fatalf("after the commands %s the worlds differ", leader.Commands())
		}
	}
}

func TestRestoreDropsQueuedCommands(t *testing.T) {
	w := scenetest.Load(t, listeners)
	if err := errors.Join(w.Send("ping"), w.Restore(w.Snapshot(nil))); err != nil {
		t.Fatal(err)
	}
	w.Run(1)
	if got := strings.Join(w.Texts("heard"), ""); got != "0000" {
		t.Errorf("it was heard by %s", got)
	}
}
