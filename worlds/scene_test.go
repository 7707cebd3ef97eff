package worlds_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

func TestASceneFromGoRunsAsItsFileDoes(t *testing.T) {
	var s worlds.Scene
	s.Set("terrain.file", &geom.Mesh{Vertices: []geom.Vec3{{X: -9, Z: -9}, {Y: 0.1, Z: 9}, {X: 9, Z: -9}}, Faces: [][]int32{{0, 1, 2}}})
	s.Set("agents.zebras", worlds.Keys{"spawn": worlds.Keys{"count": uint8(5)}, "color": "#f80", "radius": "0.2..0.3", "collide": true})
	s.Set("agents.ants.spawn.points", []geom.Vec3{{X: 1e-7}, {Z: 1}})
	s.Set("agents.ants.vars", map[string]any{"far": 1e21, "foe": nil, "größe": "1 > 2 ? 3 : 4"})
	s.Add("agents.ants.steer", "wander", worlds.Keys{"separate": worlds.Keys{}})
	s.Add("timeline", worlds.Keys{"time": 250 * time.Millisecond, "configure": worlds.Keys{"agents.ants.radius": float32(0.1)}})
	built, err := s.Load()
	succeed(t, err)
	defer built.Close()
	again, err := built.Source().Load()
	succeed(t, err)
	defer again.Close()
	written := scenetest.Load(t, `
		terrain: {file: floor.obj}
		agents:
		  zebras: {spawn: {count: 5}, color: '#f80', radius: 0.2..0.3}
		  ants: {spawn: {points: [[1e-7, 0, 0], [0, 0, 1]]}, vars: {far: 1e21, foe: nobody, größe: 4}, steer: [wander, separate]}
		timeline: [{time: 250ms, configure: {agents.ants.radius: 0.1}}]`,
		"floor.obj", "v -9 0 -9\nv 0 0.1 9\nv 9 0 -9\nf 1 2 3")
	for range 20 {
		succeed(t, built.Step(), again.Step(), written.Step())
	}
	if built.Hash() != written.Hash() || again.Hash() != written.Hash() {
		t.Errorf("this went another way:\n%s", &s)
	}
}

func TestSlipsInASceneFromGo(t *testing.T) {
	loop := worlds.Keys{}
	loop["a"], loop["b"] = loop, loop
	for want, slip := range map[string]func(*worlds.Scene){
		"radus: 1":         func(s *worlds.Scene) { s.Set("agents.people.radus", 1) },
		"cannot hold a fu": func(s *worlds.Scene) { s.Set("seed", t.Name) },
		"only through map": func(s *worlds.Scene) { s.Set("seed", 1); s.Set("seed.low", 1) },
		"not a list":       func(s *worlds.Scene) { s.Set("seed", 1); s.Add("seed", 1) },
		"must be finite":   func(s *worlds.Scene) { s.Set("gravity", geom.Vec3{Y: math.NaN()}) },
		"holds itself":     func(s *worlds.Scene) { s.Set("vars", loop) },
	} {
		s := new(worlds.Scene)
		slip(s)
		if _, err := s.Load(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
