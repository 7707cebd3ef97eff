package raster

import "github.com/jostle/jostle/internal/f32"

// drawMeshes draws one bin of a layer over its tile. A face is lit once in each
// pixel that it shows in, and counts by the samples that it covers. What still
// shows of the tile takes the layer's shadows.
func (r *Renderer) drawMeshes(l *layer, bin int, t *tile, s *scratch, shadows ...*shadowMap) {
	b, c := &l.batch, &r.camera
	area, bare := b.area(bin), len(b.lists[bin]) == 0
	if !bare {
		clear(s.faces[:])
		b.draw(bin, &target{bounds: area, stride: tileSamples, depth: t.nearness[:], faces: s.faces[:], backmost: t.backmost})
	}
	// Faces recur along a row and from one row to the next.
	facets := &s.facets
	for i := range facets {
		facets[i].number = noFace
	}
	var room [samplesPerPixel]fragment
	eachPixel(area, func(i, sample int, x, y float64) {
		out, fragments, rest := &t.pixels[i], room[:0], float32(samplesPerPixel)
		if !bare {
			fragments = gather(fragments, s.faces[sample:], t.nearness[sample:], b.seamless)
		}
		for k := range fragments {
			rest -= fragments[k].samples
		}
		if rest > 0 && out.sun != (rgb{}) {
			reached := l.shadows.light(c.unproject(x, y, float64(out.nearness)), out.normal.Wide())
			out.sun = out.sun.scale(reached * rest / samplesPerPixel)
		} else {
			out.sun = rgb{}
		}
		out.sky = out.sky.scale(rest / samplesPerPixel)

		centre, shadow := sample+subsamples/2*(tileSamples+1), shadowMemo{maps: shadows}
		for k := range fragments {
			f := &fragments[k]
			facet := &facets[f.face%uint32(len(facets))]
			if facet.number != f.face {
				facet.load(b, f.face, c.eye)
			}
			per := 1 / f.samples
			x, y := x+float64(f.x*per), y+float64(f.y*per)
			n, shade := facet.at(x, y)
			if f.face == s.faces[centre] {
				out.normal, out.nearness = f32.Narrow(n), t.nearness[centre]
			}
			sun, sky := r.shade(facet, c.unproject(x, y, float64(f.nearness*per)), n, shade, &shadow)
			share := f.samples / samplesPerPixel
			out.sun, out.sky = out.sun.add(sun.scale(share)), out.sky.add(sky.scale(share))
		}
	})
}

// A fragment is the samples of one pixel that see one face.
type fragment struct {
	face           uint32
	samples        float32
	x, y, nearness float32 // sums, with x and y from the pixel's centre
}

// gather appends the fragments of the pixel whose first sample is faces[0].
func gather(fragments []fragment, faces []uint32, nearness []float32, seamless uint32) []fragment {
	const middle, last = subsamples / 2 * (tileSamples + 1), (subsamples - 1) * (tileSamples + 1)
	least, most := faces[0], faces[0]
	for y := range subsamples {
		row := faces[y*tileSamples:][:subsamples]
		least, most = min(least, row[0], row[1], row[2]), max(most, row[0], row[1], row[2])
	}
	if most == noFace {
		return fragments
	}
	// Nearness is linear along a diagonal of the pixel, unless a fold crosses it.
	straight := func(from, to int) bool {
		const tolerance = 1e-4
		bend, limit := nearness[from]+nearness[to]-2*nearness[middle], tolerance*nearness[middle]
		return bend < limit && -bend < limit
	}
	if least == most || least >= seamless && straight(0, last) && straight(subsamples-1, last-subsamples+1) {
		return append(fragments, fragment{face: faces[middle], samples: samplesPerPixel, nearness: samplesPerPixel * nearness[middle]})
	}
	for y := range subsamples {
		for x := range subsamples {
			face := faces[y*tileSamples+x]
			if face == noFace {
				continue
			}
			i := 0
			for i < len(fragments) && fragments[i].face != face {
				i++
			}
			if i == len(fragments) {
				fragments = append(fragments, fragment{face: face})
			}
			f := &fragments[i]
			f.samples++
			f.x += float32(x - subsamples/2)
			f.y += float32(y - subsamples/2)
			f.nearness += nearness[y*tileSamples+x]
		}
	}
	return fragments
}
