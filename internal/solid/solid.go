// Package solid makes the models of rigid bodies from shapes, whole or broken.
package solid

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/fracture"
	"github.com/jostle/jostle/internal/mass"
	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/internal/state"
)

// How many hulls may stand for something concave.
const (
	hullsOfWhole    = 32
	hullsOfFragment = 4
)

// Model is a body's form, in its own frame. It never changes.
type Model struct {
	fracture.Solid // what is drawn
	mass.Properties
	Collider *collider.Shape
	Radius   float64 // from the centre of mass to the furthest point

	hulls []*collider.Shape // that the collider is made of
}

// Local returns a shape's mesh in the frame of its pose.
func Local(s *state.Shape) *geom.Mesh { return inFrame(s.Mesh, s.Pose) }

func inFrame(m *geom.Mesh, frame geom.Pose) *geom.Mesh {
	back := frame.Turn.Inverse()
	return shape.Transform(m, geom.Vec3{X: 1, Y: 1, Z: 1}, back, back.Rotate(frame.At).Scale(-1))
}

// Whole returns the model of a shape that can fall, and what had to be repaired to make it.
func Whole(s *state.Shape) (m Model, warnings []string, err error) {
	closed, warnings, err := fracture.Prepare(Local(s))
	switch {
	case err != nil:
	case s.Radius > 0:
		m = Model{Solid: closed, Properties: mass.OfCapsule(s.Radius, s.Length), Collider: roundCollider(s), Radius: s.Radius + float64(s.Length/2)}
	case s.Convex:
		m, err = ofHulls(closed, [][]geom.Vec3{closed.Mesh.Vertices})
	default:
		m, err = ofHulls(closed, fracture.ConvexParts(closed, hullsOfWhole))
	}
	return m, warnings, err
}

// Fixed returns the model of a shape that forces do not move. It may be open or flat, and then has no volume.
func Fixed(s *state.Shape) Model {
	mesh := Local(s)
	m := Model{Solid: fracture.Solid{Mesh: mesh}, Properties: mass.Properties{Centre: mesh.Bounds().Centre()}, Collider: Collider(s, mesh)}
	if s.Solid() {
		if whole := mass.OfMesh(mesh); whole.Volume > 0 {
			m.Properties = whole
		}
	}
	m.measure()
	return m
}

// Collider returns the simplest collider for a shape that does not fall, from its Local mesh.
func Collider(s *state.Shape, local *geom.Mesh) *collider.Shape {
	if s.Convex && s.Radius > 0 {
		return roundCollider(s)
	}
	// A hull with more corners than a cylinder would be simplified, and triangles are exact.
	const mostCorners = 128
	if s.Convex && len(local.Vertices) <= mostCorners {
		if hull, err := collider.Hull(local.Vertices); err == nil {
			return hull
		}
	}
	return collider.Mesh(local)
}

func roundCollider(s *state.Shape) *collider.Shape {
	if s.Length == 0 {
		return collider.Sphere(s.Radius)
	}
	return collider.Capsule(s.Radius, s.Length)
}

// ofHulls returns the model of a solid whose collider is the hulls of some sets of points. It fails only if none has one.
func ofHulls(s fracture.Solid, parts [][]geom.Vec3) (m Model, err error) {
	m = Model{Solid: s, Properties: mass.OfMesh(s.Mesh)}
	for _, points := range parts {
		var hull *collider.Shape
		if hull, err = collider.Hull(points); err == nil {
			m.hulls = append(m.hulls, hull)
		}
	}
	if len(m.hulls) == 0 {
		return m, err
	}
	m.Collider = m.hulls[0]
	if len(m.hulls) > 1 {
		m.Collider = collider.Compound(m.hulls)
	}
	m.measure()
	return m, nil
}

func (m *Model) measure() {
	for _, v := range m.Mesh.Vertices {
		m.Radius = max(m.Radius, v.Sub(m.Centre).Dot(v.Sub(m.Centre)))
	}
	m.Radius = math.Sqrt(m.Radius)
}
