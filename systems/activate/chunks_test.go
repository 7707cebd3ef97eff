package activate_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

// twoCubes returns an OBJ file of unit cubes round [10.5, 0.5, 0.5] and [11.5, 0.5, 0.5].
func twoCubes() string {
	var text strings.Builder
	for cube := range 2 {
		for corner := range 8 {
			fmt.Fprintln(&text, "v", 10+cube+corner&1, corner>>1&1, corner>>2)
		}
		text.WriteString("f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n")
	}
	return text.String()
}

func TestReadyCutChunksLieWhereTheyAreWritten(t *testing.T) {
	for _, c := range []struct {
		shape, chunks string
		first         geom.Vec3
		warnings      int
	}{
		{"{file: cut.obj, at: [0, 3, 0]}", "cut.obj", geom.Vec3{X: 10.5, Y: 3.5, Z: 0.5}, 0},
		{"{file: cut.obj, fit: 4, rotate: [0, 0, 90], at: [0, 3, 0]}", "cut.obj", geom.Vec3{Y: 2}, 0},
		{"raised", "raised", geom.Vec3{X: 21, Y: 6, Z: 1}, 0},
		{"{box: [2, 1, 1], at: [11, 0.5, 0.5]}", "{file: cut.obj, at: [0, 0, 0]}", geom.Vec3{X: 10.5, Y: 0.5, Z: 0.5}, 0},
		{"{box: [2, 1, 1], at: [11, 0.5, 0.5]}", "cut.obj", geom.Vec3{X: 21.5, Y: 1, Z: 1}, 1},
		{"{box: [2, 1, 1], at: [11, 0, 0]}", "[[-1, 0, 0], [1, 0, 0]]", geom.Vec3{X: 11}, 1},
	} {
		w := scenetest.Load(t, fmt.Sprintf(`
			shapes: {raised: {file: cut.obj, scale: 2, at: [0, 5, 0]}}
			bodies: {wall: {shape: %s, fracture: {chunks: %s}}}`, c.shape, c.chunks), "cut.obj", twoCubes())
		if at := fragments(w)[0].Position; at.Sub(c.first).Len() > 1e-9 || len(w.Warnings()) != c.warnings {
			t.Errorf("%s cut by %s: the first piece is at %v, not %v, with the warnings %v", c.shape, c.chunks, at, c.first, w.Warnings())
		}
	}
}

const beam = `
	bodies:
	  beam:
	    shape: {box: [4, 1, 1]}
	    fracture: {chunks: [[-1, 0, 0], [1, 0, 0]], fragments: 20}
	    activation: {partner_radius: 2, threshold: 0.05}
	    `

const losingItsLeft = "behaviour: {states: {a: , b: }, transitions: [{from: a, to: b, when: x < 0, do: [despawn]}]}"

func TestNothingPartsFromAChunkThatIsGone(t *testing.T) {
	w := scenetest.Load(t, beam+losingItsLeft)
	w.Run(20)
	if active := ofFragments(w, "active"); len(active) != 10 || sum(active) != 0 {
		t.Errorf("half a beam that falls freely has these active: %v", active)
	}
}

func TestEmptyChunkKeysHoldChunksStill(t *testing.T) {
	w := scenetest.Load(t, beam+"chunk_keys: []\n    "+losingItsLeft)
	w.Run(10)
	if speeds := w.Numbers("speed"); sum(speeds) != 0 {
		t.Errorf("the speeds are %v", speeds)
	}
	if volumes := w.Numbers("volume"); volumes[0] != 0 || math.Abs(volumes[1]-2) > 1e-9 {
		t.Errorf("the chunks' volumes are %v, not 0 and 2", volumes[:2])
	}
}

func TestAFragmentThatJoinsItsOwnGroupStaysThatFragment(t *testing.T) {
	w := scenetest.Load(t, beam+"behaviour: {states: {a: , b: }, transitions: [{from: a, to: b, do: [join: beam]}]}")
	plain := scenetest.Load(t, beam)
	w.Run(5)
	plain.Run(5)
	for _, name := range []string{"index", "y", "partner"} {
		if got, want := w.Numbers(name), plain.Numbers(name); !slices.Equal(got, want) {
			t.Errorf("%s is %v, not %v", name, got, want)
		}
	}
}

func TestErrorsOfActivationComeWithThoseOfTheCut(t *testing.T) {
	refusal := scenetest.Refusal(t, "bodies: {b: {shape: {box: [1, 1, 1]}, fracture: {chunks: 0}, activation: {threshold: -1}}}")
	if !strings.Contains(refusal, "chunks must be") || !strings.Contains(refusal, "threshold must be") {
		t.Error(refusal)
	}
}

func TestChunksSayWhyTheyCannotReadAVariable(t *testing.T) {
	for _, key := range []string{"density: k", "force: '[k, 0, 0]'", "velocity: '[k, 0, 0]'", "chunk_keys: [{where: k > 0, keys: []}]"} {
		refusal := scenetest.Refusal(t, beam+"vars: {k: 1}\n    "+key)
		if !strings.Contains(refusal, `"k" is a variable of each fragment`) || strings.Count(refusal, "scene.yaml:") != 1 {
			t.Errorf("%s gave: %s", key, refusal)
		}
	}
}

// Far apart, each copy must do what one alone does when it is put there.
func TestCopiesOfAFracturedBodyBreakAlike(t *testing.T) {
	for _, motion := range []string{
		"spin: [0, 40, 0]",
		"spin: [0, 40, 0], activation: {threshold: 0.01}",
		"activation: {threshold: 0.1}, chunk_keys: [{where: index % 2 == 0, keys: [{time: 0s}, {time: 1s, move: [1, 0, 1]}]}]",
		"activation: {}, keys: [{time: 0s}, {time: 1s, turn: [0, 90, 0]}]",
	} {
		const scene = "bodies: {it: {shape: {box: [2, 1, 1]%s}, fracture: {chunks: 2, fragments: 12}, %s}}"
		alone := scenetest.Load(t, fmt.Sprintf(scene, ", rotate: [0, 30, 0]", motion)).Run(20)
		copies := scenetest.Load(t, fmt.Sprintf(scene, "", motion+", spawn: {formation: [3, 1], spacing: 16, at: [0, 8, 0], rotate: 30}")).Run(20)
		if len(copies) != 3*len(alone) {
			t.Fatalf("%s: %d entities, from %d", motion, len(copies), len(alone))
		}
		fragments := slices.DeleteFunc(copies, func(e worlds.Entity) bool { return e.Model == nil })
		for i, got := range fragments {
			want := alone[len(alone)-12+i%12].Position.Add(geom.Vec3{X: float64(16 * (i/12 - 1)), Y: 8})
			if got.Position.Sub(want).Len() > 0.1 { // rounding differs, and rubble magnifies that
				t.Fatalf("%s: fragment %d is at %v, not %v", motion, i, got.Position, want)
			}
		}
	}
}
