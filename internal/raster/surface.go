package raster

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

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
			fragments = gather(fragments, s.faces[sample:], t.nearness[sample:])
		}
		for k := range fragments {
			rest -= fragments[k].samples
		}
		if rest > 0 && out.sun != (rgb{}) {
			reached := l.shadows.light(c.unproject(x, y, float64(out.nearness)), out.normal.vec())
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
				out.normal, out.nearness = pack(n), t.nearness[centre]
			}
			sun, sky := r.shade(facet, c.unproject(x, y, float64(f.nearness*per)), n, shade, &shadow)
			share := f.samples / samplesPerPixel
			out.sun, out.sky = out.sun.add(sun.scale(share)), out.sky.add(sky.scale(share))
		}
	})
}

// A shadowMemo lets the fragments of one surface in one pixel share a look at the shadow maps.
type shadowMemo struct {
	maps    []*shadowMap
	owner   *instance
	p, n    geom.Vec3
	reached float32
}

// light returns the share of the sun that reaches p, where an instance has the normal n.
func (m *shadowMemo) light(owner *instance, p, n geom.Vec3) float32 {
	const near, alike = 3, 0.8 // in texels, and as a cosine
	if owner == m.owner {
		apart, most := p.Sub(m.p), near*m.maps[len(m.maps)-1].texel
		if n.Dot(m.n) > alike && apart.Dot(apart) < most*most {
			return m.reached
		}
	}
	m.owner, m.p, m.n, m.reached = owner, p, n, 1
	for _, shadows := range m.maps {
		if m.reached > 0 {
			m.reached *= shadows.light(p, n)
		}
	}
	return m.reached
}

// A fragment is the samples of one pixel that see one face.
type fragment struct {
	face           uint32
	samples        float32
	x, y, nearness float32 // sums, with x and y from the pixel's centre
}

// gather appends the fragments of the pixel whose first sample is faces[0].
func gather(fragments []fragment, faces []uint32, nearness []float32) []fragment {
	const middle = subsamples / 2 * (tileSamples + 1)
	var differ uint32
	for y := range subsamples {
		row := faces[y*tileSamples:][:subsamples]
		differ |= (row[0] ^ faces[0]) | (row[1] ^ faces[0]) | (row[2] ^ faces[0])
	}
	if differ == 0 && faces[0] == noFace {
		return fragments
	}
	if differ == 0 {
		return append(fragments, fragment{face: faces[0], samples: samplesPerPixel, nearness: samplesPerPixel * nearness[middle]})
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

// A facet is a face made ready for shading.
type facet struct {
	*instance
	number  uint32
	line    bool
	weights [3]geom.Vec3 // of the corners, when dotted with (x, y, 1)
	normals [3]geom.Vec3 // in the world, on the side of the eye
	shades  [3]float64
	paint
}

func (f *facet) load(b *batch, number uint32, eye geom.Vec3) {
	owner, index := b.find(number)
	in, p := &b.instances[owner], &b.projections[owner]
	corners := in.faces[index]
	f.instance, f.number, f.line = in, number, isLine(corners)
	if f.paint = in.paintAt(index); f.line {
		return
	}
	u, v, w := in.vertices[corners[0]], in.vertices[corners[1]], in.vertices[corners[2]]
	side := math.Copysign(1, in.world(v.Sub(u).Cross(w.Sub(u))).Dot(eye.Sub(in.place(u))))
	for k, corner := range corners {
		f.normals[k], f.shades[k] = in.world(in.normalAt(index, k).vec()).Scale(side), 0
		if int(corner) < len(in.shades) {
			f.shades[k] = float64(in.shades[corner])
		}
	}
	u, v, w = p.apply(u).Vec3, p.apply(v).Vec3, p.apply(w).Vec3
	f.weights = [3]geom.Vec3{v.Cross(w), w.Cross(u), u.Cross(v)}
}

// at returns the facet's normal and shade at a point of the picture.
func (f *facet) at(x, y float64) (n geom.Vec3, shade float32) {
	if f.line {
		return vertical, 0
	}
	var shades, total float64
	for k := range f.weights {
		w := &f.weights[k]
		weight := math.Abs(w.X*x + w.Y*y + w.Z)
		n, shades, total = n.Add(f.normals[k].Scale(weight)), shades+f.shades[k]*weight, total+weight
	}
	return n.Unit(), float32(saturate(shades / total))
}

// shade returns the light of sun and sky that a facet reflects at p, where its normal is n.
func (r *Renderer) shade(f *facet, p, n geom.Vec3, shade float32, shadow *shadowMemo) (sun, sky rgb) {
	albedo, tilted := f.colour, n
	switch {
	case f.line:
		albedo = albedo.scale(0.4) // or a pale thread would be lost on pale ground
	case f.ground:
		albedo, tilted = albedo.mul(r.set.markings.at(&r.camera, p, n)), steepen(n)
	case shade > 0:
		albedo = albedo.mix(albedo.mul(albedo).scale(0.5), shade) // richer as well as darker, as if damp
	}
	facing, reached := float32(saturate(tilted.Dot(r.camera.sun.back))), float32(0)
	if facing > 0 {
		reached = shadow.light(f.instance, p, n)
	}
	sun, sky = albedo.mul(sunlight).scale(facing), albedo.mul(ambient(float32(n.Y)))
	if f.glossy {
		sun, sky = polish(&r.camera, n, albedo, sun, sky)
	}
	return sun.scale(reached), sky
}
