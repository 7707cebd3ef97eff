package raster

import (
	"image/color"
	"math"
)

// rgb is linear light, or the share of it that a surface reflects. White is 1.
type rgb struct{ r, g, b float32 }

var white = rgb{1, 1, 1}

func (a rgb) add(b rgb) rgb       { return rgb{a.r + b.r, a.g + b.g, a.b + b.b} }
func (a rgb) mul(b rgb) rgb       { return rgb{a.r * b.r, a.g * b.g, a.b * b.b} }
func (a rgb) scale(s float32) rgb { return rgb{a.r * s, a.g * s, a.b * s} }

func (a rgb) mix(b rgb, t float32) rgb {
	return rgb{a.r + (b.r-a.r)*t, a.g + (b.g-a.g)*t, a.b + (b.b-a.b)*t}
}

// levels is how finely light is counted from black to white. It is the least
// power of two that keeps every sRGB value apart.
const levels = 1 << 12

// The sRGB transfer function (IEC 61966-2-1), both ways.
var toLinear, toSRGB = func() (decode [256]float32, encode [levels]uint8) {
	for i := range decode {
		v := float64(i) / 255
		decode[i] = float32(v / 12.92)
		if v > 0.04045 {
			decode[i] = float32(math.Pow((v+0.055)/1.055, 2.4))
		}
	}
	for i := range encode {
		light := float64(i) / (levels - 1)
		v := 12.92 * light
		if light > 0.0031308 {
			v = 1.055*math.Pow(light, 1/2.4) - 0.055
		}
		encode[i] = uint8(255*v + 0.5)
	}
	return decode, encode
}()

func linear(c color.RGBA) rgb { return rgb{toLinear[c.R], toLinear[c.G], toLinear[c.B]} }

// Linear returns the shares of red, green and blue light that an sRGB colour reflects.
func Linear(c color.RGBA) [3]float32 { return [3]float32{toLinear[c.R], toLinear[c.G], toLinear[c.B]} }

func (a rgb) sRGB() color.RGBA {
	return color.RGBA{toSRGB[level(a.r)], toSRGB[level(a.g)], toSRGB[level(a.b)], 255}
}

// level clips light at white.
func level(light float32) uint32 {
	return min(uint32(max(int32(light*(levels-1)+0.5), 0)), levels-1)
}

// A tally holds red, green, blue and a count of samples in sixteen bits each,
// so that one addition sums all four.
type tally uint64

func (a rgb) tally() tally {
	return tally(level(a.r)) | tally(level(a.g))<<16 | tally(level(a.b))<<32 | 1<<48
}

// over returns the colour of a pixel whose samples outside the tally see behind.
func (t tally) over(behind rgb) rgb {
	sum := rgb{float32(uint16(t)), float32(uint16(t >> 16)), float32(uint16(t >> 32))}
	covered := float32(uint16(t>>48)) / samplesPerPixel
	return sum.scale(1.0 / (samplesPerPixel * (levels - 1))).add(behind.scale(1 - covered))
}

// saturate clamps x to [0, 1], and takes NaN to 0.
func saturate(x float64) float64 {
	if x >= 1 {
		return 1
	}
	if x > 0 {
		return x
	}
	return 0
}

// smoothstep eases from 0 at x = from to 1 at x = to.
func smoothstep(from, to, x float64) float64 {
	t := saturate((x - from) / (to - from))
	return t * t * (3 - 2*t)
}
