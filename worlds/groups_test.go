package worlds_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
)

func TestJoiningTwiceInATickEntersOnce(t *testing.T) {
	w := scenetest.Load(t, `
		vars: {entered: 0}
		agents:
		  a:
		    behaviour:
		      states: {first: {enter: [{join: b}]}, second: {enter: [{join: b}]}}
		      transitions: [{from: first, to: second}]
		  b:
		    behaviour: {states: {only: {enter: [{set: {entered: entered + 1}}]}}}
		timeline: [{time: 0s, spawn: {group: a, count: 2}}]
		`)
	if w.Run(3); !slices.Equal(w.Numbers("entered"), []float64{2, 2}) {
		t.Errorf("two entered %v times", w.Numbers("entered"))
	}
}

func TestAVariableOfAnEntityOfUnknownGroup(t *testing.T) {
	const declared = `
		agents:
		  a: {spawn: {count: 1}, vars: {hp: true, other: nobody, read: 0}}
		  b: {spawn: {count: 1}, vars: {hp: 5}}
		timeline: [{time: 0s, configure: {agents.a.vars.read: "(true ? nearest(b) : other).hp"}}]
		`
	w := scenetest.Load(t, declared)
	if w.Run(1); w.Numbers("read")[0] != 5 {
		t.Errorf("it reads %v", w.Numbers("read"))
	}
	if said := scenetest.Refusal(t, strings.Replace(declared, "hp: 5", "hp: [1, 2, 3]", 1)); !strings.Contains(said, "may be of either") {
		t.Errorf("it said %s", said)
	}
}

func TestAnUnreadableBehaviourIsOneError(t *testing.T) {
	said := scenetest.Refusal(t, `
		agents:
		  a: {behaviour: torn.fsm.yaml}
		  b: {steer: [{wander: {weight: nearest(a).health}}]}
		`, "torn.fsm.yaml", "vars: {health: [")
	if strings.Contains(said, "scene.yaml") {
		t.Errorf("it said %s", said)
	}
}

func TestNoGradualChangeFromInfinity(t *testing.T) {
	for _, scene := range []string{
		"vars: {d: 1 / 0}\ntimeline: [{time: 0s, over: 1s, configure: {vars.d: 1}}]",
		"agents: {a: {spawn: {count: 1}, vars: {d: 1}}}\ntimeline: [{time: 0s, over: 1s, configure: {agents.a.vars.d: 1 / 0}}]",
	} {
		if err := scenetest.Load(t, scene).Step(); err == nil || !strings.Contains(err.Error(), "scene.yaml:2") {
			t.Errorf("%s\ngave %v", scene, err)
		}
	}
}
