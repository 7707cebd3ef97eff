package raster

import (
	"image"
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/reuse"
)

const (
	texelsPerPixel = 1.4
	mostTexels     = 4096 // along a side
	// The radius of the filter, in texels.
	sharpest, softest = 1.5, 12
	// blockTexels is the side of the blocks whose tops are kept, to skip the
	// filter where nothing near is higher than the point being lit.
	blockTexels = 16
)

const goldenAngle = math.Pi * (3 - 2.2360679774997897) // 3 - √5

// spiral returns n points spread evenly over the unit disc (Vogel 1979).
func spiral(n int) []geom.Vec2 {
	points := make([]geom.Vec2, n)
	for i := range points {
		points[i] = geom.Vec2{X: math.Sqrt((float64(i) + 0.5) / float64(n))}.Turn(float64(i) * goldenAngle)
	}
	return points
}

// A narrow filter covers few texels, and needs few taps.
var searchTaps, narrowTaps, wideTaps = spiral(16), spiral(14), spiral(32)

const widestNarrow = 2.6 // texels

// A probe is a tap of the search for casters, at a whole number of texels.
type probe struct {
	offset int
	x, y   float32
}

// A shadowMap holds the height of the first thing that each ray of the sun
// meets. Rays are indexed by where they cross a level plane, not one that faces
// the sun, so that level ground has one value and never shadows itself.
type shadowMap struct {
	batch
	projection
	sun     geom.Vec3
	texel   float64   // in metres
	heights []float32 // in texels
	tops    []float32 // the greatest height in each block
	reach   []float32 // the greatest in each block and the eight round it
	probes  []probe
}

// cast draws the shadows of some instances on all that is in view above base.
func (m *shadowMap) cast(instances []instance, c *camera, base float64) {
	m.fit(instances, c, base)
	m.sort(instances, m.projection, m.size)
	m.probes = append(m.probes[:0], probe{})
	for _, tap := range searchTaps {
		x, y := math.Round(tap.X*softest), math.Round(tap.Z*softest)
		m.probes = append(m.probes, probe{int(y)*m.size.X + int(x), float32(x), float32(y)})
	}
	blocks := m.size.Div(blockTexels)
	m.heights = reuse.Resized(m.heights, m.size.X*m.size.Y)
	m.tops, m.reach = reuse.Resized(m.tops, blocks.X*blocks.Y), reuse.Resized(m.reach, blocks.X*blocks.Y)
	inParallel(len(m.lists), func(bin int, _ *scratch) { m.drawBin(bin) })
	for i := range m.reach {
		column, row, top := i%blocks.X, i/blocks.X, unshadowed
		for y := max(row-1, 0); y <= min(row+1, blocks.Y-1); y++ {
			for x := max(column-1, 0); x <= min(column+1, blocks.X-1); x++ {
				top = max(top, m.tops[y*blocks.X+x])
			}
		}
		m.reach[i] = top
	}
}

const unshadowed = float32(-math.MaxFloat32)

// fit spreads the map over the rays that both meet an instance and cross the view.
func (m *shadowMap) fit(instances []instance, c *camera, base float64) {
	m.sun, m.size = c.sun.back, image.Point{}
	slant := m.sun.Scale(1 / m.sun.Y)
	alongX, alongZ := geom.Vec3{X: 1, Y: -slant.X}, geom.Vec3{Y: -slant.Z, Z: 1}
	casters, view, box := emptyExtent, emptyExtent, boundsOf(instances)
	for _, p := range corners(box) {
		casters.add(alongX.Dot(p), alongZ.Dot(p))
	}
	for corner := range 4 {
		ray := c.ray(float64(corner&1*c.size.X), float64(corner>>1*c.size.Y))
		for _, y := range [...]float64{base, box.Max.Y} {
			p := c.eye.Add(ray.Scale(geom.Clamp((y-c.eye.Y)/ray.Y, 0, 4*c.distance)))
			view.add(alongX.Dot(p), alongZ.Dot(p))
		}
	}
	left, top := max(casters.left, view.left), max(casters.top, view.top)
	width, height := min(casters.right, view.right)-left, min(casters.bottom, view.bottom)-top
	if box.Empty() || !(width >= 0 && height >= 0) {
		return
	}
	// A margin of two blocks holds the penumbra, and the taps that look for it.
	const margin = 2 * blockTexels
	m.texel = max(c.pixelWidth(c.distance)/texelsPerPixel, max(width, height)/mostTexels)
	side := func(metres float64) int { return (int(metres/m.texel)/blockTexels+1)*blockTexels + 2*margin }
	m.size = image.Pt(side(width), side(height))
	m.projection = projection{
		x:         affine{alongX.Scale(1 / m.texel), margin - math.Floor(left/m.texel)},
		y:         affine{alongZ.Scale(1 / m.texel), margin - math.Floor(top/m.texel)},
		w:         affine{offset: 1},
		depth:     affine{vertical.Scale(1 / m.texel), -base / m.texel},
		lineWidth: 1.4 * texelsPerPixel,
	}
}

func (m *shadowMap) drawBin(bin int) {
	area := m.area(bin)
	row := func(y int) []float32 { return m.heights[y*m.size.X:][area.Min.X:area.Max.X] }
	tops := func(y int) []float32 {
		return m.tops[y/blockTexels*(m.size.X/blockTexels):][area.Min.X/blockTexels : area.Max.X/blockTexels]
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		fill(row(y), unshadowed)
		fill(tops(y), unshadowed)
	}
	if len(m.lists[bin]) == 0 {
		return
	}
	m.draw(bin, &target{bounds: area, stride: m.size.X, depth: m.heights[area.Min.Y*m.size.X+area.Min.X:]})
	for y := area.Min.Y; y < area.Max.Y; y++ {
		tops := tops(y)
		for x, height := range row(y) {
			if height > tops[x/blockTexels] {
				tops[x/blockTexels] = height
			}
		}
	}
}

func fill[T any](s []T, value T) {
	for i := range s {
		s[i] = value
	}
}

// locate returns p in the map, and whether anything near may shadow it. If so,
// every tap round it is in the map too.
func (m *shadowMap) locate(p geom.Vec3) (x, y, height float64, doubtful bool) {
	x, y, height = m.x.at(p), m.y.at(p), m.depth.at(p)
	inside := x >= blockTexels && y >= blockTexels &&
		x < float64(m.size.X-blockTexels) && y < float64(m.size.Y-blockTexels)
	return x, y, height, inside && float64(m.reach[int(y)/blockTexels*(m.size.X/blockTexels)+int(x)/blockTexels]) > height
}

// hides reports whether p is in shadow, by one tap.
func (m *shadowMap) hides(p geom.Vec3) bool {
	x, y, height, doubtful := m.locate(p)
	return doubtful && float64(m.heights[int(y)*m.size.X+int(x)]) > height+1
}

// light returns the share of the sun that reaches p, on a surface with normal n.
// A shadow blurs with its distance from the caster (Fernando 2005).
func (m *shadowMap) light(p, n geom.Vec3) float32 {
	x, y, height, doubtful := m.locate(p.Add(n.Scale(1.5 * m.texel)))
	if !doubtful {
		return 1
	}
	// Each tap is compared with the surface's own plane there, and a little
	// above that, further out, for a surface that curves.
	slope := n.Flat().Scale(-m.sun.Y / max(n.Dot(m.sun), 0.15))
	const curve = 0.1
	slopeX, slopeY := float32(slope.X), float32(slope.Z)
	centre, level := int(y)*m.size.X+int(x), float32(height)
	var sum float32
	casters := 0
	for _, p := range m.probes {
		if gap := m.heights[centre+p.offset] - (level + slopeX*p.x + slopeY*p.y); gap > 0 {
			sum, casters = sum+gap, casters+1
		}
		level = float32(height + curve*softest) // for all but the first, which is at the centre
	}
	switch casters {
	case 0:
		return 1
	case len(m.probes):
		return 0
	}
	radius, taps := min(sharpest+float64(sum)/float64(casters)*sunRadius/m.sun.Y, softest), wideTaps
	if radius <= widestNarrow {
		taps = narrowTaps
	}
	lit := 0
	height += curve * radius
	for _, tap := range taps {
		dx, dy := tap.X*radius, tap.Z*radius
		if m.heights[int(y+dy)*m.size.X+int(x+dx)] <= float32(height+slope.X*dx+slope.Z*dy) {
			lit++
		}
	}
	return float32(lit) / float32(len(taps))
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
