package raster

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// drawMeshes draws one bin of a batch over its tile. A face is lit once in each
// pixel that it shows in, and counts by the samples that it covers.
func (r *Renderer) drawMeshes(b *batch, bin int, t *tile, s *scratch, shadows ...*shadowMap) {
	if len(b.lists[bin]) == 0 {
		return
	}
	area := b.area(bin)
	clear(s.faces[:])
	b.draw(bin, &target{bounds: area, stride: tileSamples, depth: t.nearness[:], faces: s.faces[:]})

	var last facet
	var fragments [samplesPerPixel]fragment
	eachPixel(area, func(i, sample int, x, y float64) {
		var sun, sky rgb
		out, centre := &t.pixels[i], sample+subsamples/2*(tileSamples+1)
		rest := float32(1)
		for _, f := range gather(fragments[:0], s.faces[sample:], t.nearness[sample:]) {
			if f.face != last.number {
				last.load(b, f.face, r.camera.eye)
			}
			share := f.samples / samplesPerPixel
			x, y := x+float64(f.x/f.samples), y+float64(f.y/f.samples)
			p := r.camera.unproject(x, y, float64(f.nearness/f.samples))
			n, shade := last.at(x, y)
			if f.face == s.faces[centre] {
				out.normal, out.nearness = pack(n), t.nearness[centre]
			}
			ownSun, ownSky := r.shade(&last, p, n, shade, shadows)
			sun, sky, rest = sun.add(ownSun.scale(share)), sky.add(ownSky.scale(share)), rest-share
		}
		out.sun, out.sky = sun.add(out.sun.scale(rest)), sky.add(out.sky.scale(rest))
	})
}

// A fragment is the samples of one pixel that see one face.
type fragment struct {
	face           uint32
	samples        float32
	x, y, nearness float32 // sums, with x and y from the pixel's centre
}

// gather appends the fragments of the pixel whose first sample is faces[0].
func gather(fragments []fragment, faces []uint32, nearness []float32) []fragment {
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
		if in.pliant() {
			f.normals[k], f.shades[k] = in.smooth[corner].vec(), float64(in.shades[corner])
		} else {
			f.normals[k], f.shades[k] = in.normals[index][k].vec(), 0
		}
		f.normals[k] = in.world(f.normals[k]).Scale(side)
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
func (r *Renderer) shade(f *facet, p, n geom.Vec3, shade float32, shadows []*shadowMap) (sun, sky rgb) {
	albedo, tilted := f.colour, n
	switch {
	case f.line:
		albedo = albedo.scale(0.4) // or a pale thread would be lost on pale ground
	case f.ground:
		albedo, tilted = albedo.mul(r.set.markings.at(&r.camera, p, n)), steepen(n)
	case shade > 0:
		albedo = albedo.mix(albedo.mul(albedo).scale(0.6), shade) // richer as well as darker, as if damp
	}
	facing, reached := float32(saturate(tilted.Dot(r.camera.sun.back))), float32(1)
	for _, m := range shadows {
		if facing*reached > 0 {
			reached *= m.light(p, n)
		}
	}
	sun, sky = albedo.mul(sunlight).scale(facing), albedo.mul(ambient(float32(n.Y)))
	if f.glossy {
		sun, sky = polish(&r.camera, n, albedo, sun, sky)
	}
	return sun.scale(reached), sky
}
