package worlds

import (
	"strings"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/ground"
	"github.com/jostle/jostle/internal/state"
)

type walkableFile struct {
	MaxSlope float64 `key:"max_slope" default:"45" min:"0" max:"89" unit:"degrees" help:"The steepest ground."`
	MaxStep  float64 `key:"max_step" default:"0.4" min:"0" unit:"m" help:"The greatest rise or drop that is taken in stride."`
	Height   float64 `key:"height" default:"1.8" above:"0" max:"1000" unit:"m" help:"The least headroom. It must be more than max_step."`
}

func (b *builder) addShapes() {
	b.shapes.Foresee(b.file.Node)
	for _, entry := range b.file.Shapes {
		b.shapes.Add(entry.Name, entry.Node)
	}
}

func (b *builder) addGround() {
	w, def := b.world, b.file.Walkable
	var terrain, obstacles []*geom.Mesh
	for _, n := range b.file.Terrain {
		if s := b.shapes.Find(n); s != nil {
			if s.Keys != nil && len(b.file.Agents) > 0 {
				b.report.Errorf(n.Pos, "agents cannot stand on terrain that has keys; it can be an obstacle, or a keyed body")
			}
			s.Terrain = true
			if *s.Enabled {
				terrain = append(terrain, s.Mesh)
			}
		}
	}
	w.Off = ecs.NewArray[bool](w.World, "obstacles that are off", len(b.file.Obstacles))
	for _, n := range b.file.Obstacles {
		if n.Kind == doc.Scalar && b.file.Node.Get("bodies").Get(strings.TrimSuffix(n.Text, ".chunks")) != nil {
			continue // it is a group of bodies
		}
		if s := b.shapes.Find(n); s != nil && s.Keys != nil {
			s.Obstacle = []int{} // it moves, so is no part of the ground
		} else if s != nil {
			w.Off[len(obstacles)] = !*s.Enabled
			s.Obstacle, obstacles = append(s.Obstacle, len(obstacles)), append(obstacles, s.Mesh)
		}
	}
	for _, s := range w.Shapes {
		if s.Name != "" && (!s.Terrain || len(b.file.Agents) == 0) {
			b.addSwitch("shapes."+s.Name+".enabled", s.Enabled, func() { b.switchObstacle(s) })
		}
	}

	w.Walkable = ground.Walkable{MaxSlope: def.MaxSlope * geom.Degree, MaxStep: def.MaxStep, Height: def.Height}
	var err error
	switch {
	case b.report.Failed(): // stand-ins would cause errors of their own
	case def.Height <= def.MaxStep+0.01:
		b.report.Errorf(b.file.At("walkable").Pos, "the walkable height must be more than max_step")
	case len(b.file.Agents) == 0: // so none of it need be walkable
		w.Ground, _ = ground.New(nil, nil, w.Walkable)
	case len(terrain) == 0 && len(b.file.Terrain) > 0:
		b.report.Errorf(b.file.At("terrain").Pos, "every shape of the terrain is disabled")
	default:
		if w.Ground, err = ground.New(terrain, obstacles, w.Walkable); err != nil {
			b.report.Add(b.file.At("terrain").Pos, err)
		}
	}
}

func (b *builder) switchObstacle(s *state.Shape) {
	for _, i := range s.Obstacle {
		b.world.Off[i] = !*s.Enabled
	}
	if *s.Enabled && len(s.Obstacle) > 0 {
		b.terrain.Evict(s.Bounds)
	}
}
