package state

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/gltf"
	"github.com/jostle/jostle/internal/keys"
	"github.com/jostle/jostle/internal/shape"
)

// Shape is a shape of the scene.
type Shape struct {
	*shape.Shape
	Name    string // empty if it was written in place
	Number  int
	Enabled *bool      // if not, it blocks nothing and holds nobody
	Color   color.RGBA // clear if none was given

	Paints   []Paint
	Friction float64
	Build

	// Keys move it about the middle of its bounds. Its mesh and bounds are where it
	// starts, and its methods answer for where it is now.
	Keys   keys.Track
	Offset keys.Offset

	Terrain  bool
	Obstacle []int // its places in World.Off

	world *World
}

// Build is what is known of a shape from how it was written.
type Build struct {
	Pose   geom.Pose // its "at" and "rotate"
	Scale  geom.Vec3
	Origin geom.Vec3 // the point of its file that is at Pose.At, which "fit" moves
	Placed bool      // it says where or how large it is
	Convex bool
	// A true sphere or capsule has a radius, and a length between the centres of its ends.
	Radius, Length float64
	// Pieces are those of a glTF file, with the numbers of its faces before any subdividing.
	Pieces []gltf.Piece
}

// Paint is a value at each vertex of a shape.
type Paint struct {
	Name string
	// At returns the value at the nearest point of the shape, and the distance to that.
	At func(geom.Vec3) (value, distance float64)
}

// AddShape adds an enabled shape.
func (w *World) AddShape(name string, form *shape.Shape) *Shape {
	s := &Shape{Shape: form, Name: name, Number: len(w.Shapes), Offset: keys.None(), world: w}
	s.Enabled = ecs.NewResource[bool](w.World, fmt.Sprint("shape ", s.Number))
	*s.Enabled = true
	w.Shapes = append(w.Shapes, s)
	return s
}

// Shape returns the shape of a name, or nil.
func (w *World) Shape(name string) *Shape {
	if i := slices.IndexFunc(w.Shapes, func(s *Shape) bool { return s.Name == name }); i >= 0 && name != "" {
		return w.Shapes[i]
	}
	return nil
}

// ShapeNames lists the shapes that have names.
func (w *World) ShapeNames() (names []string) {
	for _, s := range w.Shapes {
		if s.Name != "" {
			names = append(names, s.Name)
		}
	}
	return names
}

// Ref returns the shape as expressions hold it.
func (s *Shape) Ref() uint64 { return uint64(s.Number) + 1 }

// ShapeOf returns the shape of a Ref, or nil for none or a disabled one.
func (w *World) ShapeOf(ref uint64) *Shape {
	if ref-1 >= uint64(len(w.Shapes)) || !*w.Shapes[ref-1].Enabled {
		return nil
	}
	return w.Shapes[ref-1]
}

// Animate gives a shape keys.
func (s *Shape) Animate(track keys.Track) {
	s.Keys = track
	if len(track) > 0 {
		s.world.keyed = append(s.world.keyed, s)
		s.pose()
	}
}

func (s *Shape) pose() { s.Offset = s.Keys.At(s.world.Time(), s.Bounds.Centre()) }

// Start returns where a point that moves with the shape was at the start.
func (s *Shape) Start(p geom.Vec3) geom.Vec3 {
	if s.Keys == nil {
		return p
	}
	return s.Offset.Local(p)
}

// Centre returns where the middle of its bounds is.
func (s *Shape) Centre() geom.Vec3 { return s.Offset.Apply(s.Bounds.Centre()) }

// Closest returns the nearest point of its surface.
func (s *Shape) Closest(p geom.Vec3) geom.Vec3 {
	if s.Keys == nil {
		return s.Shape.Closest(p)
	}
	return s.Offset.Apply(s.Shape.Closest(s.Start(p)))
}

// Ray returns how far along a unit direction it is first met, within a length.
func (s *Shape) Ray(from, direction geom.Vec3, length float64) (distance float64, hit bool) {
	distance, hit = s.Shape.Ray(s.Start(from), s.Offset.Turn.Inverse().Rotate(direction), length/s.Offset.Scale)
	return float64(distance * s.Offset.Scale), hit
}

// Inside reports whether p is in a solid. For an open shape such as a plane,
// it reports whether the shape is straight above or below, within the walkable height.
func (s *Shape) Inside(p geom.Vec3) bool {
	if s.Solid() {
		return s.Contains(s.Start(p))
	}
	height := s.world.Walkable.Height
	_, hit := s.Ray(p.Add(geom.Vec3{Y: height}), geom.Vec3{Y: -1}, 2*height)
	return hit
}

// Extent returns a box round all that is inside.
func (s *Shape) Extent() geom.Box {
	box := s.Bounds
	if s.Keys != nil {
		box = s.Offset.Bound(geom.Box{Min: box.Min.Scale(s.Offset.Scale), Max: box.Max.Scale(s.Offset.Scale)})
	}
	box = box.Grow(1e-5)
	if !s.Solid() {
		box.Min.Y -= s.world.Walkable.Height
		box.Max.Y += s.world.Walkable.Height
	}
	return box
}
