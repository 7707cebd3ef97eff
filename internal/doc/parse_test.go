package doc

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/diag"
)

func parse(text string) (*Node, error) {
	report := new(diag.Report)
	n := Parse(report, "f", []byte(text))
	return n, report.Err()
}

func mustParse(t *testing.T, text string) *Node {
	t.Helper()
	n, err := parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// spell writes a tree on one line.
func spell(n *Node) string {
	var items []string
	for _, item := range n.Items {
		items = append(items, strings.TrimPrefix(item.Key+"="+spell(item), "="))
	}
	return [...]string{Null: "~", Scalar: n.Text, List: fmt.Sprint(items), Map: "{" + strings.Join(items, " ") + "}"}[n.Kind]
}

var readable = map[string]string{
	"a: 1\nb: [x, ~, 'null']\nc:":                         "{a=1 b=[x ~ null] c=~}",
	`{"a": {"b": [1, true]}}`:                             "{a={b=[1 true]}}",
	"\ufeffa: 1\r\nb: 2\r\n":                              "{a=1 b=2}",
	"---\na: 1\n---\n":                                    "{a=1}",
	"a: &x {p: 1, q: 2}\nb: {q: 3, <<: *x}":               "{a={p=1 q=2} b={q=3 p=1}}",
	"a: {<<: [{p: 1}, {p: 2, color: 3}], colour: 4}":      "{a={p=1 colour=4}}",
	"a: x != 1 and ! y\nb: '! z'\nc: !!str 5 # no ! here": "{a=x != 1 and ! y b=! z c=5}",
}

func TestParse(t *testing.T) {
	for text, want := range readable {
		if got := spell(mustParse(t, text)); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

var slips = map[string]string{
	"":                             "f: it is empty",
	"a: 1\n---\nb: 2":              "f:3:1: a second YAML document",
	"a: 1\na: 2":                   `f:2:1: "a" is given twice`,
	"behavior: 1\nbehaviour: 2":    "is given twice",
	"a:\n\tb: 1":                   "spaces, not tabs",
	"a: {when: count(b, 2) > 1}":   "f:1:11: a comma cuts this expression short",
	"a: [max(1, 2), 0, 0]":         "f:1:5: a comma cuts this expression short",
	"a: {when: b ? c : d}":         "needs quotes",
	"when: b ? c : d":              "needs quotes",
	"when: 'a' == state":           "needs quotes",
	"a: [1, 2\nb: 3":               "is a bracket left open?",
	"color: #f80":                  "f:1:1: # begins a comment",
	"a: {color: #f80}\nb: 1\nc: 2": "f:1:12: # begins a comment",
	"when: !afraid":                "f:1:7: YAML reads !afraid as a tag",
	"when: ! afraid":               "f:1:7: YAML reads ! as a tag",
	"é: {when: ! afraid}":          "f:1:11: YAML reads ! as a tag",
	"a:\u00a01\nb: 2":              "f:1:3: this is a no-break space",
	"```yaml\na: 1\n```":           "f:1:1: this is a Markdown fence",
	"[a]: 1":                       "a key must be a word",
	"'': 1":                        "a key must be a word",
	"<<: 1":                        "<< merges keys and values",
	"a: &a [*a]":                   "limit of 64 levels",
}

func checkRefused(t *testing.T, text, want string) {
	t.Helper()
	_, err := parse(text)
	if problems, _ := err.(diag.Problems); len(problems) != 1 || !strings.Contains(err.Error(), want) {
		t.Errorf("%.40q: got %.300v, want only %s", text, err, want)
	}
}

func TestASlipGetsOneErrorThatSaysWhy(t *testing.T) {
	for text, want := range slips {
		checkRefused(t, text, want)
	}
}

func TestLimits(t *testing.T) {
	var laughs, keys strings.Builder
	laughs.WriteString("a0: &a0 [x, x]\n")
	for i := range 25 {
		fmt.Fprintf(&laughs, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for i := range MaxKeys + 1 {
		fmt.Fprintf(&keys, "k%d: 1\n", i)
	}
	checkRefused(t, laughs.String(), "limit of 100000 values")
	checkRefused(t, "[&a "+strings.Repeat("x", 1<<16)+strings.Repeat(", *a", 200)+"]", "aliases expand to more than the limit of 8 MiB")
	checkRefused(t, keys.String(), "limit of 10000 keys")
	checkRefused(t, strings.Repeat("[", 100)+strings.Repeat("]", 100), "limit of 64 levels")
	checkRefused(t, strings.Repeat(" ", MaxBytes+1), "over the limit of 8 MiB")
}

func TestWithinFindsACharacterHoweverItsScalarIsWritten(t *testing.T) {
	for text, want := range map[string]string{
		"a: b + X":                  "f:1:8",
		"a: 'b + X'":                "f:1:9",
		"a: 'b == ''c'' or X'":      "f:1:19",
		"a: &name b + X":            "f:1:14",
		"a: é and\n  c or X":        "f:2:8",
		"a: >\n  b > 1\n\n  or X\n": "f:4:6",
	} {
		n := mustParse(t, text).Get("a")
		before, _, _ := strings.Cut(n.Text, "X")
		if got := n.Within(len([]rune(before))).String(); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestSetFollowsAndMakesPaths(t *testing.T) {
	root := mustParse(t, "{a: {behavior: [1, {b: 2}]}, c: }")
	for _, path := range []string{"a.behaviour.1.b", "a.behaviour.1", "c.d.e"} {
		value := mustParse(t, "9")
		if err := root.Set(path, value); err != nil || value.Path() != path {
			t.Errorf("%s: it is at %s (%v)", path, value.Path(), err)
		}
	}
	if got, want := spell(root), "{a={behavior=[1 9]} c={d={e=9}}}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, path := range []string{"", "a..b", "a.behaviour.2", "a.behaviour.x", "c.d.e.f"} {
		if root.Set(path, mustParse(t, "9")) == nil {
			t.Errorf("%q was not refused", path)
		}
	}
}

// FuzzParse holds that any text gives a well-linked tree or an error, and that any tree can be decoded.
func FuzzParse(f *testing.F) {
	for _, seeds := range []map[string]string{readable, slips, wrongValues} {
		for text := range seeds {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		root, err := parse(text)
		if root == nil {
			if err == nil {
				t.Fatal("there is neither a tree nor an error")
			}
			return
		}
		for todo := []*Node{root}; len(todo) > 0; todo = append(todo[1:], todo[0].Items...) {
			for _, item := range todo[0].Items {
				if item.Parent != todo[0] || item.Within(len(item.Text)).Line < 1 {
					t.Fatalf("%s is out of place", item.Path())
				}
			}
		}
		report := new(diag.Report)
		if _, ok := Decode[sample](report, root); ok == report.Failed() {
			t.Fatalf("Decode says %v, and reports %v", ok, report.Err())
		}
	})
}
