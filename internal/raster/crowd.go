package raster

import (
	"image"
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/reuse"
)

// A crowd is the figures of one frame, sorted into tiles.
type crowd struct {
	bins
	figures []Figure
	poses   func(int, []figure.Transform)
	places  []place // by figure
	posed   []posed
	corners []corner
	limbs   []limb
	camera  *camera
	shadows []*shadowMap
	// leastRadius, in samples, keeps a distant figure from vanishing.
	leastRadius float64
}

// A place is where a figure is in the picture.
type place struct {
	area   image.Rectangle // that it and its shadow may touch
	pixels float32         // its size
	posed  int32           // its number among those, or -1
}

func (w *crowd) sort(s *Scene, c *camera, shadows []*shadowMap) {
	w.figures, w.poses, w.camera, w.shadows = s.Figures, s.Pose, c, shadows
	// Dots are bold while they are few, and finer when they would hide each other.
	spacing := math.Sqrt(float64(c.size.X*c.size.Y) / float64(len(w.figures)+1))
	w.leastRadius = geom.Clamp(0.12*spacing, 0.45*subsamples, 1.1*subsamples)

	w.places = reuse.Resized(w.places, len(w.figures))
	inShares(len(w.figures), 4096, func(i int) { w.places[i] = w.locate(&w.figures[i]) })
	for detail := 1.0; !w.dress(detail); {
		detail *= 0.8
	}
	const share parallel.Grain = 32
	inParallel(share.Parts(len(w.posed)), func(job int, room *scratch) {
		for i, end := share.Span(job, len(w.posed)); i < end; i++ {
			w.places[w.posed[i].figure].area = w.pose(&w.posed[i], &room.poser)
		}
	})
	w.reset(c.size)
	for i := range w.places {
		if area := w.places[i].area; !area.Empty() {
			w.add(i, area)
		}
	}
}

// locate places a figure as a token.
func (w *crowd) locate(f *Figure) place {
	if !f.visible() {
		return place{}
	}
	c := w.camera
	nearness := c.project(f.Position).Z
	if !(nearness > 0 && nearness*f.Size() < 0.6) { // or it is at the eye
		return place{}
	}
	s, pixels := f.stance(), f.Size()/c.pixelWidth(1/nearness)
	return place{area: w.reach(&s, f.token(0)), pixels: float32(pixels)}
}

// mostCorners holds a frame's skins to about 200 MB, unless one alone is more.
const mostCorners = 1 << 23

// dress chooses skins as if the figures were smaller by a factor, and reports whether there is room for them.
func (w *crowd) dress(detail float64) bool {
	w.posed = w.posed[:0]
	corners, limbs := 0, 0
	for i := range w.places {
		at := &w.places[i]
		if at.posed = -1; at.pixels < skinnedPixels {
			continue
		}
		costume := w.figures[i].Costume
		if skin := costume.Skin(detail * float64(at.pixels)); skin != nil {
			at.posed, w.posed = int32(len(w.posed)), append(w.posed, posed{figure: i, skin: skin})
			if corners, limbs = corners+skin.vertices, limbs+len(costume.limbs); corners+3*limbs > mostCorners && len(w.posed) > 1 {
				return false
			}
		}
	}
	w.corners, w.limbs = reuse.Resized(w.corners, corners), reuse.Resized(w.limbs, limbs)
	for i := range w.posed {
		p := &w.posed[i]
		own := len(w.figures[p.figure].Costume.limbs)
		corners, limbs = corners-p.skin.vertices, limbs-own
		p.corners, p.limbs = w.corners[corners:][:p.skin.vertices], w.limbs[limbs:][:own]
	}
	return true
}

// reach returns the samples that some limbs and their shadow may touch.
func (w *crowd) reach(s *stance, limbs []limb) image.Rectangle {
	c, span, margin := w.camera, emptyExtent, contactRadius
	feet := c.project(s.feet)
	span.add(feet.X, feet.Y)
	for i := range limbs {
		l := &limbs[i]
		margin = max(margin, 1.5*l.fromRadius+2*standardHeight*sunRadius)
		for _, end := range [...]geom.Vec3{s.place(l.from), s.place(l.to)} {
			fall := (end.Y - s.feet.Y + deepestShadow*standardHeight*s.scale) / c.sun.back.Y
			at, tip := c.project(end), c.project(end.Sub(c.sun.back.Scale(fall)))
			span.add(at.X, at.Y)
			span.add(tip.X, tip.Y)
		}
	}
	return span.grow(margin*s.scale*feet.Z*c.focal + w.leastRadius + subsamples).samples(image.Rectangle{Max: c.size})
}
