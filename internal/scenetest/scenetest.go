// Package scenetest runs scenes that tests write out.
package scenetest

import (
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/worlds"
)

// Files returns a scene as scene.yaml, with further files as names and texts in turn. The
// tabs that indent the texts within a test are dropped.
func Files(scene string, more ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for all := append([]string{"scene.yaml", scene}, more...); len(all) > 0; all = all[2:] {
		var text []byte
		for line := range strings.Lines(strings.TrimPrefix(all[1], "\n")) {
			text = append(text, strings.TrimLeft(line, "\t")...)
		}
		files[all[0]] = &fstest.MapFile{Data: text}
	}
	return files
}

// World is a world whose errors end the test.
type World struct {
	*worlds.World
	t testing.TB
}

// Load returns the world of Files, and closes it when the test ends.
func Load(t testing.TB, scene string, more ...string) World {
	t.Helper()
	return Open(t, "scene.yaml", worlds.FS(Files(scene, more...)))
}

// Open is worlds.Load for a test.
func Open(t testing.TB, name string, with ...worlds.Option) World {
	t.Helper()
	w, err := worlds.Load(name, with...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return World{w, t}
}

// Refusal returns the error of loading Files. There must be one.
func Refusal(t testing.TB, scene string, more ...string) string {
	t.Helper()
	w, err := worlds.Load("scene.yaml", worlds.FS(Files(scene, more...)))
	if err == nil {
		w.Close()
		t.Fatalf("this was not refused:\n%s", scene)
	}
	return err.Error()
}

// Run steps the world, and returns its entities in order of ID. They are good until it next steps.
func (w World) Run(ticks int) []worlds.Entity {
	w.t.Helper()
	for range ticks {
		if err := w.Step(); err != nil {
			w.t.Fatal(err)
		}
	}
	return w.Frame().Entities
}

// Backstage returns what the world offers to tools.
func (w World) Backstage() backstage.World { return backstage.Of(w.World) }

// Field returns the field of an expression.
func (w World) Field(expression string) (backstage.Field, error) {
	return w.Backstage().Field(expression)
}

// Texts returns an expression's first column for each entity, in order of ID.
func (w World) Texts(expression string) (texts []string) {
	w.t.Helper()
	field, err := w.Field(expression)
	if err != nil {
		w.t.Fatal(err)
	}
	for _, e := range w.Frame().Entities {
		texts = append(texts, string(field.Append(nil, e.Handle, 0)))
	}
	return texts
}

// Numbers is Texts for a number. It leaves out the entities to which that does not apply.
func (w World) Numbers(expression string) (numbers []float64) {
	w.t.Helper()
	for _, text := range w.Texts(expression) {
		if x, err := strconv.ParseFloat(text, 64); err == nil {
			numbers = append(numbers, x)
		} else if text != "" {
			w.t.Fatal(err)
		}
	}
	return numbers
}
