package main

import (
	"strings"
	"testing"
)

const napping = `states: {awake: , asleep: , lost: }
transitions:
  - {from: awake, to: asleep, after: 2s}
`

func TestCheckWarnsAndSucceeds(t *testing.T) {
	inScratchFolder(t, "nap.fsm.yaml", napping)
	out, errs := exits(t, 0, "check nap.fsm.yaml walk.yaml zombies")
	if want := "nap.fsm.yaml: no errors\nwalk.yaml: no errors\nzombies: no errors\n"; out != want {
		t.Errorf("it prints %q, want %q", out, want)
	}
	if want := `nap.fsm.yaml:1:29: warning: the state "lost" is unreachable`; !strings.HasPrefix(errs, want) {
		t.Errorf("it warns %q, want %q", errs, want)
	}
}

func TestCheckGoesOnPastAFileWithErrors(t *testing.T) {
	inScratchFolder(t, "bad.fsm.yaml", strings.Replace(napping, "to: asleep", "to: aslep", 1))
	out, errs := exits(t, 2, "check bad.fsm.yaml missing.yaml walk.yaml")
	const located = `bad.fsm.yaml:3:23: unknown state "aslep"; did you mean "asleep"?
      - {from: awake, to: aslep, after: 2s}
                          ^
`
	if out != "walk.yaml: no errors\n" || !strings.HasPrefix(errs, located) || !strings.Contains(errs, "missing.yaml") {
		t.Errorf("it prints\n%s\nand complains\n%s", out, errs)
	}
}

func TestGraph(t *testing.T) {
	inScratchFolder(t, "nap.fsm.yaml", napping, "empty.yaml", "", "balls.yaml", "balls: {}", "bad.yaml", "states: {any: }")
	for line, want := range map[string]string{
		"graph nap.fsm.yaml":       "awake --> asleep: after 2s\n",
		"graph nap.fsm.yaml --dot": `awake -> asleep [label=" after 2s"];`,
	} {
		if out, _ := exits(t, 0, line); !strings.Contains(out, want) {
			t.Errorf("%s prints\n%s", line, out)
		}
	}
	for name, want := range map[string]string{
		"walk.yaml": "is a scene", "balls.yaml": "is a scene", "empty.yaml": "it is empty", "bad.yaml": "reserved", "missing.yaml": "cannot read",
	} {
		if out, errs := exits(t, 2, "graph "+name); out != "" || !strings.Contains(errs, want) {
			t.Errorf("for %s it prints %q and complains %q", name, out, errs)
		}
	}
}
