package trait_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
)

const second = 30 // ticks

func TestDefaultSettings(t *testing.T) {
	w := scenetest.Load(t, "agents: {walker: {spawn: {count: 1}}, runner: {spawn: {count: 1}, preferred_speed: 4}}")
	for name, want := range map[string]string{
		"radius": "0.2 0.2", "preferred_speed": "1.34 4", "max_speed": "2.5 6", "max_force": "10 16",
		"max_turn_rate": "360 360", "push": "1 1", "avoidance": "1 1", "collide": "1 1",
	} {
		if got := strings.Join(w.Texts(name), " "); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
}

func TestARangeIsDrawnOnceForEachAgent(t *testing.T) {
	w := scenetest.Load(t, "agents: {people: {spawn: {count: 300}, radius: 0.1..0.3}}")
	radii := w.Numbers("radius")
	if low, high := slices.Min(radii), slices.Max(radii); low < 0.1 || low > 0.11 || high > 0.3 || high < 0.29 {
		t.Errorf("the radii run from %g to %g", low, high)
	}
	w.Run(second)
	if !slices.Equal(w.Numbers("radius"), radii) {
		t.Error("the radii have changed")
	}
}

func TestAStatesSettingWinsAndBuildsOnItsGroups(t *testing.T) {
	w := scenetest.Load(t, `
		agents:
		  people:
		    spawn: {count: 1}
		    preferred_speed: 1
		    behaviour:
		      states: {walk: {}, run: {preferred_speed: preferred_speed * 3}, rest: {}}
		      transitions: [{from: walk, to: run, after: 1.5s}, {from: run, to: rest, after: 2s}]
		timeline: [{time: 2.5s, configure: {agents.people.preferred_speed: 2}}]`)
	for _, want := range []float64{1, 3, 6, 2} {
		w.Run(second)
		if got := w.Numbers("preferred_speed")[0]; got != want {
			t.Errorf("in tick %d the preferred speed is %g, want %g", w.Tick(), got, want)
		}
	}
}

func TestNewcomersJoinAGradualChange(t *testing.T) {
	w := scenetest.Load(t, `
		agents: {people: {spawn: {rate: 2}, preferred_speed: 1}}
		timeline: [{time: 1s, over: 4s, configure: {agents.people.preferred_speed: 3}}]`)
	for _, want := range []float64{1, 1.5, 2, 2.5, 3, 3} {
		w.Run(second)
		if got := w.Numbers("preferred_speed"); math.Abs(slices.Min(got)-want)+math.Abs(slices.Max(got)-want) > 1e-9 {
			t.Errorf("in tick %d the preferred speeds are %v, want %g", w.Tick(), got, want)
		}
	}
}

func TestSettingsOutOfRangeAreRefused(t *testing.T) {
	for _, setting := range []string{"radius: 0", "radius: 101", "radius: 1 - index", "preferred_speed: -1", "push: -2"} {
		name, _, _ := strings.Cut(setting, ":")
		got := scenetest.Refusal(t, "agents: {people: {spawn: {count: 2}, "+setting+"}}")
		if !strings.Contains(got, name+" must be from") {
			t.Errorf("{%s} is refused with %s", setting, got)
		}
	}
}
