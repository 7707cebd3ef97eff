// Package sand keeps the grooves that balls leave.
//
// A sheet's vertices are kept in tiles. A tile's depths are as they were when it
// was last pressed, and decay when they are read, so a tick costs what the balls
// touch and not what the sheet holds.
package sand

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
)

// System presses and flattens a world's sand.
type System struct {
	world  *state.World
	sheets []*sheet
}

// sheet is one group of sand.
type sheet struct {
	group *state.Group
	tiling

	// These are resources.
	depths []float32 // in the order of the tiles
	faded  *float64  // the sum of flatten · dt over all ticks
	stamps []float64 // by tile: what that was when its depths were right

	reaches []geom.Box // scratch: by track
	press   func(worker, part int)
}

// New returns the system of a world.
func New(w *state.World) *System {
	word := func(name string, e formula.Expr) {
		w.Words.Name(name, state.Plain(w.Sand.ID(), e))
	}
	word("mass", formula.OfNumber(func(*formula.Context) float64 { return 0 })) // it is only a surface
	word("radius", formula.OfNumber(func(ctx *formula.Context) float64 {
		if w.Sand.At(ctx.Table, ctx.Row) == nil {
			return 0
		}
		return w.Groups[w.Identity.At(ctx.Table, ctx.Row).Group].Land.Shape.Bounds.Size().Len() / 2
	}))
	return &System{world: w}
}

// Add makes a group the sand of its land.
func (s *System) Add(g *state.Group) {
	store, t := s.world.World, newTiling(g.Land.Surface)
	sh := &sheet{
		group: g, tiling: t, depths: ecs.NewArray[float32](store, "depths of "+g.Name, len(t.vertices)),
		faded: ecs.NewResource[float64](store, "fading of "+g.Name), stamps: ecs.NewArray[float64](store, "tiles of "+g.Name, t.tiles),
	}
	sh.press = sh.pressRegion
	s.sheets = append(s.sheets, sh)
}

// Press flattens each sheet by a tick, and then presses this tick's tracks into it.
func (s *System) Press() {
	w := s.world
	for _, sh := range s.sheets {
		for _, t := range sh.group.Tables() {
			for _, settings := range w.Sand.Column(t) {
				*sh.faded += float64(settings.Flatten * w.Dt)
				sh.reaches = sh.reaches[:0]
				for i := range sh.group.Land.Tracks {
					sh.reaches = append(sh.reaches, reachOf(&sh.group.Land.Tracks[i]))
				}
				w.Pool.Run(len(sh.regions), sh.press)
			}
		}
	}
}

// decay returns what a tile's depths must be multiplied by to be those of now.
func (sh *sheet) decay(tile int32) float32 {
	const gone = 30 // beyond this they would only be denormal, and slow
	if age := *sh.faded - sh.stamps[tile]; age < gone {
		return float32(geom.Exp(-age))
	}
	return 0
}

// Pose fills in a mesh with a group's sand as it is now, and returns the depth at each of its vertices.
func (s *System) Pose(g *state.Group, into *geom.Mesh, depths []float32) []float32 {
	rest := g.Land.Mesh
	into.Vertices, into.Faces = reuse.Resized(into.Vertices, len(rest.Vertices)), rest.Faces
	depths = reuse.Resized(depths, len(rest.Vertices))
	for _, sh := range s.sheets {
		for _, n := range sh.nodes {
			if sh.group != g || n.second != 0 {
				continue
			}
			decay := sh.decay(n.tile)
			for i := n.start; i < n.end; i++ {
				v := sh.vertices[i]
				depths[v] = sh.depths[i] * decay
				into.Vertices[v] = rest.Vertices[v].Sub(g.Land.VertexNormal(int(v)).Scale(float64(depths[v])))
			}
		}
	}
	return depths
}
