package worlds_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jostle/jostle/worlds"
)

// example is a fenced block of a page.
//
// Each ```yaml block is a whole scene or a whole behaviour, and one fenced as
// ```yaml wrong must be refused. A block whose first line is a comment of just
// a file's name is also that file for the other blocks of its page, as is a
// block just after an HTML comment of such a name. Where several blocks have one
// name, a block reads the nearest above it, or else the first below.
type example struct {
	line       int
	kind, name string
	text       string
}

var (
	yamlName = regexp.MustCompile(`^# *(\S+\.\w+) *\n`)
	htmlName = regexp.MustCompile(`^<!-- *(\S+\.\w+) *-->$`)
)

func examplesIn(page string) (examples []example) {
	var open *example
	number, indent, before := 0, "", ""
	for line := range strings.Lines(page) {
		number++
		kind, fence := strings.CutPrefix(strings.TrimSpace(line), "```")
		switch {
		case fence && open == nil:
			open = &example{line: number, kind: kind}
			indent, _, _ = strings.Cut(line, "`")
			if match := htmlName.FindStringSubmatch(before); match != nil {
				open.name = match[1]
			}
		case fence:
			if match := yamlName.FindStringSubmatch(open.text); match != nil && strings.HasPrefix(open.kind, "yaml") {
				open.name = match[1]
			}
			examples, open, before = append(examples, *open), nil, ""
		case open != nil:
			open.text += strings.TrimPrefix(line, indent)
		case strings.TrimSpace(line) != "":
			before = strings.TrimSpace(line)
		}
	}
	return examples
}

// checkPage returns what is amiss with a page's examples, and how many it checked.
func checkPage(page string) (amiss []string, checked int) {
	examples, named := examplesIn(page), fstest.MapFS{}
	shared := func(e example) bool { return e.name != "" && e.kind != "yaml wrong" }
	for _, e := range examples {
		if shared(e) && named[e.name] == nil {
			named[e.name] = &fstest.MapFile{Data: []byte(e.text)}
		}
	}
	for _, e := range examples {
		file := &fstest.MapFile{Data: []byte(e.text)}
		if shared(e) {
			named[e.name] = file
		}
		if !strings.HasPrefix(e.kind, "yaml") {
			continue
		}
		if e.name == "" {
			e.name = "example.yaml"
		}
		files := maps.Clone(named)
		files[e.name] = file
		checked++
		switch warnings, err := worlds.Check(e.name, worlds.FS(files)); {
		case e.kind == "yaml wrong" && err == nil:
			amiss = append(amiss, fmt.Sprintf("%d: this is marked as wrong, but is accepted", e.line))
		case e.kind != "yaml wrong" && (err != nil || warnings != nil):
			amiss = append(amiss, fmt.Sprintf("%d: errors: %v\nwarnings: %v", e.line, err, warnings))
		}
	}
	return amiss, checked
}

func TestEveryExampleInTheDocsLoads(t *testing.T) {
	pages, _ := filepath.Glob("../docs/*.md")
	front, _ := filepath.Glob("../README.md")
	total := 0
	for _, name := range append(front, pages...) {
		page, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		amiss, checked := checkPage(string(page))
		total += checked
		for _, problem := range amiss {
			t.Errorf("%s:%s", name, problem)
		}
	}
	if total == 0 {
		t.Error("no example was found")
	}
}

func TestTheCheckOfExamplesFindsWhatIsAmiss(t *testing.T) {
	page := strings.ReplaceAll(`~~~yaml
agents: {people: {spawn: {points: few.csv}, behaviour: it.fsm.yaml}}
~~~
<!-- few.csv -->
~~~csv
x,z
1,2
~~~
  ~~~yaml
  # it.fsm.yaml
  states: {a: }
  ~~~
~~~yaml
states: {a: , unreached: }
~~~
~~~yaml wrong
states: {a: }
~~~
`, "~", "`")
	amiss, checked := checkPage(page)
	if checked != 4 || len(amiss) != 2 || !strings.HasPrefix(amiss[0], "13:") || !strings.HasPrefix(amiss[1], "16:") {
		t.Errorf("it checked %d, and found %q", checked, amiss)
	}
}

func TestTheGoInTheGuideIsThatOfTheExamples(t *testing.T) {
	for name, file := range map[string]string{"../docs/embedding.md": "example_embed_test.go", "../README.md": "example_test.go"} {
		page, err := os.ReadFile(name)
		source, other := os.ReadFile(file)
		succeed(t, err, other)
		bodies, blocks := strings.ReplaceAll(string(source), "\n\t", "\n"), 0
		for _, e := range examplesIn(string(page)) {
			if e.kind != "go" {
				continue
			}
			if blocks++; !regexp.MustCompile(regexp.QuoteMeta("() {\n"+e.text) + `(}\n|// Output)`).MatchString(bodies) {
				t.Errorf("%s:%d: this is not the body of an example", name, e.line)
			}
		}
		if blocks == 0 {
			t.Errorf("%s has no Go", name)
		}
	}
}
