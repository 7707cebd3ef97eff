// Package mass works out how the volume of a solid is spread.
package mass

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// Properties are a solid's at a density of 1.
type Properties struct {
	Volume  float64
	Centre  geom.Vec3
	Inertia Tensor // about the centre
}

// Tensor is a symmetric 3 × 3 matrix.
type Tensor struct {
	Diagonal geom.Vec3 // xx, yy, zz
	Products geom.Vec3 // yz, zx, xy
}

// Add returns a + b.
func (a Tensor) Add(b Tensor) Tensor {
	return Tensor{a.Diagonal.Add(b.Diagonal), a.Products.Add(b.Products)}
}

// Scale returns a times s.
func (a Tensor) Scale(s float64) Tensor { return Tensor{a.Diagonal.Scale(s), a.Products.Scale(s)} }

// Apply returns the product of a and a vector.
func (a Tensor) Apply(v geom.Vec3) geom.Vec3 {
	d, p := a.Diagonal, a.Products
	return geom.Vec3{
		X: v.Dot(geom.Vec3{X: d.X, Y: p.Z, Z: p.Y}),
		Y: v.Dot(geom.Vec3{X: p.Z, Y: d.Y, Z: p.X}),
		Z: v.Dot(geom.Vec3{X: p.Y, Y: p.X, Z: d.Z}),
	}
}

// point returns the inertia about the origin of a unit mass at p.
func point(p geom.Vec3) Tensor {
	s := p.Mul(p)
	return Tensor{geom.Vec3{X: s.Y + s.Z, Y: s.Z + s.X, Z: s.X + s.Y}, geom.Vec3{X: -p.Y, Y: -p.Z, Z: -p.X}.Mul(geom.Vec3{X: p.Z, Y: p.X, Z: p.Y})}
}

// OfMesh returns those of a closed mesh, as a sum of tetrahedra from its first vertex (Tonon 2004).
func OfMesh(m *geom.Mesh) Properties {
	var sum Sum
	if len(m.Vertices) > 0 {
		sum.About = m.Vertices[0]
	}
	for _, face := range m.Faces {
		for i := 2; i < len(face); i++ {
			a, b, c := m.Vertices[face[0]].Sub(sum.About), m.Vertices[face[i-1]].Sub(sum.About), m.Vertices[face[i]].Sub(sum.About)
			volume, all := a.Dot(b.Cross(c))/6, a.Add(b).Add(c)
			sum.volume, sum.moment = sum.volume+volume, sum.moment.Add(all.Scale(volume/4))
			sum.inertia = sum.inertia.Add(point(a).Add(point(b)).Add(point(c)).Add(point(all)).Scale(volume / 20))
		}
	}
	return sum.Total()
}

// OfSphere returns those of a sphere at the origin.
func OfSphere(radius float64) Properties {
	volume := 4.0 / 3 * math.Pi * radius * radius * radius
	return Properties{Volume: volume, Inertia: Tensor{Diagonal: geom.Vec3{X: 1, Y: 1, Z: 1}.Scale(0.4 * volume * radius * radius)}}
}

// OfCapsule returns those of a capsule about Y at the origin, whose ends have their centres a length apart.
func OfCapsule(radius, length float64) Properties {
	ends, square := OfSphere(radius), float64(radius*radius)
	shaft := float64(math.Pi * square * length)
	along := float64(shaft*square/2) + ends.Inertia.Diagonal.Y
	shift := float64(length*length/4) + float64(length*radius*3/8)
	across := float64(shaft*(float64(square/4)+length*length/12)) + ends.Inertia.Diagonal.Y + float64(ends.Volume*shift)
	return Properties{Volume: shaft + float64(ends.Volume), Inertia: Tensor{Diagonal: geom.Vec3{X: across, Y: along, Z: across}}}
}

// Sum adds solids up. It works about a point, which should be near them.
type Sum struct {
	About   geom.Vec3
	volume  float64
	moment  geom.Vec3
	inertia Tensor
}

// Add adds a solid.
func (s *Sum) Add(p Properties) {
	offset := p.Centre.Sub(s.About)
	s.volume, s.moment = s.volume+p.Volume, s.moment.Add(offset.Scale(p.Volume))
	s.inertia = s.inertia.Add(p.Inertia).Add(point(offset).Scale(p.Volume))
}

// Total returns the properties of all that was added.
func (s *Sum) Total() Properties {
	if s.volume == 0 {
		return Properties{Centre: s.About}
	}
	offset := s.moment.Scale(1 / s.volume)
	return Properties{s.volume, s.About.Add(offset), s.inertia.Add(point(offset).Scale(-s.volume))}
}
