package gifstream

import "math"

const cacheBits = 18

// bayer is the order in which the pixels of a square switch from one colour to
// the next (Bayer 1973). It is fixed to the screen, so it cannot flicker.
var bayer = [4][4]int32{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}

// Colours are dithered if they are apart by enough to show a band, but not by
// so much that the grain would show instead.
const leastDither, mostDither = 9 * 2 * 2, 9 * 14 * 14

// choose returns the index for a pixel of colour c, which has a licence to be
// wrong by some distance, and whether the palette has a colour near enough.
func (p *palette) choose(c colour, licence int32, x, y int) (index uint8, fits bool) {
	if licence >= faint {
		// Edges blend into countless colours. Rounded, they are few enough to remember.
		index = p.nearest(c&0xf8f8f8 | 0x040404)
		return index, distance(c, p.colours[index]) <= p.tolerance+licence
	}
	index = p.nearest(c)
	near := p.colours[index]
	miss := distance(c, near)
	if miss > licence {
		other := p.nearest(beyond(near, c))
		// By the cosine rule, c lies along/2gap of the way from the one to the other.
		gap := distance(near, p.colours[other])
		along := gap + miss - distance(c, p.colours[other])
		if gap >= leastDither && gap <= mostDither && 16*along > (2*bayer[y&3][x&3]+1)*gap {
			index = other
		}
	}
	return index, miss <= p.tolerance
}

// beyond returns a colour on the far side of c from another.
func beyond(from, c colour) (far colour) {
	for i := range 3 {
		far |= colour(min(max(4*c.channel(i)-3*from.channel(i), 0), 255)) << (8 * i)
	}
	return far
}

// nearest is search, remembered.
func (p *palette) nearest(c colour) uint8 {
	const golden = 0x9e3779b1 // 2³²/φ
	slot := &p.cache[uint32(c)*golden>>(32-cacheBits)]
	if colour(*slot>>8) != c || uint8(*slot) == 0 {
		*slot = uint32(c)<<8 | uint32(^p.search(c))
	}
	return ^uint8(*slot)
}

// search returns the index of the colour nearest to c.
func (p *palette) search(c colour) uint8 {
	// With the index below the distance, one minimum finds both.
	best := int32(math.MaxInt32)
	for i, other := range p.colours {
		best = min(best, distance(c, other)<<8|int32(i))
	}
	return uint8(best)
}
