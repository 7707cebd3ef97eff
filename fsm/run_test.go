package fsm_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
)

// crowd loads so many agents of a behaviour, at ten ticks a second.
func crowd(t *testing.T, count int, behaviour string) scenetest.World {
	t.Helper()
	scene := fmt.Sprintf("{tick_rate: 10, agents: {people: {spawn: {formation: [%d, 1]}, behaviour: it.yaml}}}", count)
	return scenetest.Load(t, scene, "it.yaml", behaviour)
}

func share(texts []string, of string) float64 {
	others := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == of })
	return 1 - float64(len(others))/float64(len(texts))
}

func TestARangeIsUniformAndDrawnAnewOnEachEntry(t *testing.T) {
	for _, key := range []string{"after", "delay"} {
		w := crowd(t, 2000, `
			vars: {first: 0, second: 0}
			states: {a: }
			transitions:
			  - from: a
			    to: a
			    `+key+`: 1s..2s
			    do: {set: {second: "first and not second ? time_in_state : second", first: "first ? first : time_in_state"}}`)
		w.Run(45)
		first := w.Numbers("first")
		if low, high := slices.Min(first), slices.Max(first); low != 1 || high != 2 {
			t.Errorf("%s took from %v to %v s", key, low, high)
		}
		// The ends have half a tick each.
		if early := share(w.Texts("first < 1.45"), "1"); math.Abs(early-0.45) > 0.04 {
			t.Errorf("%s: %v were early, want 0.45", key, early)
		}
		if same := share(w.Texts("abs(first - second) < 0.15"), "1"); same > 0.35 {
			t.Errorf("%s: %v took about as long again", key, same)
		}
	}
}

func TestAfterRoundsToTheNearestTickAndFollowsAVariable(t *testing.T) {
	w := crowd(t, 4, `
		vars: {patience: 0.2 + index * 0.04, left: 0}
		states: {a: , b: {enter: {set: {left: time}}}}
		transitions: {from: a, to: b, after: patience}`)
	w.Run(6)
	if got, want := w.Numbers("left"), []float64{0.2, 0.2, 0.3, 0.3}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWeightsShareOutAndAllZeroGivesWay(t *testing.T) {
	w := crowd(t, 4000, `
		states: {start: , a: , b: , c: , never: }
		transitions:
		  - {from: start, to: {never: 0 * index, a: -index}}
		  - {from: start, to: {a: 1, never: 0, b: 2, c: 5 + 0 * index}}`)
	w.Run(1)
	states := w.Texts("state")
	for state, want := range map[string]float64{"a": 0.125, "b": 0.25, "c": 0.625, "never": 0} {
		if got := share(states, state); math.Abs(got-want) > 0.02*math.Ceil(want) {
			t.Errorf("%v went to %s, want %v", got, state, want)
		}
	}
}

func TestBlendFadesSettingsIntoTheNewState(t *testing.T) {
	w := crowd(t, 1, `
		states: {slow: {preferred_speed: 1}, fast: {preferred_speed: 3}}
		transitions: {from: slow, to: fast, blend: 0.4s}`)
	var got []float64
	for range 5 {
		w.Run(1)
		got = append(got, w.Numbers("blend")[0], w.Numbers("preferred_speed")[0])
	}
	if want := []float64{0.25, 1, 0.5, 1.5, 0.75, 2, 1, 2.5, 1, 3}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestATransitionIsAnEventWithItsCause(t *testing.T) {
	w := crowd(t, 2, `
		states: {a: , b: {states: {c: }}}
		transitions: {from: a, to: b, when: index  ==  1, after: 0s}`)
	w.Run(1)
	var got []string
	for e := range w.Events() {
		got = append(got, fmt.Sprint(e.ID, " ", e.From, " ", e.To, ": ", e.Cause))
	}
	if want := []string{"1 a c: after 0s, when index == 1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
