package scene_test

import (
	"encoding/binary"
	"math"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
)

// hotFloor is a level triangle 10 m along X and Z, whose _HEAT is its x. Its numbers are in a side file.
const hotFloor = `{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
	"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "_HEAT": 1}}]}],
	"accessors": [
		{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
		{"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 3, "byteOffset": 36}],
	"bufferViews": [{"buffer": 0, "byteLength": 48}], "buffers": [{"byteLength": 48, "uri": "floor.bin"}]}`

func hotFiles() []string {
	data, _ := binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 0, 0, 10, 10, 0, 0, 0, 0, 10})
	return []string{"art/floor.gltf", hotFloor, "art/floor.bin", string(data), "lost.gltf", hotFloor}
}

func TestGLTFIsAShapeWithPaint(t *testing.T) {
	w := scenetest.Load(t, "{terrain: art/floor.gltf, agents: {a: {spawn: {points: [[3, 0, 2]]}}}}", hotFiles()...)
	if heat := w.Numbers("heat"); math.Abs(heat[0]-3) > 1e-9 {
		t.Errorf("the heat is %v", heat)
	}
}

func TestFilesThatMakeNoCharacter(t *testing.T) {
	for character, want := range map[string]string{
		"{file: man.fbx}":                 "a character is a .gltf or .glb file",
		"{file: lost.gltf}":               "lost.gltf: buffers[0]: cannot read floor.bin",
		"{file: art/floor.gltf}":          "art/floor.gltf has nothing above y = 0",
		"{clips: {walk: art/floor.gltf}}": "art/floor.gltf cannot be played: it has no clips",
	} {
		if got := scenetest.Refusal(t, "agents: {a: {character: "+character+"}}", hotFiles()...); !strings.Contains(got, want) {
			t.Errorf("%s: %s", character, got)
		}
	}
}
