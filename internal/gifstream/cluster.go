package gifstream

import "slices"

// A count is a colour and how many pixels have it.
type count struct {
	colour colour
	pixels int32
}

// histogram counts colours, and leaves them sorted.
func histogram(colours []colour) (counts []count) {
	slices.Sort(colours)
	for i, c := range colours {
		if i == 0 || c != colours[i-1] {
			counts = append(counts, count{colour: c})
		}
		counts[len(counts)-1].pixels++
	}
	return counts
}

// A group is colours that will share one entry of the palette.
type group struct {
	counts []count
	mean   [3]float64
	widest int     // the channel that varies most
	error  float64 // the sum over pixels of their distance from the mean
}

func newGroup(counts []count) group {
	g := group{counts: counts}
	most := 0.0
	for channel := range g.mean {
		var pixels, sum, squares float64
		for _, c := range counts {
			n, v := float64(c.pixels), float64(c.colour.channel(channel))
			pixels, sum, squares = pixels+n, sum+n*v, squares+n*v*v
		}
		g.mean[channel] = sum / pixels
		spread := float64(sensitivity[channel]) * (squares - sum*g.mean[channel])
		g.error += spread
		if spread > most {
			g.widest, most = channel, spread
		}
	}
	return g
}

// split parts a group at the mean of its widest channel.
func (g group) split() (low, high group) {
	n := 0
	for i, c := range g.counts {
		if float64(c.colour.channel(g.widest)) <= g.mean[g.widest] {
			g.counts[i], g.counts[n] = g.counts[n], c
			n++
		}
	}
	return newGroup(g.counts[:n]), newGroup(g.counts[n:])
}

// cluster returns at most n colours that stand for all those counted, by
// splitting the group with the most error each time (after Heckbert 1982).
func cluster(counts []count, n int) []colour {
	groups := []group{newGroup(counts)}
	for len(groups) < n {
		worst := 0
		for i := range groups {
			if groups[i].error > groups[worst].error {
				worst = i
			}
		}
		if groups[worst].error < 0.5 { // each group is one colour
			break
		}
		low, high := groups[worst].split()
		groups[worst] = low
		groups = append(groups, high)
	}
	colours := make([]colour, len(groups))
	for i, g := range groups {
		for channel, mean := range g.mean {
			colours[i] |= colour(mean+0.5) << (8 * channel)
		}
	}
	return colours
}
