package worlds_test

import (
	"cmp"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/manual"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/internal/schema"
	"github.com/jostle/jostle/worlds"
)

var rewrite = flag.Bool("reference", false, "write the tables of the reference and the gallery anew")

const referencePage = "../docs/reference.md"

// reference reads the scene's schema, which takes in that of behaviours.
type reference struct {
	definitions *doc.Node
	titles      map[string]string // of the definitions that have a table. The rest are spelt out where they are used
}

func readReference(t *testing.T) reference {
	text, _, err := backstage.Schemas()
	file, other := os.ReadFile(referencePage)
	succeed(t, err, other)
	r := reference{doc.Parse(new(diag.Report), "schema", text).Get("definitions"), map[string]string{}}
	title := ""
	for _, match := range regexp.MustCompile(`(?m)^#+ (.*)|^<!-- table (\S+)`).FindAllStringSubmatch(string(file), -1) {
		if title = cmp.Or(match[1], title); match[2] != "" {
			r.titles[match[2]] = title
		}
	}
	return r
}

func said(n *doc.Node, key string) string { return cmp.Or(n.Get(key), new(doc.Node)).Text }

// formOf returns the first of the forms that a value may take, which is the fullest.
func formOf(n *doc.Node) *doc.Node {
	if forms := cmp.Or(n.Get("allOf"), n.Get("anyOf")); forms != nil {
		return forms.Items[0]
	}
	return nil
}

func nameOf(n *doc.Node) string { return strings.TrimPrefix(said(n, "$ref"), "#/definitions/") }

// keys returns a definition's, each in its first spelling. One that is only ever embedded has those that come from it.
func (r reference) keys(name string) (keys []*doc.Node) {
	if definition := r.definitions.Get(name); definition != nil {
		keys = slices.Clone(cmp.Or(formOf(definition).Get("properties"), new(doc.Node)).Items)
		return slices.CompactFunc(keys, func(a, b *doc.Node) bool { return doc.SameKey(a.Key, b.Key) })
	}
	for _, other := range r.definitions.Keys() {
		if keys = slices.DeleteFunc(r.keys(other), func(k *doc.Node) bool { return said(k, schema.From) != name }); len(keys) > 0 {
			break
		}
	}
	return keys
}

func (r reference) link(name string) string {
	return fmt.Sprintf("[%s](#%s)", strings.ToLower(r.titles[name]), manual.Anchor(r.titles[name]))
}

// kinds is the words for the schema's kinds of node, where they are not its name.
var kinds = map[string]string{
	"shape": "[shape](#shapes)", "steering": "[steering](#steering)", "action": "[actions](#actions)", "clip": "[clip](#clips)",
	"behaviour": "file or [behaviour](#behaviour)", "tint": "colour or [ramp](#ramps)", "reactions": "[actions](#actions) by event",
	"points": "list of points, or file", "assignments": "values by path", "destination": "name or weights", "clips": "name, list or weights",
	"leg": "name or list", "name": "word",
}

// value says what a value may be, and names the definition within it that has no table.
func (r reference) value(n *doc.Node) (words, inner string) {
	if form := formOf(n); form != nil {
		if forms := n.Get("anyOf"); forms != nil && forms.Items[1].Get("pattern") != nil {
			return "duration", ""
		}
		return r.value(form)
	}
	switch name := nameOf(n); {
	case r.titles[name] != "":
		return r.link(name), ""
	case strings.Contains(name, "."):
		return "", name
	case name != "":
		return cmp.Or(kinds[name], name), ""
	case n.Get("minItems") != nil:
		return said(n, "minItems") + " numbers" + bounds(n.Get("items")), ""
	case n.Get("items") != nil:
		words, inner = r.value(n.Get("items"))
		return strings.TrimSuffix("list: "+words, ": "), inner
	case said(n, "type") == "object":
		words, inner = r.value(n.Get("additionalProperties"))
		return "by name: " + words, inner
	}
	plain := map[string]string{"string": "word", "boolean": "true or false", "integer": "whole number", "number": "number"}
	return plain[said(n, "type")] + bounds(n), ""
}

func bounds(n *doc.Node) string {
	least, above, most := said(n, "minimum"), said(n, "exclusiveMinimum"), said(n, "maximum")
	switch {
	case least != "" && most != "":
		return ", " + least + " to " + most
	case above != "" && most != "":
		return ", above " + above + " to " + most
	case least != "":
		return ", from " + least
	case above != "":
		return ", above " + above
	}
	return ""
}

// literal matches the defaults that are written as they would be in a file.
var literal = regexp.MustCompile(`^([-\d.\[\], ]+s?|true|false|ghost|varying|closest|radius \*.*)$`)

func capital(text string) string {
	at := len(text) - len(strings.TrimLeft(text, "["))
	return text[:at] + strings.ToUpper(text[at:min(at+1, len(text))]) + text[min(at+1, len(text)):]
}

// addRows adds a definition's keys, and those within them. The page's prose speaks for those that are left out.
func (r reference) addRows(t *manual.Table, name, prefix string) {
	var shared []string
	for _, key := range r.keys(name) {
		from := said(key, schema.From)
		if from == "settings" || from == "cue actions" || from == "steer.weighted" && name != from {
			continue
		}
		if from != name && r.titles[from] != "" {
			shared = append(shared, r.link(from))
			continue
		}
		words, inner := r.value(key)
		label, otherwise := "`"+prefix+key.Key+"`", said(key, schema.Otherwise)
		for _, mark := range [][2]string{{schema.Live, " ●"}, {schema.Setting, " ◆"}, {schema.Short, " ★"}} {
			if key.Get(mark[0]) != nil {
				label += mark[1]
			}
		}
		required := key.Parent.Parent.Get("required").Each()
		switch {
		case slices.ContainsFunc(required, func(n *doc.Node) bool { return n.Text == key.Key }):
			otherwise = "required"
		case literal.MatchString(otherwise):
			otherwise = "`" + otherwise + "`"
		case otherwise == "" && words == "true or false":
			otherwise = "`false`"
		}
		help, _, _ := strings.Cut(said(key, "description"), "\n")
		t.Rows = append(t.Rows, []string{label, capital(words + bounds(key)), said(key, schema.Unit), capital(otherwise), strings.TrimSuffix(help, ".")})
		if inner != "" {
			r.addRows(t, inner, prefix+key.Key+".")
		}
	}
	if shared != nil {
		t.Rows = append(t.Rows, []string{prefix + "…", "", "", "", "The keys of " + strings.Join(slices.Compact(shared), " and ")})
	}
}

// keepCurrent compares a page's tables with what they should be, or with -reference writes them.
func keepCurrent(t *testing.T, name string, tables ...manual.Table) {
	old, err := os.ReadFile(name)
	page := string(old)
	for i := 0; i < len(tables) && err == nil; i++ {
		page, err = tables[i].Into(page)
	}
	if succeed(t, err); *rewrite {
		succeed(t, os.WriteFile(name, []byte(page), 0o666))
	} else if page != string(old) {
		t.Errorf("%s is out of date: run make reference", name)
	}
}

func TestTheReferenceIsCurrent(t *testing.T) {
	r := readReference(t)
	var tables []manual.Table
	for name := range r.titles {
		table := manual.NewTable(name, "Key | Value | Unit | Default | Meaning")
		if r.addRows(&table, name, ""); table.Rows == nil {
			t.Errorf("the schema has no %s", name)
		}
		tables = append(tables, table)
	}
	keepCurrent(t, referencePage, tables...)
}

func TestTheGalleryIsCurrent(t *testing.T) {
	table := manual.NewTable("gallery", "Picture | Scene")
	for _, scene := range worlds.BuiltIns() {
		pictures, _ := fs.Glob(os.DirFS("../docs"), "images/"+scene.Name+".???")
		if len(pictures) == 0 {
			t.Fatalf("%s needs a picture: add it to make pictures", scene.Name)
		}
		table.Add("![%s](%s) | **[%[1]s](../worlds/scenes/%[1]s/%[1]s.yaml)**. %[3]s", scene.Name, pictures[0], scene.About)
	}
	keepCurrent(t, "../docs/gallery.md", table)
}

// everyKnob has each thing that can be configured, and gives none of them a value.
const everyKnob = `
shapes: {floor: {plane: [4, 4], cells: 4}, post: {box: [1, 1, 1], at: [9, 0, 0]}}
obstacles: [post]
vars: {v: 0}
zones: {z: {shape: floor}}
agents: {people: {spawn: {count: 1}, vars: {v: 0}}, later: {spawn: {rate: 0}}}
walkers: {hoppers: {surface: floor, spawn: {count: 1}}}
sand: {dune: {shape: {plane: [1, 1]}}}
balls: {marbles: {surface: dune, spawn: {count: 1}}}
bodies: {crate: {shape: {box: [1, 1, 1]}, wind: {velocity: [0, 0, 0]}}}
soft:
  rag: {type: cloth, shape: {plane: [1, 1], cells: 2}, rest: {position: rest_position}}
  cube: {type: solid, shape: {box: [1, 1, 1]}, cell_size: 1, rest: {shape: {box: [1, 2, 1]}}}
constraints: {tie: {type: attach, of: rag, to: floor, slide: {}}}
`

// visit calls do with the path of each key that a scene has, or might have without a new name.
func (r reference) visit(name string, written *doc.Node, prefix string, do func(path string, key *doc.Node)) {
	for _, key := range r.keys(name) {
		path, form, names := prefix+key.Key, formOf(key), written.Get(key.Key)
		if named := formOf(form); said(named, "type") == "object" {
			of := strings.Replace(nameOf(named.Get("additionalProperties")), "shape", "scene.Shape", 1)
			for _, each := range names.Keys() {
				do(path+"."+each, key)
				r.visit(of, names.Get(each), path+"."+each+".", do)
			}
			continue
		}
		if do(path, key); strings.Contains(nameOf(form), ".") {
			r.visit(nameOf(form), names, path+".", do)
		}
	}
}

func TestTheReferenceIsTrue(t *testing.T) {
	r := readReference(t)
	w, groups := scenetest.Load(t, everyKnob), map[string]worlds.Entity{}
	for _, e := range w.Frame().Entities {
		groups[w.Groups()[e.Group].Name] = e
	}
	marked, live, compared := map[string]bool{}, map[string]bool{}, 0
	r.visit("worlds.sceneFile", doc.Parse(new(diag.Report), "scene", []byte(everyKnob)), "", func(path string, key *doc.Node) {
		name, err := key.Key+" of "+said(key, schema.From), w.Configure(path, 1)
		marked[name] = key.Get(schema.Live) != nil
		live[name] = live[name] || err == nil || !strings.Contains(err.Error(), "can change during a run")

		_, group, _ := strings.Cut(strings.TrimSuffix(path, "."+key.Key), ".")
		e, exists := groups[group]
		want := strings.NewReplacer("true", "1", "false", "0", "s", "").Replace(said(key, schema.Otherwise))
		if _, err := strconv.ParseFloat(want, 64); err != nil || !exists || key.Get(schema.Setting) == nil {
			return
		}
		field, err := w.Field(key.Key)
		succeed(t, err)
		if compared++; string(field.Append(nil, e.Handle, 0)) != want {
			t.Errorf("%s is %s by default, and not %s", path, field.Append(nil, e.Handle, 0), want)
		}
	})
	for name := range marked {
		if marked[name] != live[name] {
			t.Errorf("%s is marked as live: %v, and can be configured: %v", name, marked[name], live[name])
		}
	}
	if compared < 20 {
		t.Errorf("only %d defaults were compared", compared)
	}
}
