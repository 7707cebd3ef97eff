package worlds_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/scenetest"
)

var edits = flag.Uint64("edits", 60, "how many random scenes to spoil")

// A fuzzer that changes bytes seldom gets past the parser. This one edits a scene as a careless person would.
func TestEditedScenesArePlacedOrHarmless(t *testing.T) {
	placed := regexp.MustCompile(`^scene\.yaml(:\d+:\d+)?: `)
	library := libraryOfValues(t)
	for seed := range *edits {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			text := carelessScene(seed, library)
			defer func() {
				if fault := recover(); fault != nil {
					t.Errorf("panic: %v\n%s", fault, debug.Stack())
				}
				if t.Failed() {
					t.Log("the scene was:\n" + text)
				}
			}()
			if err := runBriefly(text, 16); err != nil && !placed.MatchString(err.Error()) {
				t.Error(err)
			}
		})
	}
}

// libraryOfValues returns those of other tests' scenes, and of the manual's.
func libraryOfValues(t *testing.T) (library []*doc.Node) {
	texts := append([]string{everyKey, fuzzedBehaviour}, spoilable...)
	pages, _ := filepath.Glob("../docs/*.md")
	for _, name := range pages {
		page, err := os.ReadFile(name)
		succeed(t, err)
		for _, e := range examplesIn(string(page)) {
			if e.kind == "yaml" {
				texts = append(texts, e.text)
			}
		}
	}
	for _, text := range texts {
		library = append(library, nodesOf(parsed(unmark.Replace(text)))...)
	}
	return slices.DeleteFunc(library, func(n *doc.Node) bool { return bulky.MatchString(written(n)) })
}

func carelessScene(seed uint64, library []*doc.Node) string {
	r := rand.New(rand.NewPCG(seed, 1))
	scene := someScene(r)
	donors := slices.Concat(nodesOf(scene), nodesOf(scene), nodesOf(someScene(r)), library)
	for range 1 + r.IntN(2) {
		edit(r, nodesOf(scene), donors)
	}
	return written(scene)
}

// someScene returns one near the origin, whose numbers are small enough to serve as counts.
func someScene(r *rand.Rand) *doc.Node {
	for {
		if a := newAuthor(r.Uint64()); a.origin == (geom.Vec3{}) {
			return parsed(strings.ReplaceAll(a.String(), "1e4", "90"))
		}
	}
}

// parsed returns nil for a text with an error.
func parsed(text string) *doc.Node {
	var report diag.Report
	if root := doc.Parse(&report, "scene.yaml", scenetest.Files(text)["scene.yaml"].Data); !report.Failed() {
		return root
	}
	return nil
}

// nodesOf lists all that lie below one.
func nodesOf(n *doc.Node) (all []*doc.Node) {
	for _, item := range n.Items {
		all = append(append(all, item), nodesOf(item)...)
	}
	return all
}

func edit(r *rand.Rand, nodes, donors []*doc.Node) {
	pick := func(from []*doc.Node, wanted func(*doc.Node) bool) *doc.Node {
		for range 2000 {
			if n := from[r.IntN(len(from))]; wanted(n) {
				return n
			}
		}
		return from[0]
	}
	keyed := func(n *doc.Node) bool { return n.Parent.Kind == doc.Map }
	named := func(n *doc.Node) bool { return keyed(n) && n.Parent.Parent != nil && n.Parent.Parent.Parent == nil }
	n := pick(nodes, func(n *doc.Node) bool { return keyed(n) || r.IntN(8) == 0 })
	become := func(text string) {
		if file := parsed("value: " + text); file != nil { // an earlier edit may have doubled a key
			value := file.Items[0]
			n.Kind, n.Quoted, n.Text, n.Items = value.Kind, value.Quoted, value.Text, value.Items
			for _, item := range n.Items {
				item.Parent = n
			}
		}
	}
	switch r.IntN(9) {
	case 0:
		n.Parent.Items = slices.DeleteFunc(n.Parent.Items, func(item *doc.Node) bool { return item == n })
	case 1:
		become(slips[r.IntN(len(slips))])
	case 2:
		become(written(pick(donors, keyed)))
	case 3:
		become(written(pick(donors, func(d *doc.Node) bool { return d != n && d.Key == n.Key })))
	case 4: // a name for another
		n = pick(nodes, func(n *doc.Node) bool { return doc.IsName(n.Text) })
		become(pick(nodes, named).Key + []string{"", "", "", "", ".stretch", ".chunks"}[r.IntN(6)])
	case 5:
		pick(nodes, named).Key = pick(nodes, named).Key
	case 6:
		n.Key = pick(donors, keyed).Key
	default: // a key that goes with one beside it elsewhere
		fellow := pick(donors, func(d *doc.Node) bool { return d.Key == n.Key && d.Parent != n.Parent }).Parent
		if more := fellow.Items[r.IntN(len(fellow.Items))]; n.Parent.Get(more.Key) == nil {
			n = &doc.Node{Key: more.Key, Parent: n.Parent}
			become(written(more))
			n.Parent.Items = append(n.Parent.Items, n)
		}
	}
}

var plainScalar = regexp.MustCompile(`^-?[\w.]+$`)

func written(n *doc.Node) string {
	var items []string
	for _, item := range n.Items {
		if items = append(items, written(item)); n.Kind == doc.Map {
			items[len(items)-1] = strconv.Quote(item.Key) + ": " + items[len(items)-1]
		}
	}
	switch {
	case n.Kind == doc.Map:
		return "{" + strings.Join(items, ", ") + "}"
	case n.Kind == doc.List:
		return "[" + strings.Join(items, ", ") + "]"
	case n.Kind == doc.Null:
		return "null"
	case !n.Quoted && plainScalar.MatchString(n.Text):
		return n.Text
	}
	return strconv.Quote(n.Text)
}
