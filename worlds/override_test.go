package worlds_test

import (
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

// twins share their settings by an anchor, and their behaviour by a file.
var twins = scenetest.Files(`
	vars: {wave: 1}
	agents:
	  first: &twin {spawn: {points: [[0, 0, 0]]}, radius: 0.3, behaviour: twin.fsm.yaml}
	  second: *twin`,
	"twin.fsm.yaml", "states: {stand: {push: 2}}")

func setting(text string) worlds.Option {
	path, value, _ := strings.Cut(text, "=")
	return worlds.Set(path, value)
}

func TestSetChangesOneValueWrittenOrNot(t *testing.T) {
	for text, c := range map[string]struct{ expression, want string }{
		"agents.first.radius=0.5":                    {"radius", "0.5 0.3"},
		"agents.second.max_speed=radius * 10":        {"max_speed", "2.5 3"},
		"agents.first.spawn.points.0=[4, 0, 0]":      {"x", "4 0"},
		"agents.second.behavior.states.stand.push=7": {"push", "2 7"},
		"agents.third={spawn: {at: [9, 0, 0]}}":      {"x", "0 0 9"},
		"agents.first.color=#f80":                    {"radius", "0.3 0.3"},
		"vars.wave=5":                                {"wave", "5 5"},
	} {
		w := scenetest.Open(t, "scene.yaml", worlds.FS(twins), setting(text))
		if got := strings.Join(w.Texts(c.expression), " "); got != c.want {
			t.Errorf("with %s, %s is %s, want %s", text, c.expression, got, c.want)
		}
	}
}

func TestSetRefusesSlips(t *testing.T) {
	for text, want := range map[string]string{
		"agents.frist.radius=1":                 `did you mean "first"`,
		"agents.first.raduis=1":                 `did you mean "radius"`,
		"soft.rag.density=1":                    `soft has no "rag"`,
		"constraints.hem.stiffness=1":           `constraints has no "hem"`,
		"vars.waev=1":                           `did you mean "wave"`,
		"agents.first.radius.x=1":               `has no "x"`,
		"agents.first.spawn.points.1=[0, 0, 0]": `has no item "1"`,
		"agents..radius=1":                      "agents",
		"tick_rate=0":                           "at least 1",
		"seed=":                                 "empty",
	} {
		_, err := worlds.Load("scene.yaml", worlds.FS(twins), setting(text))
		if err == nil || !strings.HasPrefix(err.Error(), "--set ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s is refused with %v, want %q", text, err, want)
		}
	}
}
