package worlds_test

import (
	"math/rand/v2"
	"time"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

// meddler is a host that does all that it may to an author's scene.
type meddler struct {
	*author
	w scenetest.World
}

// anyone returns a member of any group that has some, so that the many elements do not crowd out the rest.
func (m meddler) anyone() worlds.Entity {
	all := m.w.Frame().Entities
	for {
		group := int32(m.IntN(len(m.w.Frame().Groups)))
		for i, first := 0, m.IntN(len(all)); i < len(all); i++ {
			if e := all[(first+i)%len(all)]; e.Group == group {
				return e
			}
		}
	}
}

func within(r *rand.Rand, reach float64) geom.Vec3 {
	return geom.Vec3{X: r.Float64() - 0.5, Y: r.Float64() - 0.5, Z: r.Float64() - 0.5}.Scale(2 * reach)
}

// commands returns a few that the world has not refused.
func (m meddler) commands() []worlds.Command {
	for w, left := m.w, 4; left > 0; left-- {
		e, near := m.anyone(), m.origin.Add(within(m.Rand, 3))
		setting := m.pick("radius", "density", "stiffness", "damping", "rest_scale", "thickness", "friction", "hop_time", "max_speed", "flatten", "n")
		switch group := w.GroupOf(e.Handle); m.IntN(10) {
		case 0, 1:
			_ = w.Despawn(e.Handle)
		case 2:
			_ = w.Set(e.Handle, "position", e.Position.Add(within(m.Rand, 0.5)))
		case 3:
			_ = w.Set(e.Handle, m.pick("velocity", "spin"), within(m.Rand, 5))
		case 4:
			_ = w.Set(e.Handle, "orientation", geom.Euler(within(m.Rand, 3)))
		case 5:
			_ = w.Set(e.Handle, setting, 0.1+m.Float64()/2)
		case 6:
			section := m.pick("agents", "bodies", "soft", "constraints", "balls", "walkers") + "."
			_ = w.Configure(section+group+"."+setting, 0.1+m.Float64()/2, worlds.Over(time.Duration(m.IntN(3))*time.Second/10))
			_ = w.Configure(section+group+".enabled", m.IntN(3) > 0)
		case 7:
			_ = w.Spawn(m.pick("people", "pacs", "marbles", "rocks", "logs", "dune", "pins", "rag.stretch", "slab.chunks"), near, nil)
		case 8:
			_ = w.Scatter(m.pick("guards", "ghosts", "shot", "rocks"), 2, m.pick("", "yard"))
		default:
			_ = w.Send("bang", worlds.Within(2, near))
		}
	}
	return m.w.Withdraw()
}

// pry reads the world in the ways that a game and the viewer do.
func (m meddler) pry() {
	w, e := m.w, m.anyone()
	w.Ray(e.Position.Add(within(m.Rand, 4)), e.Position, nil)
	w.Overlap(nil, e.Position, 1, nil)
	w.Pose(e.Handle, 0.5)
	w.Backstage().Explain(e.Handle)
	w.Backstage().Overlay(nil, backstage.Walls+backstage.Overlay(m.IntN(int(backstage.Constraints))))
	w.Texts(m.pick("stress", "stretch", "mass", "left_foot", "partner", "along([0, 0, 0])", "reachable(yard)", "sees(rocks, 5, 90)", "slot", "impact"))
}
