package record

import (
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/character"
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
