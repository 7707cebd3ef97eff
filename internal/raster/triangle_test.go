package raster

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/components/geom"
)

func blank(side int) *target {
	return &target{bounds: image.Rect(0, 0, side, side), stride: side, depth: make([]float32, side*side), faces: make([]uint32, side*side)}
}

// pinned returns the vertex that falls at (x, y) from a distance w.
func pinned(x, y, w float64) vertex { return vertex{geom.Vec3{X: x * w, Y: y * w, Z: w}, 1} }

func (t *target) count(face uint32) (n int) {
	for _, f := range t.faces {
		if f == face {
			n++
		}
	}
	return n
}

func TestTriangleCoversItsAreaFromEitherSide(t *testing.T) {
	a, b, c := pinned(10.3, 20.1, 1), pinned(180.7, 45.2, 3), pinned(70.9, 190.6, 2)
	const area = ((180.7-10.3)*(190.6-20.1) - (45.2-20.1)*(70.9-10.3)) / 2
	front, back := blank(200), blank(200)
	front.triangle(a, b, c, 1)
	back.triangle(a, c, b, 1)
	if n := front.count(1); math.Abs(float64(n)-area) > 10 || back.count(1) != n {
		t.Errorf("covered %d and %d samples of an area of %.0f", n, back.count(1), area)
	}
}

func TestNearerHidesFartherInEitherOrder(t *testing.T) {
	// The nearness of the second runs from 1 at x = 0 to 0.5 at x = 200, so it
	// passes through the first, at 0.8, where x = 80.
	faces := [2][3]vertex{
		{pinned(0, -500, 1.25), pinned(0, 500, 1.25), pinned(200, 0, 1.25)},
		{pinned(0, -500, 1), pinned(0, 500, 1), pinned(200, 0, 2)},
	}
	for first := range 2 {
		out := blank(100)
		for _, i := range []int{first, 1 - first} {
			out.triangle(faces[i][0], faces[i][1], faces[i][2], uint32(i+1))
		}
		if out.count(2) != 80*100 || out.count(1) != 20*100 {
			t.Errorf("the faces show in %d and %d samples, want 2000 and 8000", out.count(1), out.count(2))
		}
	}
}

func TestSharedEdgesLeaveNoCrackAndNoOverlap(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for trial := range 40 {
		var grid [10][10]vertex
		for i := range 100 {
			x, y := float64(i%10*10-12)+4*random.Float64(), float64(i/10*10-12)+4*random.Float64()
			if trial%2 == 0 { // on the centres of samples, where ties are
				x, y = math.Floor(x)+0.5, math.Floor(y)+0.5
			}
			grid[i/10][i%10] = pinned(x, y, 1+random.Float64())
		}
		whole, sum := blank(64), 0
		for i := range 81 {
			x, y := i%9, i/9
			for _, third := range []vertex{grid[y][x+1], grid[y+1][x]} {
				alone := blank(64)
				alone.triangle(grid[y][x], grid[y+1][x+1], third, 1)
				whole.triangle(grid[y][x], grid[y+1][x+1], third, 1)
				sum += alone.count(1)
			}
		}
		if whole.count(noFace) > 0 || (trial%2 == 1 && sum > 64*64+1) {
			t.Fatalf("trial %d: %d cracks, and %d samples drawn of %d", trial, whole.count(noFace), sum, 64*64)
		}
	}
}

func TestTriangleThatPassesBehindTheEye(t *testing.T) {
	// A floor a metre below the eye, seen through a focal length of 50, fills the
	// lower half of the view. The row k below the horizon is 50/k metres away.
	floor := func(x, z float64) vertex { return vertex{geom.Vec3{X: 50*x + 50*z, Y: 50 + 50*z, Z: z}, 1} }
	out := blank(100)
	out.triangle(floor(-1e4, 1e3), floor(1e4, 1e3), floor(0, -1e3), 1)
	if got := out.depth[70*100+30]; out.count(1) != 50*100 || math.Abs(float64(got)-20.5/50) > 1e-6 {
		t.Errorf("covered %d samples at nearness %g, want 5000 at 0.41", out.count(1), got)
	}
}
