package usda

import (
	"bytes"
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/raster"
)

// The decimal places of a colour, a normal, a rotation, and a place in the world.
const colourDigits, normalDigits, turnDigits, placeDigits = 4, 2, 4, 4

// digitsFor returns the decimal places for the vertices of a thing of some radius.
func digitsFor(radius float64) int {
	return int(geom.Clamp(3-math.Floor(math.Log10(radius)), placeDigits, 9))
}

// number appends x, rounded to so many decimal places, with no zeros after the last that counts.
func number(text []byte, x float64, digits int) []byte {
	scaled := math.Round(x * math.Pow10(digits))
	if !(math.Abs(scaled) < 1e18) {
		return strconv.AppendFloat(text, x, 'g', -1, 64)
	}
	// This is several times as fast as strconv's fixed point, and a file is little else.
	whole := int64(math.Abs(scaled))
	for ; digits > 0 && whole%10 == 0; digits-- {
		whole /= 10
	}
	var buffer [24]byte
	at := len(buffer)
	for place := 0; whole > 0 || place <= digits; place++ {
		if at--; place == digits && digits > 0 {
			buffer[at], at = '.', at-1
		}
		buffer[at], whole = '0'+byte(whole%10), whole/10
	}
	if scaled < 0 {
		text = append(text, '-')
	}
	return append(text, buffer[at:]...)
}

func tuple(text []byte, digits int, numbers ...float64) []byte {
	text = append(text, '(')
	for _, x := range numbers {
		text = append(number(text, x, digits), ',')
	}
	text[len(text)-1] = ')'
	return text
}

func vector(text []byte, v geom.Vec3, digits int) []byte { return tuple(text, digits, v.X, v.Y, v.Z) }

func rotation(text []byte, q geom.Quat, digits int) []byte {
	return tuple(text, digits, q.W, q.X, q.Y, q.Z)
}

func colour(text []byte, c color.RGBA) []byte {
	l := raster.Linear(c)
	return tuple(text, colourDigits, float64(l[0]), float64(l[1]), float64(l[2]))
}

func integer[T int | int32 | uint64](text []byte, n T) []byte {
	return strconv.AppendInt(text, int64(n), 10)
}

// array appends some items, each as a function appends it.
func array[T any](text []byte, items []T, one func([]byte, T) []byte) []byte {
	text = append(text, '[')
	for _, item := range items {
		text = append(one(text, item), ',')
	}
	return append(bytes.TrimSuffix(text, []byte{','}), ']')
}

func vectors(text []byte, all []geom.Vec3, digits int) []byte {
	return array(text, all, func(text []byte, v geom.Vec3) []byte { return vector(text, v, digits) })
}

// extent appends a box, rounded outward.
func extent(text []byte, box geom.Box) []byte {
	if box.Empty() {
		box = geom.Box{}
	}
	box = box.Grow(0.001)
	return vectors(text, []geom.Vec3{box.Min, box.Max}, 3)
}

// quoted appends a string, which USD reads back as it is, whatever it holds.
func quoted(text []byte, s string) []byte {
	text = append(text, '"')
	for _, b := range []byte(strings.ToValidUTF8(s, "\uFFFD")) {
		switch {
		case b == '"' || b == '\\':
			text = append(text, '\\', b)
		case b == 0: // which would end it
			text = append(text, "\uFFFD"...)
		case b < ' ' || b == 0x7f: // octal, since that has at most three digits
			text = fmt.Appendf(text, `\%03o`, b)
		default:
			text = append(text, b)
		}
	}
	return append(text, '"')
}

// namespace is the names of a prim's children.
type namespace map[string]bool

// claim returns an identifier that is like a text, and that no other child has.
func (n namespace) claim(text string) string {
	name := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' {
			return r
		}
		return '_'
	}, text)
	if name == "" || name[0] <= '9' {
		name = "_" + name
	}
	for stem, twin := name, 2; n[name]; twin++ {
		name = stem + "_" + strconv.Itoa(twin)
	}
	n[name] = true
	return name
}
