package avoid

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/ground"
)

const (
	// Within a gap of so many radii [0.22 m], a wall urges an agent aside, by up to so much of its pace.
	wallRadii = 1.1
	wallUrge  = 1.4
	// fileRadii is the width under which a passage takes only a single file [0.7 m].
	fileRadii = 3.5
)

func (s *System) flanks(p geom.Vec3, way geom.Vec2, radius float64) [2]ground.Hit {
	return s.world.Ground.Flanks(p, way, radius*(1+wallRadii), s.world.Off)
}

// offWalls returns how the walls on either hand urge an agent. They never hold it back, or it would balk at a door.
// Without this a crowd presses files against its walls, and two that meet there cannot step out.
func offWalls(walls [2]ground.Hit, way geom.Vec2, radius float64) geom.Vec2 {
	side, urge := way.Perp(), 0.0
	for _, wall := range walls {
		intrusion := 1 - max(wall.Distance-radius, 0)/(radius*wallRadii)
		urge += float64(side.Dot(wall.Normal) * intrusion * intrusion)
	}
	return side.Scale(urge * wallUrge)
}

func narrow(walls [2]ground.Hit, radius float64) bool {
	return walls[left].Normal.Dot(walls[right].Normal) < -headOn && walls[left].Distance+walls[right].Distance < radius*fileRadii
}
