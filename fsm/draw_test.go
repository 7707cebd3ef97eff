package fsm_test

import (
	"strings"
	"testing"
)

const drawn = `
states:
  calm: {initial: note, states: {sit: , note: }}
  node: {final: true}
transitions:
  - {from: any, to: node, when: 'x < 1 ? state == "sit" : y % 2', delay: 1s}
  - {from: [sit, note], to: {previous: 1, calm: 3}, after: 1s..2s, event: [a, b]}
  - {from: sit, to: note}
`

func TestMermaid(t *testing.T) {
	const want = `stateDiagram-v2
    state calm {
        sit
        state "note" as _note_
        _note_
        [*] --> _note_
    }
    node
    node --> [*]
    [*] --> calm
    any --> node: when x #lt; 1 ? state == #quot;sit#quot; #58; y #37; 2, delay 1s
    sit --> previous: after 1s..2s, event a or b (weight 1)
    _note_ --> previous: after 1s..2s, event a or b (weight 1)
    sit --> calm: after 1s..2s, event a or b (weight 3)
    _note_ --> calm: after 1s..2s, event a or b (weight 3)
    sit --> _note_
`
	if got := mustParse(t, drawn).Mermaid(); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestDOT(t *testing.T) {
	text, err := mustParse(t, drawn).DOT()
	if err != nil {
		t.Fatal(err)
	}
	got := strings.Join(strings.Fields(text), " ")
	for _, want := range []string{
		`digraph behaviour {`, `calm [shape=folder];`, `"node" [shape=doublecircle];`, `"(start)" -> calm;`,
		`calm -> sit [ style=dashed arrowhead=none ];`, `calm -> note [ style=dashed arrowhead=normal ];`,
		`any -> "node" [label=" when x < 1 ? state == \"sit\" : y % 2, delay 1s"];`,
		`note -> previous [label=" after 1s..2s, event a or b (weight 1)"];`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%s is not in\n%s", want, text)
		}
	}
	if arrows := strings.Count(got, "->"); arrows != 9 {
		t.Errorf("there are %d arrows, want 9", arrows)
	}
}
