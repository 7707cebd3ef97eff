package behave_test

import (
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
)

// gossip uses every way of searching and of sending.
const gossip = `
states:
  quiet: {}
  loud:
    enter:
      - send: {event: word, within: 1..3, with: {worth: random()}}
      - send: {event: word, to: nearest(people), with: {worth: 1}}
react:
  word: {set: {energy: energy + event.worth}}
transitions:
  - {from: quiet, to: loud, when: "chance(1) and count(people, 2) > 3 and distance(nearest(far)) > 0"}
  - {from: quiet, to: loud, event: [word, alarm], when: event.worth > 0.97, delay: 0s..0.3s}
  - {from: loud, to: previous, after: 0.2s..1s}
`

func TestThreadsChangeNothing(t *testing.T) {
	one, many := newRig(t, gossip, 3000, 1), newRig(t, gossip, 3000, 5)
	for tick := range 40 {
		one.step(t)
		many.step(t)
		if one.Hash() != many.Hash() || len(one.Log) == 0 {
			t.Fatalf("at tick %d the hashes are %x and %x, after %d transitions", tick, one.Hash(), many.Hash(), len(one.Log))
		}
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	for _, behaviour := range []string{gossip, fiveTransitions} {
		r := newRig(t, behaviour, 1000, 1)
		r.run(t, 200)
		if n := testing.AllocsPerRun(50, func() { r.step(t) }); n != 0 {
			t.Errorf("a tick allocates %v times with %s", n, behaviour)
		}
	}
}

func TestATriggerDrawsAlikeInATransitionAndInAField(t *testing.T) {
	w := scenetest.Load(t, `
		agents:
		  people:
		    spawn: {formation: [50, 1]}
		    behaviour:
		      triggers: {bold: (0..1) < 0.5}
		      states: {wait: , go: }
		      transitions: {from: wait, to: go, when: bold}`)
	w.Run(1)
	bold, gone := strings.Join(w.Texts("bold"), ""), strings.Join(w.Texts("state == 'go'"), "")
	if bold != gone || !strings.Contains(bold, "01") {
		t.Errorf("the bold are %s, and those who went %s", bold, gone)
	}
}

func TestEveryoneMayShoutButNotEveryoneAnswerEachShout(t *testing.T) {
	const scene = "agents: {people: {spawn: {formation: [80, 80]}, behaviour: it.yaml}}"
	const shouting = "vars: {n: 0}\nstates: {a: {enter: {send: hey}}, b: }\n"
	w := scenetest.Load(t, scene, "it.yaml", shouting+"transitions: {from: a, to: b, event: hey}")
	w.Run(1)
	if moved := w.Frame().Groups[0].States[1].Count; moved != 6400 {
		t.Errorf("%d heard, want 6400", moved)
	}
	w = scenetest.Load(t, scene, "it.yaml", shouting+"react: {hey: {set: {n: n + 1}}}")
	if err := w.Step(); err == nil || !strings.Contains(err.Error(), "limit of 32000000 hearers") {
		t.Errorf("got %v, want the limit", err)
	}
}

func TestADisabledGroupHearsNothing(t *testing.T) {
	w := scenetest.Load(t, `
		agents: {people: {spawn: {formation: [1, 1]}, behaviour: {vars: {n: 0}, states: {a: }, react: {hey: {set: {n: n + 1}}}}}}
		timeline:
		  - {every: 1s, send: hey}
		  - {time: 0.5s, configure: {agents.people.enabled: false}}
		  - {time: 1.5s, configure: {agents.people.enabled: true}}`)
	w.Run(75)
	if heard := w.Numbers("n")[0]; heard != 2 {
		t.Errorf("it heard %v, want 2", heard)
	}
}
