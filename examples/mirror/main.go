// Mirror keeps a host's own entities in step with a world's, by its events. Where
// this has a map of sprites, a game would make and remove entities of donburi, ark or its engine.
package main

import (
	"fmt"
	"log"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/worlds"
)

// sprite is the host's own entity.
type sprite struct {
	group, state string
	pose         geom.Pose
}

// mirror is a [worlds.Observer], so it is told of every Step and Restore.
type mirror struct{ sprites map[ecs.Entity]*sprite }

func (m *mirror) Observe(w *worlds.World) error {
	if m.sprites == nil {
		m.rebuild(w)
	}
	for e := range w.Events(worlds.Spawned, worlds.Joined, worlds.Transitioned, worlds.Despawned, worlds.Restored, worlds.Reloaded) {
		switch e.Kind {
		case worlds.Spawned, worlds.Joined, worlds.Transitioned:
			m.refresh(w, e.Entity)
		case worlds.Despawned:
			delete(m.sprites, e.Entity)
		case worlds.Restored, worlds.Reloaded:
			m.rebuild(w)
		}
	}
	return nil
}

func (m *mirror) rebuild(w *worlds.World) {
	m.sprites = map[ecs.Entity]*sprite{}
	for _, e := range w.Frame().Entities {
		m.refresh(w, e.Handle)
	}
}

func (m *mirror) refresh(w *worlds.World, e ecs.Entity) {
	if m.sprites[e] == nil {
		m.sprites[e] = new(sprite)
	}
	m.sprites[e].group, m.sprites[e].state = w.GroupOf(e), w.StateOf(e)
}

// place comes before each drawing, with the alpha of a [worlds.Pacer].
func (m *mirror) place(w *worlds.World, alpha float64) {
	for e, s := range m.sprites {
		s.pose, _ = w.Pose(e, alpha)
	}
}

func main() {
	w, err := worlds.Load("zombies")
	if err != nil {
		log.Fatal(err)
	}
	defer w.Close()
	m := new(mirror)
	for err = w.Watch(m); err == nil && w.Tick() < w.Duration(); err = w.Step() {
		m.place(w, 1)
	}
	if err != nil {
		log.Fatal(err)
	}
	counts := map[string]int{}
	for _, s := range m.sprites {
		counts[s.group+"/"+s.state]++
	}
	fmt.Println(counts)
}
