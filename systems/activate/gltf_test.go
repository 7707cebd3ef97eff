package activate_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
)

// slidingCubes returns a glTF file of two unit cubes that touch, round [1.5, 0.5, 0.5] and [2.5, 0.5, 0.5] at
// the start. In a second, the first rises by 2 and makes a quarter turn about Y, round its least corner.
func slidingCubes() string {
	var numbers []float32
	for corner := range 8 {
		numbers = append(numbers, float32(corner&1), float32(corner>>1&1), float32(corner>>2))
	}
	numbers = append(numbers, 0, 1, 1, 0, 0, 1, 2, 0, 0, 0, 0, 1, 0, math.Sqrt2/2, 0, math.Sqrt2/2)
	data, _ := binary.Append(nil, binary.LittleEndian, numbers)
	data = append(data, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5)
	return fmt.Sprintf(`{"asset": {"version": "2.0"},
		"nodes": [{"mesh": 0, "translation": [9, 9, 9]}, {"mesh": 0, "translation": [2, 0, 0]}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 4}]}],
		"animations": [
			{"channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}], "samplers": [{"input": 1, "output": 2}]},
			{"channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}], "samplers": [{"input": 1, "output": 3}]}],
		"accessors": [
			{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 8},
			{"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 2, "byteOffset": 96},
			{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 2, "byteOffset": 104},
			{"bufferView": 0, "componentType": 5126, "type": "VEC4", "count": 2, "byteOffset": 128},
			{"bufferView": 0, "componentType": 5121, "type": "SCALAR", "count": 36, "byteOffset": 160}],
		"bufferViews": [{"buffer": 0, "byteLength": 196}],
		"buffers": [{"byteLength": 196, "uri": "data:;base64,%s"}]}`, base64.StdEncoding.EncodeToString(data))
}

func TestChunksFollowTheAnimationInTheirFile(t *testing.T) {
	for _, c := range []struct {
		shape, chunks, more string
		first, second       geom.Vec3
	}{
		{"cut.gltf", "cut.gltf", "", geom.Vec3{X: 1.5, Y: 2.5, Z: -0.5}, geom.Vec3{X: 2.5, Y: 0.5, Z: 0.5}},
		{"{file: cut.gltf, fit: 4, rotate: [0, 0, 90], at: [0, 9, 0]}", "cut.gltf", "", geom.Vec3{X: -4, Y: 8, Z: -2}, geom.Vec3{Y: 10}},
		{"{box: [9, 9, 9]}", "{file: cut.gltf, scale: [-1, 1, 1], subdivide: 1}", "", geom.Vec3{X: -1.5, Y: 2.5, Z: -0.5}, geom.Vec3{X: -2.5, Y: 0.5, Z: 0.5}},
		{"cut.gltf", "cut.gltf", "chunk_keys: [{where: x > 2, keys: [{time: 0s}, {time: 1s, move: [1, 0, 0]}]}]", geom.Vec3{X: 1.5, Y: 2.5, Z: -0.5}, geom.Vec3{X: 3.5, Y: 0.5, Z: 0.5}},
		{"cut.gltf", "cut.gltf", "motion: dynamic", geom.Vec3{X: 1.5, Y: 0.5, Z: 0.5}, geom.Vec3{X: 2.5, Y: 0.5, Z: 0.5}},
	} {
		w := scenetest.Load(t, fmt.Sprintf("{gravity: [0, 0, 0], bodies: {wall: {shape: %s, fracture: {chunks: %s}, activation: {threshold: 99}, %s}}}",
			c.shape, c.chunks, c.more), "cut.gltf", slidingCubes())
		w.Run(40)
		if got := fragments(w); len(got) != 2 || got[0].Position.Sub(c.first).Len()+got[1].Position.Sub(c.second).Len() > 1e-5 || len(w.Warnings()) > 0 {
			t.Errorf("%v: %d pieces end at %v and %v, with the warnings %v", c, len(got), got[0].Position, got[len(got)-1].Position, w.Warnings())
		}
	}
}
