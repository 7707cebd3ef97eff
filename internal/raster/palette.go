package raster

import (
	"image/color"
	"math"
)

// The clay of the set: pale, so that the figures hold the eye.
var (
	GroundColor   = color.RGBA{222, 214, 200, 255}
	ObstacleColor = color.RGBA{244, 243, 240, 255}
)

// stateColours differ in lightness as well as hue, which keeps them apart for
// colour-blind eyes. None is pale enough to be lost against the ground.
var stateColours = []color.RGBA{
	{48, 112, 208, 255},  // blue
	{16, 168, 136, 255},  // teal
	{232, 72, 28, 255},   // vermilion
	{248, 188, 24, 255},  // amber
	{104, 44, 132, 255},  // plum
	{108, 196, 244, 255}, // sky
	{240, 136, 184, 255}, // pink
	{52, 60, 72, 255},    // slate
	{116, 64, 24, 255},   // umber
	{176, 216, 112, 255}, // lime
}

// Palette returns the colour of the i-th state, for any i ≥ 0.
func Palette(i int) color.RGBA {
	if uint(i) < uint(len(stateColours)) {
		return stateColours[i]
	}
	// Irrational steps never return to a hue or a lightness.
	hue := float64(i) * goldenAngle
	lightness := 0.48 + 0.27*math.Mod(float64(i)*math.Sqrt2, 1)
	return oklab(lightness, 0.13*math.Cos(hue), 0.13*math.Sin(hue)).sRGB()
}

// Ramp returns a colour from indigo at 0, through magenta, to amber at 1, whose
// perceived lightness rises evenly. It clamps t, and takes NaN as 0.
func Ramp(t float64) color.RGBA {
	t = saturate(t)
	hue := (272 + 168*t) * math.Pi / 180
	chroma := 0.15 + 0.04*math.Sin(math.Pi*t)
	return oklab(0.38+0.44*t, chroma*math.Cos(hue), chroma*math.Sin(hue)).sRGB()
}

// oklab converts from Ottosson's perceptual colour space (2020).
func oklab(lightness, a, b float64) rgb {
	cube := func(x float64) float32 { return float32(x * x * x) }
	l := cube(lightness + 0.39634*a + 0.21580*b)
	m := cube(lightness - 0.10556*a - 0.06385*b)
	s := cube(lightness - 0.08948*a - 1.29149*b)
	return rgb{
		4.07674*l - 3.30771*m + 0.23097*s,
		-1.26844*l + 2.60976*m - 0.34132*s,
		-0.00420*l - 0.70342*m + 1.70761*s,
	}
}
