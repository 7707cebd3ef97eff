package gifstream

import "slices"

// colour is sRGB, with red in the low byte.
type colour uint32

func (c colour) channel(i int) int32 { return int32(c >> (8 * i) & 0xff) }

// sensitivity weighs red, green and blue roughly as the eye does.
var sensitivity = [3]int32{3, 4, 2}

// distance returns the weighted square of the difference of two colours.
func distance(a, b colour) int32 {
	r, g, bl := a.channel(0)-b.channel(0), a.channel(1)-b.channel(1), a.channel(2)-b.channel(2)
	return sensitivity[0]*r*r + sensitivity[1]*g*g + sensitivity[2]*bl*bl
}

const (
	// Of a new palette's colours, the common ones go where most pixels are, which
	// smooths gradients, and the rare ones to whatever those serve worst, which
	// keeps small things true. The rest of the table is left for later frames.
	commonColours = 160
	rareColours   = 32
	mostColours   = unchanged

	// faint is the distance of an error too small to spend a colour on: six
	// levels in every channel.
	faint = 9 * 6 * 6
)

// A palette is the table of colours, and the search for the nearest.
type palette struct {
	colours   []colour
	tolerance int32 // the distance past which a colour is a misfit
	// cache holds a colour above the complement of its index, so zero is empty.
	cache [1 << cacheBits]uint32
}

// fit replaces the palette with one for the given colours.
func (p *palette) fit(counts []count) {
	p.colours = cluster(counts, commonColours)
	worst := p.addFarthest(counts, commonColours+rareColours, 0)
	// Frames like this one must pass, however rich it is.
	p.tolerance = max(2*worst, 4*faint)
	clear(p.cache[:])
}

// extend adds colours for some misfits, and reports whether they now fit.
func (p *palette) extend(misfits []count) bool {
	worst := p.addFarthest(misfits, mostColours, p.tolerance/2)
	clear(p.cache[:])
	// A full table is worth replacing only for an error that shows.
	if worst > p.tolerance && worst <= 16*faint {
		p.tolerance = 16 * faint
	}
	return worst <= p.tolerance
}

// addFarthest adds the colour that is served worst, again and again (Gonzalez
// 1985), until the palette has a given size or all are near enough. It returns
// the greatest distance that is left.
func (p *palette) addFarthest(counts []count, size int, nearEnough int32) int32 {
	gaps := make([]int32, len(counts))
	for i, c := range counts {
		gaps[i] = distance(c.colour, p.colours[p.search(c.colour)])
	}
	for {
		worst := slices.Max(gaps)
		if worst <= nearEnough || len(p.colours) >= size {
			return worst
		}
		added := counts[slices.Index(gaps, worst)].colour
		p.colours = append(p.colours, added)
		for i, c := range counts {
			gaps[i] = min(gaps[i], distance(c.colour, added))
		}
	}
}
