package looks

import (
	"image/color"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/raster"
)

func must(m *geom.Mesh, err error) *geom.Mesh {
	if err != nil {
		panic(err)
	}
	return m
}

// A film fills a scene for each time.
type film func(st *Stage, s *raster.Scene)

func (f film) at(time float64, st *Stage, s *raster.Scene) *raster.Scene {
	s.Props, s.Pieces, s.Time = s.Props[:0], s.Pieces[:0], time
	f(st, s)
	return s
}

func gardenOn(m *geom.Mesh) *Garden {
	g := &Garden{Mesh: m}
	for _, face := range m.Faces {
		var centre geom.Vec3
		perimeter, area := 0.0, areaOf(m, face)
		for i, v := range face {
			centre = centre.Add(m.Vertices[v].Scale(1 / float64(len(face))))
			perimeter += m.Vertices[v].Sub(m.Vertices[face[(i+1)%len(face)]]).Len()
		}
		g.Centres, g.Normals = append(g.Centres, centre), append(g.Normals, area.Unit())
		g.Sizes, g.Pellets = append(g.Sizes, 2*area.Len()/perimeter), append(g.Pellets, 1)
	}
	return g
}

// standing turns +Y to a normal, after turning about it by a heading.
func standing(normal geom.Vec3, heading float64) geom.Quat {
	axis := yAxis.Cross(normal).Add(xAxis.Scale(1e-12)).Unit()
	return geom.AxisAngle(axis, math.Acos(geom.Clamp(normal.Y, -1, 1))).Mul(geom.AxisAngle(yAxis, heading))
}

// walkersOn has walkers hop on the spot, on a share of a mesh's faces.
func walkersOn(m *geom.Mesh, share float64) film {
	g := gardenOn(m)
	faces := rand.New(rand.NewPCG(1, 2)).Perm(len(m.Faces))
	for _, f := range faces[:int(1.5*share*float64(len(faces)))] {
		g.Pellets[f] = 0
	}
	return func(st *Stage, s *raster.Scene) {
		st.Garden(s, g)
		for i, f := range faces[:int(share*float64(len(faces)))] {
			add := st.Ghost
			if i%11 == 0 {
				add = st.Pac
			}
			add(s, Pose{g.Centres[f], standing(g.Normals[f], float64(i)), 0.85 * g.Sizes[f], uint64(i), color.RGBA{}}, math.Mod(2*s.Time, 1))
		}
	}
}

// ballsOn has balls spin at the heads of curved grooves, on a plane or a globe.
func ballsOn(rest *geom.Mesh, count int, radius, trail float64, normalAt func(geom.Vec3) geom.Vec3) film {
	random := rand.New(rand.NewPCG(3, 4))
	depths, poses := make([]float32, len(rest.Vertices)), make([]Pose, count)
	for i := range poses {
		at, r := rest.Vertices[random.IntN(len(rest.Vertices))], radius*(0.2+0.8*random.Float64())
		poses[i] = Pose{Position: at, Radius: r, ID: uint64(i)}
		way, bend := standing(normalAt(at), 7*random.Float64()).Forward(), random.NormFloat64()*0.02
		var path []geom.Vec3
		for range 100 {
			n := normalAt(at)
			way = geom.AxisAngle(n, bend).Rotate(way.Sub(n.Scale(n.Dot(way))).Unit())
			path, at = append(path, at), at.Add(way.Scale(trail/100))
		}
		near := geom.Bound(path...).Grow(2 * r)
		for v, p := range rest.Vertices {
			for step := 0; step < len(path) && near.Contains(p); step++ {
				if d := p.Sub(path[step]).Len(); d < 2*r {
					depths[v] = max(depths[v], float32(r*(1+math.Cos(math.Pi*d/2/r))/2*math.Exp(-0.03*float64(step))))
				}
			}
		}
	}
	pressed := &geom.Mesh{Vertices: slices.Clone(rest.Vertices), Faces: rest.Faces}
	for v, p := range rest.Vertices {
		pressed.Vertices[v] = p.Sub(normalAt(p).Scale(float64(depths[v])))
	}
	return func(st *Stage, s *raster.Scene) {
		st.Sand(s, pressed, depths, color.RGBA{})
		for _, p := range poses {
			p.Orientation = geom.Euler(geom.Vec3{X: s.Time + float64(p.ID), Z: 2 * float64(p.ID)})
			st.Ball(s, p, nil)
		}
	}
}

func level(geom.Vec3) geom.Vec3 { return yAxis }
