package chart

import (
	"image"
	"image/color"
	"slices"

	"golang.org/x/image/vector"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

// Site is what a map shows beside the crowd.
type Site struct{ Terrain, Obstacles []*geom.Mesh }

// cutHeight is how far over its floor a storey's walls are cut through, in metres.
const cutHeight = 0.6

// stencil gathers convex shapes, to paint them in one colour.
type stencil struct {
	*vector.Rasterizer
	plan *plan
}

func (p *plan) stencil() stencil {
	return stencil{vector.NewRasterizer(p.picture.Rect.Dx(), p.picture.Rect.Dy()), p}
}

// add takes corners that all run the same way round, since opposite ones would cancel.
func (s stencil) add(corners ...geom.Vec2) {
	for i, corner := range corners {
		if at := s.plan.pixel(corner); i == 0 {
			s.MoveTo(float32(at.X), float32(at.Z))
		} else {
			s.LineTo(float32(at.X), float32(at.Z))
		}
	}
	s.ClosePath()
}

func (s stencil) stroke(from, to geom.Vec2) {
	side := to.Sub(from).Unit().Perp().Scale(1 / s.plan.scale)
	s.add(from.Add(side), to.Add(side), to.Sub(side), from.Sub(side))
}

func (s stencil) paint(c color.Color) {
	s.Draw(s.plan.picture, s.plan.picture.Rect, image.NewUniform(c), image.Point{})
}

func (p *plan) paintFloors(site Site, storeys []int, storey int) {
	s := p.stencil()
	for _, m := range site.Terrain {
		for _, t := range shape.Triangles(m) {
			a, b, c := m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]
			if shape.AreaVector(a, b, c).Y > 0 && nearest(storeys, (a.Y+b.Y+c.Y)/3) == storey {
				s.add(a.Flat(), b.Flat(), c.Flat())
			}
		}
	}
	s.paint(faint)
}

// paintWalls draws where a level cut meets the site. On a map of the only storey, which may be a hillside, it cuts every obstacle.
func (p *plan) paintWalls(site Site, floor float64, only bool) {
	s := p.stencil()
	for i, m := range slices.Concat(site.Obstacles, site.Terrain) {
		y, box, obstacle := floor+cutHeight, m.Bounds(), i < len(site.Obstacles)
		if obstacle && only && (y < box.Min.Y || y > box.Max.Y) {
			y = box.Centre().Y
		}
		for _, t := range shape.Triangles(m) {
			a, b, c := m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]
			if up := shape.AreaVector(a, b, c).Unit().Y; obstacle || up*up < 0.5 {
				s.cut(y, a, b, c, a)
			}
		}
		for _, fence := range m.Lines {
			for j := 1; j < len(fence) && obstacle && (only || box.Grow(2*cutHeight).Contains(box.Centre().Flat().At(floor))); j++ {
				s.stroke(m.Vertices[fence[j-1]].Flat(), m.Vertices[fence[j]].Flat())
			}
		}
	}
	s.paint(color.Gray{0x30})
}

// cut draws where a closed, convex outline passes through a height.
func (s stencil) cut(y float64, outline ...geom.Vec3) {
	var ends []geom.Vec2
	for i := 1; i < len(outline); i++ {
		if a, b := outline[i-1], outline[i]; (a.Y > y) != (b.Y > y) {
			ends = append(ends, a.Lerp(b, (y-a.Y)/(b.Y-a.Y)).Flat())
		}
	}
	if len(ends) == 2 {
		s.stroke(ends[0], ends[1])
	}
}
