package paint

import (
	"sync"

	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/raster"
	"github.com/jostle/jostle/worlds"
)

// cast is the agents of a picture.
type cast struct {
	costumes map[*figure.Figure]*raster.Costume
	members  []*worlds.Entity // by figure
}

var posers = sync.Pool{New: func() any { return new(worlds.Poser) }}

// begin empties the cast, and returns what poses those who join it.
func (c *cast) begin(frame *worlds.Frame) func(int, []figure.Transform) {
	c.members = c.members[:0]
	return func(i int, placed []figure.Transform) {
		poser := posers.Get().(*worlds.Poser)
		copy(placed, frame.Pose(c.members[i], poser))
		posers.Put(poser)
	}
}

func (c *cast) costume(f *figure.Figure) *raster.Costume {
	if c.costumes[f] == nil {
		if c.costumes == nil {
			c.costumes = map[*figure.Figure]*raster.Costume{}
		}
		c.costumes[f] = raster.NewCostume(f)
	}
	return c.costumes[f]
}

func (p *Painter) paintPerson(frame *worlds.Frame, e *worlds.Entity) {
	f := raster.Figure{
		Costume: p.cast.costume(e.Character.Figure), Position: e.Position, Orientation: e.Orientation, Scale: float64(e.Stride.Scale), ID: e.ID,
	}
	// One with colours of its own gets a ring only if that has something to tell.
	if f.Costume.Dyed() || e.Color.A != 0 || e.Ramp != nil || len(frame.Groups[e.Group].States) > 1 {
		f.Color = p.colour(e)
	}
	p.scene.Figures, p.cast.members = append(p.scene.Figures, f), append(p.cast.members, e)
}
