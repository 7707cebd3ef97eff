package constrain

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/constrain/internal/track"
)

// rail is a rigid surface or line that anchors lie on, in its own frame: a mesh, or else a sphere or upright capsule.
type rail struct {
	mesh *meshRail

	foot           geom.Vec3 // the centre of its lower end
	radius, length float64

	reach float64 // how far it goes from its owner's position
}

type meshRail struct {
	track.Track
	finder shape.Finder
}

// footing is a place on a rail, with the ways in which an anchor can slide from there.
type footing struct {
	at      geom.Vec3
	axis    geom.Vec3 // a line's tangent or a surface's normal, or zero at an end or a side
	tangent bool
}

func shapeRail(s *state.Shape) *rail {
	if s.Radius > 0 && s.Length == 0 {
		return &rail{foot: s.Pose.At, radius: s.Radius}
	}
	return &rail{mesh: newMeshRail(s.Mesh)}
}

func newMeshRail(m *geom.Mesh) *meshRail {
	m = shape.Weld(m)
	cells := shape.Elements(m)
	r := &meshRail{Track: track.Track{Points: m.Vertices}, finder: shape.FinderOf(m)}
	r.Lay(cells)
	return r
}

// railOf returns that of a body or agent.
func (s *System) railOf(table *ecs.Table, row int) rail {
	if agent := s.w.Agent.At(table, row); agent != nil {
		height := float64(state.AgentHeight * agent.Radius)
		step := float64(s.w.Velocity.At(table, row).Len() * s.w.Dt)
		return rail{foot: geom.Vec3{Y: agent.Radius}, radius: agent.Radius, length: height - agent.Radius - agent.Radius, reach: height + step}
	}
	bulk := s.w.Bulk.At(table, row)
	r, known := s.rails[bulk.Collider]
	if !known {
		r.mesh = newMeshRail(s.meshes(bulk.Collider))
		for _, v := range r.mesh.Points {
			r.reach = max(r.reach, v.Sub(bulk.Centre).Len())
		}
		if s.w.Colliders[bulk.Collider].Gone != nil { // a chunk's centre moves as it crumbles
			r.reach = geom.Bound(r.mesh.Points...).Size().Len()
		}
		s.rails[bulk.Collider] = r
	}
	return r
}

// has reports whether a spot is one of its own, at a place.
func (r *rail) has(spot *track.Spot, at geom.Vec3) bool {
	if r.mesh == nil {
		return true
	}
	stray := func(corner int32) bool { return !state.Below(corner, len(r.mesh.Points)) }
	return !slices.ContainsFunc(spot.Corners[:], stray) && r.mesh.At(spot) == at
}

// find moves a spot to the place nearest a point: anywhere, or only over what is connected.
func (r *rail) find(spot *track.Spot, to geom.Vec3, traverse bool) footing {
	if r.mesh == nil {
		centre := r.foot.Add(geom.Vec3{Y: geom.Clamp(to.Y-r.foot.Y, 0, r.length)})
		normal := to.Sub(centre).Unit()
		if normal == (geom.Vec3{}) {
			normal.X = 1
		}
		return footing{at: centre.Add(normal.Scale(r.radius)), axis: normal}
	}
	if traverse {
		*spot = r.mesh.Slide(*spot, to, nil)
	} else {
		_, cell, _ := r.mesh.finder.Nearest(to)
		search := track.Search{To: to, Best: *spot, Square: math.Inf(1)}
		r.mesh.Try(&search, cell, nil)
		*spot = search.Best
	}
	f, p := footing{at: r.mesh.At(spot), tangent: spot.OnSegment()}, r.mesh.Points
	if c := spot.Corners; spot.Inside() {
		if f.axis = p[c[1]].Sub(p[c[0]]); !f.tangent {
			f.axis = f.axis.Cross(p[c[2]].Sub(p[c[0]]))
		}
		f.axis = f.axis.Unit()
	}
	return f
}
