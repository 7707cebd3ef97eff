package raster

import (
	"image"
	"math"
)

// Renderer draws the frames of one film. It is not safe for concurrent use.
type Renderer struct {
	picture *image.RGBA
	camera  camera
	framing framing
	set     set
	pieces  layer
	crowd   crowd
	titles  titles
}

// NewRenderer returns a renderer of pictures of the given size in pixels, which
// is raised to at least one each way.
func NewRenderer(width, height int) *Renderer {
	size := image.Pt(max(width, 1), max(height, 1))
	r := &Renderer{picture: image.NewRGBA(image.Rectangle{Max: size})}
	r.camera.size = size.Mul(subsamples)
	r.camera.focal = max(float64(r.camera.size.Y), float64(r.camera.size.X)*9/16) / 2 / math.Tan(fieldOfView/2)
	return r
}

// Draw returns a picture of the scene, which is valid until the next call.
//
// The first scene with anything in it places the camera. That then stays still,
// and draws back only when a figure, or a good share of the pieces, leaves the
// view. A frame costs least when its Props equal those of the frame before.
// A Pliant may change shape and still count as equal.
func (r *Renderer) Draw(s *Scene) *image.RGBA {
	r.pieces.instances = appendPieces(r.pieces.instances[:0], s.Pieces)
	changed := r.set.dress(s)
	if moved := r.framing.follow(&r.camera, &r.set, s.Figures, r.pieces.instances); moved || changed {
		r.drawSet()
	}
	for i := range r.set.hollows {
		r.pieces.instances = r.set.hollows[i].cutAway(r.pieces.instances, r.camera.eye)
	}
	r.pieces.instances = append(r.pieces.instances, r.set.pliant...)
	tiles, shadows := r.set.tiles, []*shadowMap{&r.set.shadows}
	if len(r.pieces.instances) > 0 {
		r.drawPieces()
		tiles, shadows = r.pieces.tiles, append(shadows, &r.pieces.shadows)
	}
	r.crowd.sort(s, &r.camera, shadows)
	inParallel(len(tiles), func(bin int, room *scratch) {
		room.begin(&tiles[bin], r.crowd.area(bin))
		r.crowd.draw(bin, &room.canvas)
		room.develop(r.picture)
	})
	r.titles.draw(r.picture, s.Caption, s.Legend)
	return r.picture
}
