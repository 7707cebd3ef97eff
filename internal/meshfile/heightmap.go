package meshfile

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"strings"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/shape"
)

// Heightmap returns the terrain in a grey PNG as quads that face +Y, with a vertex
// for each pixel. It is centred in x and z, with the top row at the least z. Black
// is at y = 0 and white at size.Y; transparency is ignored.
func Heightmap(name string, data []byte, size geom.Vec3) (*geom.Mesh, error) {
	file := diag.Pos{File: name}
	if !size.Finite() || size.X <= 0 || size.Y < 0 || size.Z <= 0 {
		return nil, diag.Errorf(file, "size must be above 0 in x and z, and not below it in height; it is [%g, %g, %g]", size.X, size.Y, size.Z)
	}
	picture, err := decodePNG(file, data)
	if err != nil {
		return nil, err
	}
	width, depth := picture.Bounds().Dx(), picture.Bounds().Dy()
	mesh, err := shape.Plane(size.X, size.Z, width-1, depth-1)
	if err != nil {
		return nil, diag.Errorf(file, "%v", err)
	}
	for i := range mesh.Vertices {
		level, grey := greyLevel(picture.At(i%width, i/width))
		if !grey {
			// A shaded relief, or heights packed into channels, would make nonsense.
			return nil, diag.Errorf(file, "the pixel at column %d, row %d is coloured; a heightmap must be grey", i%width, i/width)
		}
		mesh.Vertices[i].Y = size.Y * level
	}
	return mesh, nil
}

// decodePNG checks the claimed size first, since the decoder allocates all of it at once.
func decodePNG(file diag.Pos, data []byte) (image.Image, error) {
	const mostPixelsInAByte = 8 * 1032 // one bit each, at the best ratio that deflate can reach
	if !bytes.HasPrefix(data, []byte("\x89PNG")) {
		return nil, diag.Errorf(file, "this is not a PNG image; save the heightmap as an 8- or 16-bit grey PNG")
	}
	source := bytes.NewReader(data)
	damaged := func(err error) error {
		return diag.Errorf(file, "before byte %d: the image is damaged: %s", len(data)-source.Len(), strings.TrimPrefix(err.Error(), "png: "))
	}
	header, err := png.DecodeConfig(source)
	if err != nil {
		return nil, damaged(err)
	}
	switch w, h := int64(header.Width), int64(header.Height); {
	case w < 2 || h < 2:
		return nil, diag.Errorf(file, "a heightmap needs at least 2 by 2 pixels, not %d by %d", w, h)
	case w*h > shape.MaxVertices:
		return nil, diag.Errorf(file, "too many cells: the image has %d by %d pixels, and the limit is %d in all; scale it down", w, h, shape.MaxVertices)
	case w*h > mostPixelsInAByte*int64(len(data)):
		return nil, diag.Errorf(file, "the image is cut short: %d bytes cannot hold %d by %d pixels", len(data), w, h)
	}
	source.Reset(data)
	picture, err := png.Decode(source)
	if err != nil {
		return nil, damaged(err)
	}
	return picture, nil
}

// greyLevel returns a pixel's brightness from 0 to 1, and whether it is nearly grey.
func greyLevel(pixel color.Color) (level float64, grey bool) {
	switch c := pixel.(type) { // RGBA would multiply by alpha
	case color.NRGBA:
		c.A = math.MaxUint8
		pixel = c
	case color.NRGBA64:
		c.A = math.MaxUint16
		pixel = c
	}
	r, g, b, _ := pixel.RGBA()
	return float64(r+g+b) / (3 * math.MaxUint16), max(r, g, b)-min(r, g, b) <= math.MaxUint16/16
}
