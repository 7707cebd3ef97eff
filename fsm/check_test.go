package fsm_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/fsm"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
)

func parse(text string) (*fsm.Chart, *diag.Report) {
	report := new(diag.Report)
	return fsm.Parse(report, doc.Parse(report, "f", []byte(text))), report
}

func mustParse(t *testing.T, text string) *fsm.Chart {
	t.Helper()
	chart, report := parse(text)
	if report.Failed() {
		t.Fatal(report.Err())
	}
	return chart
}

// repeated joins so many copies of a format, each with its number.
func repeated(format string, n int) string {
	items := make([]string, n)
	for i := range items {
		items[i] = strings.ReplaceAll(format, "#", fmt.Sprint(i))
	}
	return strings.Join(items, ", ")
}

func TestASlipOrALimitGetsOneError(t *testing.T) {
	const ab = "states: {a: , b: }\n"
	nested := ""
	for depth := range 17 { // one past the limit
		nested = fmt.Sprintf("states: {s%d: {%s}}", depth, nested)
	}
	for _, slip := range []struct{ text, want string }{
		{"vars: {a: 1}", `needs "states"`},
		{"stats: {a: }\ntransitions: {from: a, to: a}", `did you mean "states"?`},
		{"states: {any: }", "reserved word"},
		{"states: {my-a: , b: }\ninitial: my-a\ntransitions: {from: my-a, to: b}", "cannot be a name"},
		{"states:\n  a: {states: {b: }}\n  b:", `f:3:3: there is already a state "b", on line 2`},
		{"states: {a: {initial: b, states: {c: }}, b: }", `no state "b" here`},
		{ab + "transitions: {from: aa, to: b}", `f:2:21: unknown state "aa"; did you mean "a"?`},
		{ab + "transitions: {from: previous, to: b}", `unknown state "previous"`},
		{ab + "transitions: {from: a, to: any}", `unknown state "any"`},
		{ab + "transitions: {from: [a, any], to: b}", "any stands alone"},
		{ab + "transitions: {from: [], to: b}", "from is empty"},
		{ab + "transitions: {from: a, to: }", "to is empty"},
		{ab + "transitions: {from: a, to: [a, b]}", "weights by state"},
		{ab + "transitions: [{from: a}]", `an entry of transitions needs "to"`},
		{ab + "react: [hit]", "react must be events"},
		{ab + "vars: {v: 1}\ntriggers: {v: 1}", "both a trigger and a variable"},
		{ab + "version: 2\nnovelty: 1", "version 2 is newer"},

		{nested, "limit of 16 levels"},
		{"states: {" + repeated("s#: ", 1002) + "}\ntransitions: {from: s1001, to: s0}", "limit of 1000 states"},
		{ab + "transitions: [" + repeated("{from: a, to: b}", 5001) + "]", "limit of 5000 transitions"},
		{ab + "react: {" + repeated("e#: ", 1001) + "}", "limit of 1000 events"},
		{ab + "triggers: {" + repeated("t#: 1", 201) + "}", "limit of 200 triggers"},
		{"states: {" + repeated("s#: ", 1000) + "}\ntransitions: [" + repeated("{from: any, to: s0}", 201) + "]", "limit of 200000 routes"},
	} {
		_, report := parse(slip.text)
		if problems, _ := report.Err().(diag.Problems); len(problems) != 1 || !strings.Contains(problems.Error(), slip.want) {
			t.Errorf("%.80q: got %.400v, want only %s", slip.text, report.Err(), slip.want)
		}
	}
}

func TestWhichTransitionsCanNeverWin(t *testing.T) {
	for _, pair := range []struct {
		first, second string
		loser         int // 1, 2, or 0 for neither
	}{
		{"from: a", "from: a, when: x > 1", 2},
		{"from: a, when: x > 1", "from: a", 0},
		{"from: a, when: x > 1", "from: a, when: x>1, after: 1s", 2},
		{"from: a, when: chance(1)", "from: a, when: chance(1)", 0},
		{"from: a, after: 1s..2s", "from: a, after: 2s", 2},
		{"from: a, after: 1s..3s", "from: a, after: 2s", 0},
		{"from: a, after: 3s", "from: a, after: 1s..2s", 1},
		{"from: a, after: 3s", "from: a, after: 1s, delay: 5s", 0},
		{"from: a, after: patience", "from: a, after: 9s", 0},
		{"from: a, event: [e, f]", "from: a, event: e", 2},
		{"from: a, event: e", "from: a, event: [e, f]", 0},
		{"from: a", "from: [a, b]", 0},
		{"from: any", "from: b", 2},
		{"from: outer, after: 1s", "from: a, after: 1s", 2},
		{"from: a, after: 1s", "from: outer, after: 1s", 0},
	} {
		chart := mustParse(t, fmt.Sprintf("transitions: [{to: c, %s},\n  {to: c, %s}]\nstates: {outer: {states: {a: , b: }}, c: }", pair.first, pair.second))
		report, loser := new(diag.Report), 0
		chart.Warn(report, []string{"e", "f"})
		for _, warning := range report.Warnings() {
			if strings.Contains(warning.Message, "never win") {
				loser += warning.Pos.Line
			}
		}
		if loser != pair.loser {
			t.Errorf("{%s} then {%s}: got %v, want the loser %d", pair.first, pair.second, report.Warnings(), pair.loser)
		}
	}
}

func TestWarningsOfStatesAndEvents(t *testing.T) {
	chart := mustParse(t, `needs: [from_host]
states:
  start:
  lost: {states: {within_lost: }}
  weightless:
  shadowed:
  end:
transitions:
  - {from: start, to: {end: 1, weightless: 0}, event: [alrm, from_host, quake]}
  - {from: start, to: shadowed, event: quake}
  - {from: end, to: previous}`)
	report := new(diag.Report)
	chart.Warn(report, []string{"alarm"})
	want := []string{
		`f:4:3: warning: the state "lost" is unreachable`,
		`f:5:3: warning: the state "weightless" is unreachable`,
		`f:6:3: warning: the state "shadowed" is unreachable`,
		`f:9:56: warning: nobody sends the event "alrm"; did you mean "alarm"?`,
		`f:9:73: warning: nobody sends the event "quake"; if it comes from elsewhere, list it under "needs"`,
		`f:10:5: warning: this transition can never win: the one on line 9 always fires first`,
	}
	if got := strings.Split(report.Warnings().Error(), "\n"); !slices.Equal(got, want) {
		t.Errorf("got\n%s", report.Warnings().Error())
	}
}
