package looks

import (
	"image/color"
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/raster"
	"github.com/jostle/jostle/internal/shape"
)

// TrayColor is the wood of a tray.
var TrayColor = color.RGBA{150, 100, 64, 255}

// mountOf decides how to show a surface, whose vertices may be pressed in by
// some depths. Only a level rectangle stands, in a tray round the sheet returned.
func mountOf(m *geom.Mesh, depths []float32) (mount raster.Mount, sheet geom.Box) {
	sheet = geom.Bound()
	for i, v := range m.Vertices {
		if i < len(depths) {
			v.Y += float64(depths[i])
		}
		sheet = sheet.Union(geom.Box{Min: v, Max: v})
	}
	var plan, volume float64
	centre, size := sheet.Centre(), sheet.Size()
	for _, face := range m.Faces {
		if len(face) > 0 {
			area := areaOf(m, face)
			plan, volume = plan+area.Y, volume+area.Dot(m.Vertices[face[0]].Sub(centre))/3
		}
	}
	switch {
	case plan > 0 && plan > 0.999*size.X*size.Z && size.Y < 1e-3*math.Max(size.X, size.Z):
		return raster.Standing, sheet
	case volume < 0 && shape.Closed(m):
		return raster.Hollow, sheet
	}
	return raster.Floating, sheet
}

// Tray returns a frame with rounded shoulders that fits round a level sheet.
// Its depth below the sheet is a share of the sheet's longer side.
func Tray(sheet geom.Box, depth float64) *geom.Mesh {
	side := math.Max(sheet.Size().X, sheet.Size().Z)
	const width, lip, chamfer = 0.026, 0.01, 0.004
	// Outward and upward from the sheet's edge, round the frame's section.
	section := [...][2]float64{
		{0, -depth}, {width, -depth}, {width, lip - chamfer}, {width - chamfer, lip}, {chamfer, lip}, {0, lip - chamfer},
	}
	m := new(geom.Mesh)
	vertex := func(step, corner int) int32 { return int32(step%len(section)*4 + corner%4) }
	for step, at := range section {
		box, y := sheet.Grow(at[0]*side), sheet.Max.Y+at[1]*side
		m.Vertices = append(m.Vertices,
			geom.Vec3{X: box.Min.X, Y: y, Z: box.Min.Z}, geom.Vec3{X: box.Min.X, Y: y, Z: box.Max.Z},
			geom.Vec3{X: box.Max.X, Y: y, Z: box.Max.Z}, geom.Vec3{X: box.Max.X, Y: y, Z: box.Min.Z})
		for corner := range 4 {
			m.Faces = append(m.Faces, []int32{vertex(step, corner), vertex(step, corner+1), vertex(step+1, corner+1), vertex(step+1, corner)})
		}
	}
	return m
}
