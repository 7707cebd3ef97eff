package doc

import (
	"reflect"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
)

type sample struct {
	Count int            `key:"count" default:"3" min:"1" max:"9"`
	Size  *float64       `key:"size" above:"0"`
	Wait  Seconds        `key:"wait" default:"250ms"`
	On    bool           `key:"on"`
	At    geom.Vec3      `key:"at"`
	Color string         `key:"color"`
	Marks Named[float64] `key:"marks"`
	Steps []step         `key:"steps"`
}

type step struct {
	Choice
	Stop *struct{} `key:"stop"`
	Go   *journey  `key:"go"`
}

type journey struct {
	To    string  `key:"to,required,short"`
	Speed float64 `key:"speed" default:"1"`
}

func decode(t *testing.T, text string) (sample, error) {
	report := new(diag.Report)
	s, _ := Decode[sample](report, mustParse(t, text))
	return s, report.Err()
}

func TestDecodeReadsDefaultsAndShortForms(t *testing.T) {
	s, err := decode(t, "{on: True, at: [1, 2, 3], colour: red, marks: {b: 1, a: 2}, steps: [stop, go: home, go: {to: work, speed: 2}]}")
	if err != nil {
		t.Fatal(err)
	}
	got := []any{s.Count, s.Size == nil, s.Wait, s.On, s.At, s.Color, s.Marks[1].Name, s.Marks[1].Value}
	for _, step := range s.Steps {
		got = append(got, step.Chosen)
	}
	want := []any{
		3, true, Seconds(0.25), true, geom.Vec3{X: 1, Y: 2, Z: 3}, "red", "a", 2.0,
		&struct{}{}, &journey{"home", 1}, &journey{"work", 2},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

var wrongValues = map[string]string{
	"cuont: 1":                 `f:1:1: unknown key "cuont"; did you mean "count"?`,
	"count: 1.5":               `f:1:8: count must be a whole number, not "1.5"`,
	"count: 0":                 "at least 1",
	"count: 1e1":               "at most 9",
	"count:":                   "f:1:1: count must be a whole number, not nothing",
	"size: 0":                  "above 0",
	"size: .nan":               "must be a number",
	"wait: -1s":                "must be a duration",
	"on: yes":                  "true or false",
	"at: [1, 2]":               "a list of 3 numbers, not a list of 2",
	"marks: {1a: 1}":           "cannot be a name",
	"marks: [a]":               "names with their values",
	"steps: [~]":               "an entry of steps is missing",
	"steps: go":                `go needs "to"`,
	"steps: {go: {too: a}}":    `did you mean "to"?`,
	"steps: {stop: true}":      "stop takes no value",
	"steps: {go: a, speed: 2}": `"speed" is beside "go"`,
}

func TestAWrongValueGetsOneErrorThatSaysWhy(t *testing.T) {
	for text, want := range wrongValues {
		_, err := decode(t, text)
		if problems, _ := err.(diag.Problems); len(problems) != 1 || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want only %s", text, err, want)
		}
	}
}

func TestOnlyALaterVersionIsTooNew(t *testing.T) {
	for text, want := range map[string]bool{"a: 1": false, "version: 1": false, "version: 2": true} {
		report := new(diag.Report)
		if got := TooNew(report, mustParse(t, text)); got != want || report.Failed() != want {
			t.Errorf("%s: got %v and %v", text, got, report.Err())
		}
	}
}
