package diag

import (
	"strings"
	"testing"
)

func TestErrorsComeSortedOnceEachWithACaret(t *testing.T) {
	var r Report
	r.Source("a.yaml", "one: 1\r\ntwo: wlak\r\n")
	r.Errorf(Pos{"a.yaml", 2, 6}, "bad")
	r.Errorf(Pos{"a.yaml", 2, 6}, "bad")
	r.Errorf(Pos{"a.yaml", 1, 0}, "worse")
	r.Warnf(Pos{"a.yaml", 1, 0}, "odd")
	if got, want := r.Err().Error(), "a.yaml:1: worse\na.yaml:2:6: bad\n    two: wlak\n         ^"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if got := r.Warnings().Error(); got != "a.yaml:1: warning: odd" {
		t.Errorf("got %s", got)
	}
}

func TestALongLineIsCutRoundItsCaret(t *testing.T) {
	p := Problem{Pos: Pos{"a", 1, 501}, Source: strings.Repeat(".", 500) + "X" + strings.Repeat(".", 500)}
	lines := strings.Split(p.Error(), "\n")
	if len(lines[1]) > 130 || strings.Index(lines[1], "X") != strings.Index(lines[2], "^") {
		t.Errorf("got\n%s", p.Error())
	}
}

func TestSuggest(t *testing.T) {
	for name, want := range map[string]string{
		"wlak":  `; did you mean "walk"?`,
		"IDLE":  `; did you mean "idle"?`,
		"wiggl": "; expected one of idle, walk",
	} {
		if got := Suggest(name, []string{"walk", "idle"}); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
