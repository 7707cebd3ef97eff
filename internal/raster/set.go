package raster

import (
	"image"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/reuse"
)

// A layer is some meshes, drawn and lit.
type layer struct {
	instances []instance
	batch     batch
	shadows   shadowMap
	tiles     []tile
	relief    relief
}

func (l *layer) prepare(c *camera, base float64) {
	l.shadows.cast(l.instances, c, base)
	l.batch.sort(l.instances, c.projection(), c.size)
	l.tiles = reuse.Resized(l.tiles, len(l.batch.lists))
	l.relief.reset(c)
}

// The set is the layer that stays from frame to frame: the props, on the floor
// or else on a table that only catches their shadows.
type set struct {
	layer
	props    []Prop
	pliant   []instance // props that change shape, and so are drawn with the pieces
	hollows  []hollow
	afloat   []geom.Box // round the props, if all of them float over a table
	floor    bool
	base     float64 // the height of the floor or table
	markings markings
}

// The table darkens toward the top of the picture, like a photographer's sweep.
var tableNear, tableFar = rgb{0.66, 0.69, 0.73}, rgb{0.50, 0.55, 0.62}

// haze is how much of the far table's colour the far floor takes, for a sense of depth.
const haze = 0.4

// dress takes the scene's props, and reports whether they have changed.
func (s *set) dress(scene *Scene) (changed bool) {
	if s.floor == scene.Floor && slices.Equal(s.props, scene.Props) {
		return false
	}
	s.props, s.floor = append(s.props[:0], scene.Props...), scene.Floor
	all := appendProps(nil, s.props...)
	s.instances, s.pliant, s.hollows = s.instances[:0], s.pliant[:0], hollowsOf(all)
	s.afloat = nil
	for _, in := range all {
		if in.Pliant() {
			s.pliant = append(s.pliant, in)
		} else {
			s.instances = append(s.instances, in)
		}
	}
	if s.floor {
		s.base = 0
		return true
	}
	s.base, s.afloat = tableUnder(all), afloat(all)
	grounds := s.grounds()
	// Only ground that spans all the rest gets a plinth, or it might wall some in.
	plan := boundsOf(grounds).Size().Flat()
	if i := slices.IndexFunc(grounds, func(in instance) bool { return in.bounds.Size().Flat() == plan }); i >= 0 {
		ground := grounds[i]
		base := min(s.base, ground.bounds.Min.Y-0.012*longestSide(ground.bounds))
		if ground.Model = plinth(ground.Model, base); ground.Model != nil {
			s.instances, s.base = append(s.instances, ground), base
		}
	}
	return true
}

// staged reports whether the set has anything to stand on.
func (s *set) staged() bool { return s.floor || len(s.instances)+len(s.pliant) > 0 }

// holds reports whether a figure could be standing at a point. One that is elsewhere has been thrown.
func (s *set) holds(p geom.Vec3) bool {
	grounds := s.grounds()
	return len(grounds) == 0 || boundsOf(grounds).Grow(standardHeight).Contains(p)
}

func (s *set) grounds() []instance {
	return slices.DeleteFunc(slices.Clone(s.instances), func(in instance) bool { return !in.ground })
}

func (r *Renderer) drawSet() {
	s, c := &r.set, &r.camera
	if !s.staged() {
		s.base = r.framing.held.bounds.Min.Y
	}
	// The eye must be above the table, or its rays would miss it.
	s.base = min(s.base, c.eye.Y-0.05*c.distance)
	s.markings = newMarkings(c, boundsOf(s.grounds()))
	s.prepare(c, s.base)
	inParallel(len(s.tiles), func(bin int, room *scratch) {
		t, area := &s.tiles[bin], s.batch.area(bin)
		r.drawBackdrop(t, area)
		r.drawMeshes(&s.layer, bin, t, room, &s.shadows)
		t.backmost = slices.Min(t.nearness[:])
		s.relief.record(c, t, area)
	})
	inParallel(len(s.tiles), func(bin int, _ *scratch) {
		if s.batch.anyNear(bin) {
			s.relief.occlude(c, &s.tiles[bin], s.batch.area(bin))
		}
	})
}

// drawBackdrop starts a tile with the floor or the table.
func (r *Renderer) drawBackdrop(t *tile, area image.Rectangle) {
	s, c := &r.set, &r.camera
	nearness := func(y float64) float64 { return c.ray(0, y).Y / (s.base - c.eye.Y) }
	t.backmost = 0
	clear(t.nearness[:]) // the table hides nothing
	if s.floor {
		for row := range area.Dy() {
			const yield = 1 - 1e-5 // to a prop that lies on the floor
			fill(t.nearness[row*tileSamples:][:tileSamples], float32(yield*nearness(float64(area.Min.Y+row)+0.5)))
		}
	}
	clay, sun, sky := linear(GroundColor), sunlight.scale(float32(c.sun.back.Y)), ambient(1)
	eachPixel(area, func(i, _ int, x, y float64) {
		near := nearness(y)
		p := c.unproject(x, y, near)
		far := 1 - float32(y)/float32(c.size.Y)
		albedo := tableNear.mix(tableFar, far)
		if s.floor {
			albedo = clay.mul(s.markings.at(c, p, vertical)).mix(tableFar, haze*far*far)
		}
		t.pixels[i] = pixel{albedo.mul(sun), albedo.mul(sky), f32.Narrow(vertical), float32(near), 1}
		if len(s.afloat) > 0 {
			t.pixels[i] = pixel{sky: albedo.mul(sky.add(sun.scale(poolLight(s.afloat, c, p)))), nearness: float32(near), open: 1}
		}
	})
}

// drawPieces draws the pieces, and their shadows, into a copy of the set.
func (r *Renderer) drawPieces() {
	l, c := &r.pieces, &r.camera
	for i := range l.instances {
		in := &l.instances[i]
		pixel := c.pixelWidth(c.back.Dot(c.eye.Sub(in.place(in.bounds.Centre()))))
		in.Model = in.forWidth(math.Abs(in.scale * longestSide(in.bounds) / pixel))
	}
	l.prepare(c, r.set.base)
	inParallel(len(l.tiles), func(bin int, room *scratch) {
		t, area := &l.tiles[bin], l.batch.area(bin)
		*t = r.set.tiles[bin]
		r.drawMeshes(l, bin, t, room, &r.set.shadows, &l.shadows)
		l.relief.record(c, t, area)
	})
	inParallel(len(l.tiles), func(bin int, _ *scratch) {
		if l.batch.anyNear(bin) {
			l.relief.occlude(c, &l.tiles[bin], l.batch.area(bin))
		}
	})
}
