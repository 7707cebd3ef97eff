package paint

import (
	"image/color"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/looks"
	"github.com/jostle/jostle/worlds"
)

// wardrobe is what a painter keeps for surfaces and those who live on them.
type wardrobe struct {
	stage   looks.Stage
	pellets map[*geom.Mesh][]float32
	skins   map[uint64]*worlds.Skin // by ID; looks know a mesh by its address
	worn    map[uint64]*worlds.Skin // those of the last frame
}

func (p *Painter) paintSurfaces(frame *worlds.Frame) {
	if p.pellets == nil {
		p.pellets, p.skins, p.worn = map[*geom.Mesh][]float32{}, map[uint64]*worlds.Skin{}, map[uint64]*worlds.Skin{}
	}
	p.skins, p.worn = p.worn, p.skins
	clear(p.skins)
	for i := range frame.Surfaces {
		switch s := &frame.Surfaces[i]; {
		case s.Centres != nil:
			p.pellets[s.Mesh] = frame.Pellets(p.pellets[s.Mesh][:0], s)
			g := &looks.Garden{Mesh: s.Mesh, Centres: s.Centres, Normals: s.Normals, Sizes: s.Sizes, Pellets: p.pellets[s.Mesh], Color: s.Color}
			p.stage.Garden(&p.scene, g)
			p.labelPellets(SurfaceName(frame, i), g)
		case !s.Sand:
			p.stage.Surface(&p.scene, s.Mesh, s.Color)
		}
		p.label(SurfaceName(frame, i))
	}
}

func (p *Painter) skin(frame *worlds.Frame, e *worlds.Entity) *worlds.Skin {
	skin := p.worn[e.ID]
	if skin == nil {
		skin = new(worlds.Skin)
	}
	p.skins[e.ID] = skin
	frame.Skin(e, skin)
	return skin
}

// paintDweller paints a walker, a ball or sand. Each has colours of its own, unless the scene gives some.
func (p *Painter) paintDweller(frame *worlds.Frame, e *worlds.Entity) {
	var colour color.RGBA
	if e.Color != colour || e.Ramp != nil {
		colour = p.colour(e)
	}
	pose := looks.Pose{Position: e.Position, Orientation: e.Orientation, Radius: e.Radius, ID: e.ID, Color: colour}
	switch e.Look {
	case worlds.LookPac:
		p.stage.Pac(&p.scene, pose, float64(e.Hop))
	case worlds.LookGhost:
		p.stage.Ghost(&p.scene, pose, float64(e.Hop))
	case worlds.LookSand:
		skin := p.skin(frame, e)
		p.stage.Sand(&p.scene, &skin.Mesh, skin.Depths, colour)
	case worlds.LookBall:
		// Its centre is on the surface. Sand gives way by a radius; on anything else it is drawn resting on top.
		if !frame.Surfaces[frame.Groups[e.Group].Surface].Sand {
			pose.Position = pose.Position.Add(e.Normal.Scale(e.Radius))
		}
		var dented *geom.Mesh
		if skin := p.skin(frame, e); skin.Dented {
			dented = &skin.Mesh
		}
		p.stage.Ball(&p.scene, pose, dented)
	}
}
