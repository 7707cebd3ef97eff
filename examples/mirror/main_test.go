package main

import (
	"errors"
	"testing"

	"github.com/jostle/jostle/worlds"
)

func TestTheMirrorMatchesEveryFrame(t *testing.T) {
	w, err := worlds.Load("zombies")
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	m, start, kinds := new(mirror), w.Snapshot(nil), map[worlds.EventKind]bool{}
	err = w.Watch(m)
	for i := 0; i < 400 && err == nil; i++ {
		if i == 390 {
			err = w.Restore(start)
		} else if err = w.Step(); i%50 == 0 {
			err = errors.Join(err, w.Despawn(w.First("people")))
		}
		for e := range w.Events() {
			kinds[e.Kind] = true
		}
		m.place(w, 1)
		frame := w.Frame()
		for _, e := range frame.Entities {
			group, s := frame.Groups[e.Group], m.sprites[e.Handle]
			if len(m.sprites) != len(frame.Entities) || s == nil || s.group != group.Name || s.state != group.States[e.State].Name || s.pose.At != e.Position {
				t.Fatalf("at tick %d, id %d is mirrored as %v", frame.Tick, e.ID, s)
			}
		}
	}
	if err != nil || len(kinds) != 5 {
		t.Errorf("it saw %v: %v", kinds, err)
	}
}
