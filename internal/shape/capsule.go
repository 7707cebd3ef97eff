package shape

import (
	"errors"
	"math"

	"github.com/jostle/jostle/components/geom"
)

// Capsule returns a cylinder about the Y axis with round ends, h long from tip to tip. Its cells are a Sphere's.
func Capsule(r, h float64, around, up int) (*geom.Mesh, error) {
	if !(h >= 2*r) {
		return nil, errors.New("a capsule's height is from tip to tip, so is at least twice its radius")
	}
	if up == 0 {
		up = 47
	}
	m, err := Sphere(r, around, up|1) // an odd number leaves a band at the equator to stretch
	if err != nil {
		return nil, err
	}
	for i := range m.Vertices {
		m.Vertices[i].Y += math.Copysign(float64(h/2)-r, m.Vertices[i].Y)
	}
	return m, nil
}
