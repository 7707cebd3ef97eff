package record

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/worlds"
)

func TestKernelsGiveTheSameBits(t *testing.T) {
	dice, b := rand.New(rand.NewPCG(1, 2)), new(batch)
	for range 100 {
		at := geom.Vec3{X: dice.NormFloat64(), Y: dice.NormFloat64() * 1e3, Z: dice.NormFloat64() * 1e7}
		b.Positions = append(b.Positions, at)
		b.Orientations = append(b.Orientations, geom.Quat{X: at.X, Y: dice.NormFloat64(), Z: dice.NormFloat64(), W: float64(dice.IntN(5) - 2)}.Unit())
		b.Strides = append(b.Strides, character.Stride{Count: dice.Uint64(), Pace: 9 * dice.Float32(), Scale: 1})
		var got, want motion
		got.readFrom(got.readEights(b, fineTurn), b, fineTurn)
		if want.readFrom(0, b, fineTurn); got != want {
			t.Fatalf("%d rows are read otherwise than plainly", len(b.Positions))
		}
	}
}

// Agents with no colour are described only when their stamp changes, and each of these changes must do that.
func TestTheTrackFollowsABareCrowd(t *testing.T) {
	const ticks = 70
	scene := filepath.Join(t.TempDir(), "scene.yaml")
	must(t, os.WriteFile(scene, []byte(`
agents:
  people:
    spawn: {formation: [23, 23], spacing: 1}
    steer: [wander]
    behaviour:
      states: {small: {}, large: {radius: 0.3}, gone: {enter: [despawn]}}
      transitions:
        - {from: small, to: large, after: 0.2s, when: index < 100}
        - {from: large, to: gone, after: 0.5s, when: index < 30}
timeline: [{time: 1s, spawn: {group: people, count: 3}}]`), 0o666))
	want := map[int64]sight{}
	p, err := mustOpen(t, recorded(t, scene, ticks, func(v worlds.View) {
		if v.Tick()%7 == 0 {
			want[v.Tick()] = sightOf(v)
		}
	})).Play()
	must(t, err)
	for frame := int64(0); frame <= ticks; frame += 7 {
		must(t, p.Goto(frame))
		if err := sightOf(p).against(want[frame]); err != nil {
			t.Fatalf("at tick %d, %v", frame, err)
		}
	}
}
