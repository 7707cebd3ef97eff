package raster

import (
	"image"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// An instance is a model in its place: a prop or a piece.
type instance struct {
	*Model
	axes
	position geom.Vec3
	scale    float64
	albedo   rgb
	ground   bool
	mount    Mount
}

func (in *instance) place(p geom.Vec3) geom.Vec3 { return in.position.Add(in.world(p).Scale(in.scale)) }

// hull returns eight points round the instance.
func (in *instance) hull() [8]geom.Vec3 {
	points := corners(in.bounds)
	for i, p := range points {
		points[i] = in.place(p)
	}
	return points
}

func boundsOf(instances []instance) geom.Box {
	box := geom.Bound()
	for i := range instances {
		hull := instances[i].hull()
		box = box.Union(geom.Bound(hull[:]...))
	}
	return box
}

// farthest is the distance from the origin, in metres, past which nothing is
// drawn. It keeps an exploded simulation from overflowing the camera.
const farthest = 1e9

func inRange(p geom.Vec3) bool { return p.Dot(p) < farthest*farthest }

func appendProps(to []instance, props ...Prop) []instance {
	for _, p := range props {
		if p.Model.Visible() {
			to = append(to, instance{p.Model, turnedBy(geom.Quat{W: 1}), geom.Vec3{}, 1, linear(p.Color), p.Ground, p.Mount})
		}
	}
	return to
}

func appendPieces(to []instance, pieces []Piece) []instance {
	to = slices.Grow(to, len(pieces))
	for _, p := range pieces {
		if p.Scale == 0 {
			p.Scale = 1
		}
		if p.Model.Visible() && inRange(p.Position) && inRange(p.Model.bounds.Size().Scale(p.Scale)) {
			to = append(to, instance{p.Model, turnedBy(p.Orientation), p.Position, p.Scale, linear(p.Color), false, Scenery})
		}
	}
	return to
}

// A batch is the clusters of some instances, sorted into the bins of one
// projection. No projected vertex is stored: each bin projects what it needs.
type batch struct {
	bins
	instances   []instance
	projections []projection // of each instance
	clusters    []cluster    // those in view
	// seamless is the number of the last instance's first face, if it is pliant.
	// Such faces blend into each other, so one can stand for all in a pixel.
	seamless uint32
}

type cluster struct {
	instance, firstFace int32
	front               float32 // the greatest depth of any of it
}

// noFace is the number of no face. The others count along a batch's clusters.
const noFace = 0

// sort fills the batch, for a grid of the given size.
func (b *batch) sort(instances []instance, p projection, size image.Point) {
	b.reset(size)
	b.instances, b.projections, b.clusters = instances, slices.Grow(b.projections[:0], len(instances)), b.clusters[:0]
	for i := range instances {
		if b.seamless = math.MaxUint32; instances[i].Pliant() {
			b.seamless = uint32(len(b.clusters))*clusterSize + 1
		}
		own := p.of(&instances[i])
		b.projections = append(b.projections, own)
		for c, box := range instances[i].clusters {
			if area, front := own.cover(box, image.Rectangle{Max: size}); !area.Empty() {
				b.add(len(b.clusters), area)
				b.clusters = append(b.clusters, cluster{int32(i), int32(c * clusterSize), float32(front)})
			}
		}
	}
}

// draw rasterises one bin's faces.
func (b *batch) draw(bin int, t *target) {
	for _, item := range b.lists[bin] {
		c := b.clusters[item]
		if t.faces != nil && c.front < t.backmost {
			continue
		}
		m, p := &b.instances[c.instance], &b.projections[c.instance]
		t.frontsOnly = m.mount == Hollow || m.solid
		faces := m.faces[c.firstFace:]
		for k, f := range faces[:min(clusterSize, len(faces))] {
			number := uint32(item)*clusterSize + uint32(k) + 1
			first, second := p.apply(m.vertices[f[0]]), p.apply(m.vertices[f[1]])
			if isLine(f) {
				t.line(first, second, p, number)
			} else {
				t.triangle(first, second, p.apply(m.vertices[f[2]]), number)
			}
		}
	}
}

// find returns the instance and the face of it that draw gave a number to.
func (b *batch) find(number uint32) (instance, face int32) {
	c := b.clusters[(number-1)/clusterSize]
	return c.instance, c.firstFace + int32((number-1)%clusterSize)
}
