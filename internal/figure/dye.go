package figure

import (
	"image/color"

	"github.com/jostle/jostle/internal/random"
)

// Dye is how a part's colour differs between agents.
type Dye uint8

const (
	Fixed Dye = iota // it does not
	Top              // it is the colour of the agent's state or group
	Skin
	Hair
	Legs
	Shoes
)

// shades is what each dye is drawn from, as 0xRRGGBB. They are muted, so that the top stands out.
var shades = [...][]uint32{
	Skin:  {0xf3cdb0, 0xeabb98, 0xdba67c, 0xc48c62, 0xa26b48, 0x7c4e34, 0x603c2a},
	Hair:  {0x241d1b, 0x2f2320, 0x46301f, 0x5e3f26, 0x8a5a2e, 0xc09a58, 0x9a4526, 0xaaa7a3},
	Legs:  {0x36455f, 0x4b6387, 0x34363d, 0x5b5f68, 0xa89877, 0x585c45, 0x5a463c},
	Shoes: {0x26262a, 0x4a3226, 0xe4e1da, 0x3b3f4a},
}

// Shade returns a part's colour on the agent of an id, whose state or group has the colour top.
func (p *Part) Shade(id uint64, top color.RGBA) color.RGBA {
	switch p.Dye {
	case Fixed:
		return p.Color
	case Top:
		return top
	}
	choices := shades[p.Dye]
	hex := choices[random.Key(p.Dye).With(id).Below(len(choices))]
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}
