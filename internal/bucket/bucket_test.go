package bucket

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestListsAreThoseOfAppending(t *testing.T) {
	var lists Lists[int]
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		want, homes := make([][]int, 1+random.IntN(20)), make([]int, random.IntN(60))
		for item := range homes {
			homes[item] = random.IntN(len(want))
			want[homes[item]] = append(want[homes[item]], item)
		}
		lists.Fill(len(want), func(put func(int, int)) {
			for item, home := range homes {
				put(home, item)
			}
		})
		for i := range want {
			if !slices.Equal(lists.Of(i), want[i]) || !slices.Equal(lists.Run(i/2, i), slices.Concat(want[i/2:i+1]...)) {
				t.Fatalf("list %d is %v, and the run to it %v, of %v", i, lists.Of(i), lists.Run(i/2, i), want)
			}
		}
	}
}
