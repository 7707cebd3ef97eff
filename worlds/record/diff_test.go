package record

import (
	"bytes"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
)

func timed(t *testing.T, ticks int, cue string) []byte {
	var file bytes.Buffer
	w, r := scenetest.Load(t, `
		vars: {wave: 1}
		agents:
		  others: {spawn: {points: [[0, 0, 9]]}}
		  people: {spawn: {points: [[0, 0, 0]]}, steer: [{seek: {target: [100, 0, 0]}}]}
		timeline: [{time: 1s, `+cue+`}]`), New(&file)
	must(t, w.Watch(r))
	w.Run(ticks)
	must(t, r.Close())
	return file.Bytes()
}

func TestDiffNamesTheFirstDifference(t *testing.T) {
	const usual, slower = "configure: {agents.people.preferred_speed: 1.34}", "configure: {agents.people.preferred_speed: 1}"
	const spawn, older = "spawn: {group: others, points: [[0, 0, %]]}", `"simulation":9`
	for _, c := range []struct {
		a, b []byte
		want string
	}{
		{timed(t, 40, usual), timed(t, 40, usual), ""},
		{timed(t, 40, usual), replaced(t, timed(t, 40, usual), `"simulation":`, older), ""},
		{timed(t, 40, usual), timed(t, 35, usual), "tick 36, the world: the run is ticks 0 to 40 in the first and ticks 0 to 35 in the second"},
		{timed(t, 40, usual), timed(t, 40, slower), "tick 31, group people, entity 1: position.X is "},
		{timed(t, 40, "set: {wave: 2}"), timed(t, 40, "set: {wave: 3}"), "variable wave.Numbers.X is 2 in the first and 3 in the second"},
		{timed(t, 40, "set: {wave: 1}"), timed(t, 40, strings.Replace(spawn, "%", "5", 1)), "tick 31, group others, entity 2: the entity is missing in the first"},
		{timed(t, 40, usual), replaced(t, timed(t, 40, slower), `"simulation":`, older), "tick 31, group people, entity 1: position.X is "},
		// The second's scene does not give what it recorded, as if another machine had gone differently.
		{timed(t, 40, usual), replaced(t, timed(t, 40, slower), "speed: 1}", "speed: 2}"), "position.X (they differ in position, velocity, agent"},
	} {
		d, err := Diff(mustOpen(t, c.a), mustOpen(t, c.b))
		if must(t, err); (d == nil) != (c.want == "") || d != nil && !strings.Contains(d.String(), c.want) {
			t.Errorf("got %v, want %q", d, c.want)
		}
	}
}
