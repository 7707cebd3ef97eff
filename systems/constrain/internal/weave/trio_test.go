package weave

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
)

func TestEachSegmentIsOneSideOfOneTrio(t *testing.T) {
	for seed := range uint64(50) {
		r := rand.New(rand.NewPCG(seed, 0))
		points, segments := 2+r.IntN(30), make([][2]int32, r.IntN(300))
		for i := range segments { // with doubles, loops and hubs
			segments[i] = [2]int32{r.Int32N(int32(points)), r.Int32N(int32(points))}
		}
		seen := make([]int, len(segments))
		for _, trio := range Trios(points, segments) {
			c := trio.Corners
			if trio.Sides[1] >= 0 && (c[0] == c[1] || c[1] == c[2] || c[2] == c[0]) || trio.Sides[1] < 0 && c[2] != c[0] {
				t.Fatalf("with seed %d, a trio has the wrong corners: %v", seed, trio)
			}
			for i, side := range trio.Sides {
				if side < 0 {
					continue
				}
				if a, b := c[i], c[(i+1)%3]; segments[side] != [2]int32{a, b} && segments[side] != [2]int32{b, a} {
					t.Fatalf("with seed %d, side %d of %v is %v", seed, i, trio, segments[side])
				}
				seen[side]++
			}
		}
		if slices.ContainsFunc(seen, func(times int) bool { return times != 1 }) {
			t.Fatalf("with seed %d, the segments are in so many trios: %v", seed, seen)
		}
	}
}

func TestTheTriosOfAGridAreNearlyAllWhole(t *testing.T) {
	const side = 40
	var triangles [][3]int32
	for p := range int32(side * (side - 1)) {
		if p%side < side-1 {
			triangles = append(triangles, [3]int32{p, p + side, p + side + 1}, [3]int32{p, p + side + 1, p + 1})
		}
	}
	var struts [][2]int32
	for _, h := range Hinges(triangles, nil) {
		struts = append(struts, [2]int32(h.Corners[2:]))
	}
	for _, segments := range [][][2]int32{NetOf(make([]geom.Vec3, side*side), triangles).Edges, struts} {
		if trios := len(Trios(side*side, segments)); float64(3*trios) > 1.1*float64(len(segments)) {
			t.Errorf("%d segments make %d trios", len(segments), trios)
		}
	}
}
