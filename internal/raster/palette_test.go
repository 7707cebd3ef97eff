package raster

import (
	"image/color"
	"math"
	"testing"
)

func TestEverySRGBValueSurvivesLinearLight(t *testing.T) {
	for v := range 256 {
		if c := (color.RGBA{uint8(v), uint8(255 - v), 0, 255}); linear(c).sRGB() != c {
			t.Errorf("%v came back as %v", c, linear(c).sRGB())
		}
	}
	if got := (rgb{0.5, 2, -1}).sRGB(); got != (color.RGBA{188, 255, 0, 255}) {
		t.Errorf("half, double and negative light are %v", got)
	}
}

func TestFirstStatesStayApartForColourBlindEyes(t *testing.T) {
	// The share of red in the yellow that dichromats see (Viénot, Brettel and Mollon 1999).
	for name, share := range map[string]float32{"protanope": 0.112, "deuteranope": 0.293} {
		seen := func(i int) color.RGBA {
			c := linear(Palette(i))
			yellow := share*c.r + (1-share)*c.g
			return rgb{yellow, yellow, c.b}.sRGB()
		}
		for i := range 8 {
			for j := range i {
				if a, b := seen(i), seen(j); math.Hypot(float64(a.R)-float64(b.R), float64(a.B)-float64(b.B)) < 35 {
					t.Errorf("a %s sees states %d and %d as %v and %v", name, i, j, a, b)
				}
			}
		}
	}
}

func TestPaletteDoesNotRepeat(t *testing.T) {
	first := map[color.RGBA]int{}
	for i := range 200 {
		if j, seen := first[Palette(i)]; seen {
			t.Errorf("states %d and %d have one colour", j, i)
		}
		first[Palette(i)] = i
	}
}

func TestRampBrightensAndClamps(t *testing.T) {
	last := float32(0)
	for i := range 33 {
		c := linear(Ramp(float64(i) / 32))
		luminance := 0.2126*c.r + 0.7152*c.g + 0.0722*c.b
		if luminance <= last {
			t.Errorf("step %d is no brighter than the one before", i)
		}
		last = luminance
	}
	if Ramp(-1) != Ramp(0) || Ramp(math.NaN()) != Ramp(0) || Ramp(7) != Ramp(1) {
		t.Error("the ramp does not clamp")
	}
}
