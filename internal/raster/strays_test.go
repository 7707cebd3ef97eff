package raster

import (
	"bytes"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

func TestASplinterFarBelowDoesNotMoveTheCamera(t *testing.T) {
	cube, _ := shape.Box(geom.Vec3{X: 0.2, Y: 0.2, Z: 0.2}, [3]int{})
	s, model := &Scene{Floor: true}, NewModel(cube)
	for i := range 200 {
		s.Pieces = append(s.Pieces, Piece{Model: model, Position: geom.Vec3{X: float64(i % 20), Y: 0.1, Z: float64(i / 20)}})
	}
	without := NewRenderer(160, 90).Draw(s)
	s.Pieces = append(s.Pieces, Piece{Model: model, Position: geom.Vec3{Y: -400}})
	if !bytes.Equal(NewRenderer(160, 90).Draw(s).Pix, without.Pix) {
		t.Error("the picture changed")
	}
}
