package drape

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// A tube is round, unless there are so many that none can be seen closely.
const (
	roundSides, plainSides = 12, 5
	manyLines              = 4000
)

// capRings are the rings that round off the end of a tube, as how far past it and how wide they are, in radii.
var capRings = [...]struct{ past, width float64 }{{0.5, 0.866}, {0.866, 0.5}, {1, 0.01}}

// strandsOf joins lines into runs that end where they branch or stop. A loop ends where it began.
func strandsOf(lines [][2]int32, particles int) (strands [][]int32) {
	next := make([][]int32, particles)
	for _, l := range lines {
		next[l[0]], next[l[1]] = append(next[l[0]], l[1]), append(next[l[1]], l[0])
	}
	through := make([]bool, particles)
	for i := range next {
		through[i] = len(next[i]) == 2
	}
	for _, loops := range [...]bool{false, true} {
		for start := range int32(particles) {
			for len(next[start]) > 0 && (loops || !through[start]) {
				strand := []int32{start}
				for at := start; len(next[at]) > 0 && (len(strand) == 1 || through[at]); {
					to := next[at][0]
					next[at] = next[at][1:]
					back := slices.Index(next[to], at)
					next[to], strand, at = slices.Delete(next[to], back, back+1), append(strand, to), to
				}
				strands = append(strands, strand)
			}
		}
	}
	return strands
}

func (d *Drape) connectTubes() {
	t := d.topology
	if d.strands, d.sides = strandsOf(t.Lines, len(t.Pattern.Rest)), roundSides; len(t.Lines) > manyLines {
		d.sides = plainSides
	}
	sides := int32(d.sides)
	for _, strand := range d.strands {
		first, rings := int32(len(d.Source)), len(strand)+2*len(capRings)
		for ring := range rings {
			particle := strand[min(max(ring-len(capRings), 0), len(strand)-1)]
			for side := range sides {
				if here, beside := int32(len(d.Source)), int32(len(d.Source))-side+(side+1)%sides; ring > 0 {
					d.Mesh.Faces = append(d.Mesh.Faces, []int32{here - sides, beside - sides, beside, here})
				}
				d.Source = append(d.Source, particle)
			}
		}
		var start, end []int32
		for side := range sides {
			start, end = append(start, first+sides-1-side), append(end, int32(len(d.Source))-sides+side)
		}
		d.Mesh.Faces = append(d.Mesh.Faces, start, end)
	}
}

// appendTube appends a strand's rings. Each is turned as little as it can be from the last, so the tube never kinks.
func (d *Drape) appendTube(vertices []geom.Vec3, strand []int32) []geom.Vec3 {
	var along, across geom.Vec3
	ring := func(particle int32, past, width float64) {
		radius := d.Radii[particle]
		centre, other := d.Positions[particle].Add(along.Scale(past*radius)), along.Cross(across)
		for side := range d.sides {
			sin, cos := geom.SinCos(2 * math.Pi * float64(side) / float64(d.sides))
			vertices = append(vertices, centre.Add(across.Scale(cos).Add(other.Scale(sin)).Scale(width*radius)))
		}
	}
	last := len(strand) - 1
	for i, particle := range strand {
		here := d.Positions[particle]
		along = here.Sub(d.Positions[strand[max(i-1, 0)]]).Unit().Add(d.Positions[strand[min(i+1, last)]].Sub(here).Unit()).Unit()
		if across = across.Across(along).Unit(); across == (geom.Vec3{}) {
			across = along.Perp()
		}
		for k := len(capRings) - 1; i == 0 && k >= 0; k-- {
			ring(particle, -capRings[k].past, capRings[k].width)
		}
		ring(particle, 0, 1)
	}
	for _, end := range capRings {
		ring(strand[last], end.past, end.width)
	}
	return vertices
}
