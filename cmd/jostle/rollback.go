package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/jostle/jostle/worlds"
)

// rollback finds state that snapshots miss. At each tick it takes a second
// world some ticks back, runs it to the present, and compares the two.
type rollback struct {
	twin  *worlds.World
	depth int
	past  []moment // the oldest first
}

type moment struct {
	tick     int64
	commands []worlds.Command // that led to it
	snapshot []byte
}

func (r *rollback) Observe(w *worlds.World) error {
	for range w.Events(worlds.Restored) {
		r.past = nil
	}
	var spare []byte
	if len(r.past) > r.depth {
		spare, r.past = r.past[0].snapshot[:0], r.past[1:]
	}
	r.past = append(r.past, moment{w.Tick(), w.Commands(), w.Snapshot(spare)})
	if err := r.twin.Restore(r.past[0].snapshot); err != nil {
		return err
	}
	for _, m := range r.past[1:] {
		for _, c := range m.commands {
			if err := r.twin.Queue(c); err != nil {
				return err
			}
		}
		if err := r.twin.Step(); err != nil {
			return err
		}
	}
	if r.twin.Hash() != w.Hash() {
		return fmt.Errorf("rolled back from tick %d to %d, the world goes differently in %s", w.Tick(), r.past[0].tick, differing(w, r.twin))
	}
	return nil
}

// differing names the components and resources in which two worlds of one scene differ.
func differing(a, b *worlds.World) string {
	_, ours := a.Digests()
	_, theirs := b.Digests()
	var names []string
	for _, part := range ours {
		if !slices.Contains(theirs, part) {
			names = append(names, part.Name)
		}
	}
	return cmp.Or(strings.Join(names, ", "), "its entities")
}
