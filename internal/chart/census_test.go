package chart

import (
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
)

// cover counts one agent in each m² of a rectangle, at a height for each x.
func cover(c *Census, columns, rows int, height func(x float64) float64) {
	for i := range columns * rows {
		x := float64(i % columns)
		c.Count(geom.Vec3{X: x, Y: height(x), Z: float64(i / columns)}, 0.2)
	}
}

func TestOnlyFloorsThatLieOverOthersAreStoreys(t *testing.T) {
	var hill, house Census
	cover(&hill, 40, 10, func(x float64) float64 { return max(x-20, 0) / 2 })
	cover(&house, 40, 10, func(float64) float64 { return 0 })
	cover(&house, 20, 10, func(float64) float64 { return 6 })
	cover(&house, 12, 1, func(x float64) float64 { return x / 2 }) // the stairs
	if !slices.Equal(hill.storeys(), []int{0}) || !slices.Equal(house.storeys(), []int{6 / cellHeight, 0}) {
		t.Errorf("a hill has the storeys %v, and a house %v", hill.storeys(), house.storeys())
	}
}

func TestDensityIsAMeanOverTheCountsHoweverCoarseTheCells(t *testing.T) {
	var c Census
	c.Begin()
	cover(&c, 2000, 4, func(float64) float64 { return 0 })
	c.Begin() // and finds nobody
	if plans := c.plans(Site{}); len(plans) != 1 || c.size != 4 || math.Abs(plans[0].densest-0.5) > 1e-12 {
		t.Errorf("cells of %g m hold up to %g per m²", c.size, plans[0].densest)
	}
}
