package animate_test

import (
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
)

// post is a character of one triangle, with no legs, head or clips.
const post = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "post", "mesh": 0}],
	"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
	"bufferViews": [{"buffer": 0, "byteLength": 36}],
	"buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}`

func TestMistakesAreNamed(t *testing.T) {
	for keys, want := range map[string]string{
		"clip: wlak":                                    `has no clip "wlak"; did you mean "walk"? In all, it has idle, walk, run`,
		"clip: {dance: 1, idle: 2}":                     `has no clip "dance"; it has idle, walk, run`,
		"clip: {idle: -1}":                              "must be from 0 to",
		"clip: []":                                      "clip",
		"clip: {loop: false}":                           `"name"`,
		"clip: {name: idle, start: 0..2}":               "must be from 0 to 1, not 2",
		"clip: {name: idle, lop: false}":                `did you mean "loop"`,
		"character: {clips: {walk: stroll}}":            `has no clip "stroll"`,
		"character: {clips: {walk: gone.bvh}}":          "cannot read gone.bvh",
		"character: {height: 0}":                        "must be from 0.001 to",
		"character: {height: x - 1}":                    "must be from 0.001 to",
		"character: {hide: [hat]}":                      `has no part "hat"`,
		"character: {head: skull}":                      `has no bone "skull"`,
		"character: {legs: [left_foot]}":                "two legs or four, not 1",
		"character: {legs: [spine, right_foot]}":        "a leg is [thigh, shin, foot]",
		"character: {legs: [left_foot, left_foot]}":     "share",
		"character: {legs: [[head, neck, hips], head]}": `"neck" does not hang from "head"`,
		"character: {file: post.gltf, foot_ik: true}":   `name them under "character", as in "legs: [[`,
		"character: post.gltf, look_at: [0, 0, 0]":      `name its bone with "head"`,
		"character: post.gltf, clip: walk":              `post.gltf has no clip "walk"; it has none`,

		"character: post.gltf, behaviour: {states: {a: {enter: [ragdoll]}}}": "ragdoll needs two legs or four",
	} {
		got := scenetest.Refusal(t, "agents: {a: {spawn: {points: [[0, 0, 0]]}, "+keys+"}}", "post.gltf", post)
		if !strings.Contains(got, want) || !strings.HasPrefix(got, "scene.yaml:1:") {
			t.Errorf("%s:\n%s", keys, got)
		}
	}
}

func TestACharacterNeedsNeitherLegsNorClips(t *testing.T) {
	w := scenetest.Load(t, "agents: {a: {spawn: {points: [[0, 0, 0]]}, character: post.gltf, clip: auto, steer: [{wander: {}}]}}", "post.gltf", post)
	if e := w.Run(30)[0]; vector(t, w, "left_foot") != e.Position || bones(w, 0)[0].At != e.Position || w.Texts("clip")[0] != "" {
		t.Errorf("at %v, it has the bones %v and plays %q", e.Position, bones(w, 0), w.Texts("clip"))
	}
}
