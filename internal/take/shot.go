package take

import (
	"image/color"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/worlds"
)

// State returns the name of an actor's innermost state, or "" if it has no behaviour of its own.
func (s *Shot) State(a *Actor) string {
	if e := a.Entity; e != nil && e.State >= 0 && e.Look != worlds.LookParticle {
		return s.Frame.Groups[e.Group].States[e.State].Name
	}
	return ""
}

// Bones returns an agent's, each relative to its parent. They are good until the next call.
func (s *Shot) Bones(a *Actor) []figure.Transform {
	t, placed := s.take, s.Frame.Pose(a.Entity, &s.take.poser)
	t.local = append(t.local[:0], placed...)
	for i, bone := range a.Figure.Bones {
		if bone.Parent >= 0 {
			parent := &placed[bone.Parent]
			t.local[i] = figure.Transform{
				Pose:  geom.Pose{At: over(parent.Local(placed[i].At), parent.Scale), Turn: parent.Turn.Inverse().Mul(placed[i].Turn).Unit()},
				Scale: over(placed[i].Scale, parent.Scale),
			}
		}
		// Under a bone that is scaled to nothing, any value will do.
		if l := &t.local[i]; !l.Apply(l.Scale).Finite() {
			*l = bone.Rest
		}
	}
	return t.local
}

func over(a, b geom.Vec3) geom.Vec3 { return geom.Vec3{X: a.X / b.X, Y: a.Y / b.Y, Z: a.Z / b.Z} }

// Shade returns the colour that an agent gives to a part of its figure.
func (a *Actor) Shade(p *figure.Part) color.RGBA { return p.Shade(a.ID, a.Colours[0]) }

// Strands is a string or hair, as the lines that its tubes are round.
type Strands struct {
	Runs      [][]int32 // of particles; nil for any other actor
	Positions []geom.Vec3
	Radii     []float64
	Colours   []color.RGBA
}

// Strands returns an actor's. Their positions are in the world.
func (s *Shot) Strands(a *Actor) Strands {
	if a.Entity == nil || a.Entity.Look != worlds.LookParticle {
		return Strands{}
	}
	d, colours := s.take.painter.Drape(a.Entity.Group)
	return Strands{d.Strands(), d.Positions, d.Radii, colours}
}
