package animate_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/corpus"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

// cast is characters, by the keys that make them and the files that those name.
var cast = map[string][]string{
	"humanoid":  {"height: 1.75"},
	"mannequin": {"file: AnimationLibrary_Godot_Standard.gltf, height: 1.75", "AnimationLibrary_Godot_Standard.gltf", "AnimationLibrary_Godot_Standard.bin"},
	"knight":    {"file: KayKit_Knight.glb, height: 1.5", "KayKit_Knight.glb"},
	"fox":       {"file: Fox.glb, height: 1.1", "Fox.glb"},
	"cesium":    {"file: CesiumMan.gltf, height: 1.75", "CesiumMan.gltf"},
	"capture":   {"height: 1.75, clips: {walk: cmu_02_01_walk.bvh}", "cmu_02_01_walk.bvh"},
}

// load returns a scene in which WHO stands for the keys of one of the cast.
func load(t *testing.T, who, scene string) scenetest.World {
	t.Helper()
	files := scenetest.Files(strings.ReplaceAll(scene, "WHO", cast[who][0]))
	for _, name := range cast[who][1:] {
		data := corpus.Read(t, "characters/"+name)
		file := *files["scene.yaml"]
		file.Data, files[name] = data, &file
	}
	return scenetest.Open(t, "scene.yaml", worlds.FS(files), worlds.Threads(1))
}

// stairs rise 0.17 m for each 0.3 m, from x = 2 to a landing.
func stairs() string {
	shapes := []string{"{plane: [60, 60]}"}
	for i := range 12 {
		n := float64(i)
		shapes = append(shapes, fmt.Sprintf("{box: [%g, %g, 60], at: [%g, %g, 0]}", 12-0.3*n, 0.17*(n+1), 8+0.15*n, 0.085*(n+1)))
	}
	return "terrain: [" + strings.Join(shapes, ", ") + "]"
}

func stairHeight(x float64) float64 { return 0.17 * geom.Clamp(float64(int((x-2)/0.3+100)-99), 0, 12) }

// bones returns where each of an agent's is in the world.
func bones(w scenetest.World, agent int) (all []geom.Pose) {
	frame := w.Frame()
	e := &frame.Entities[agent]
	for _, b := range frame.Pose(e, new(worlds.Poser)) {
		all = append(all, geom.Pose{At: e.Position.Add(e.Orientation.Rotate(b.At.Scale(float64(e.Stride.Scale)))), Turn: e.Orientation.Mul(b.Turn)})
	}
	return all
}

// furthest returns the most that any bone has moved.
func furthest(before, after []geom.Pose) (most float64) {
	for i := range before {
		most = max(most, after[i].At.Sub(before[i].At).Len())
	}
	return most
}

// vector reads an expression for the first entity.
func vector(t *testing.T, w scenetest.World, expression string) geom.Vec3 {
	field, err := w.Field(expression)
	if err != nil {
		t.Fatal(err)
	}
	var v [3]float64
	for i := range v {
		v[i], _ = strconv.ParseFloat(string(field.Append(nil, w.Frame().Entities[0].Handle, i)), 64)
	}
	return geom.Vec3{X: v[0], Y: v[1], Z: v[2]}
}
