package track

import (
	"math/rand/v2"
	"reflect"
	"testing"
)

func TestKernelsGiveTheSameBits(t *testing.T) {
	type outcome struct {
		past, slopes   []int32
		strays         []uint32
		halves, fars   []byte
		strayed, moved bool
	}
	dice := rand.New(rand.NewPCG(1, 2))
	for n := range 70 {
		var both [2]outcome
		for i := range both {
			both[i] = outcome{past: make([]int32, n), slopes: make([]int32, n), strays: make([]uint32, n), halves: make([]byte, (n+1)/2), fars: make([]byte, (n+7)/8)}
		}
		values := make([]int32, n)
		for tick := range 60 {
			for range min(n, tick%3*tick) / (1 + tick%5) {
				values[dice.IntN(n)] += int32(dice.Uint32()) >> dice.IntN(32)
			}
			got, want := &both[0], &both[1]
			got.strayed, got.moved = advance(values, got.past, got.slopes, got.strays, got.halves, got.fars)
			want.strayed, want.moved = advancePlain(values, want.past, want.slopes, want.strays, want.halves, want.fars)
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("%v, but plainly %v", got, want)
			}
		}
	}
}
