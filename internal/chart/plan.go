package chart

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/jostle/jostle/components/geom"
)

// The most that a map may take up, and the room for what is round it, in points.
const (
	planWidth, planHeight  = 680, 400
	aboveAndBelow, keyRoom = 60, 56
)

// plan is the map of one storey, from above: x runs right and z down.
type plan struct {
	title   string
	corner  geom.Vec2 // the least x and z
	scale   float64   // pixels a metre
	picture *image.RGBA
	densest float64 // on any storey
}

func (c *Census) plans(site Site) (plans []*plan) {
	if len(c.counts) == 0 {
		return nil
	}
	low, high := c.bounds()
	for ; high.x-low.x > planWidth || high.z-low.z > planHeight; low, high = c.bounds() {
		c.coarsen() // or a cell would be too small to see
	}
	const border = 3 // cells
	corner := geom.Vec2{X: float64(low.x - border), Z: float64(low.z - border)}.Scale(c.size)
	size := geom.Vec2{X: float64(high.x - low.x + 1 + 2*border), Z: float64(high.z - low.z + 1 + 2*border)}.Scale(c.size)
	scale, storeys := 2*min(planWidth/size.X, planHeight/size.Z), c.storeys()

	densities, densest := map[cell]float64{}, 0.0
	for at, n := range c.counts {
		at.y = nearest(storeys, float64(at.y)*cellHeight)
		densities[at] += float64(n)
	}
	for at := range densities {
		densities[at] /= float64(c.taken) * c.size * c.size
		densest = max(densest, densities[at])
	}
	for storey, y := range storeys {
		p := &plan{title: "mean density, agents per m²", corner: corner, scale: scale, densest: densest}
		if len(storeys) > 1 {
			p.title += fmt.Sprintf(", at y = %g m", float64(y)*cellHeight)
		}
		p.picture = image.NewRGBA(image.Rect(0, 0, int(math.Ceil(size.X*scale)), int(math.Ceil(size.Z*scale))))
		p.paintFloors(site, storeys, storey)
		for at, density := range densities {
			if at.y == storey {
				p.paintCell(at, c.size, heat(density/densest))
			}
		}
		p.paintWalls(site, float64(y)*cellHeight, len(storeys) == 1)
		plans = append(plans, p)
	}
	return plans
}

func (p *plan) pixel(at geom.Vec2) geom.Vec2 { return at.Sub(p.corner).Scale(p.scale) }

func (p *plan) paintCell(at cell, size float64, colour color.RGBA) {
	from := p.pixel(geom.Vec2{X: float64(at.x), Z: float64(at.z)}.Scale(size))
	for y := int(from.Z); y < int(math.Ceil(from.Z+size*p.scale)); y++ {
		for x := int(from.X); x < int(math.Ceil(from.X+size*p.scale)); x++ {
			p.picture.SetRGBA(x, y, colour)
		}
	}
}

// heat runs from pale to dark as a share runs from 0 to 1, so that it survives grey print.
func heat(share float64) color.RGBA {
	stops := [...]geom.Vec3{{X: 255, Y: 248, Z: 214}, {X: 253, Y: 200, Z: 98}, {X: 240, Y: 118, Z: 52}, {X: 186, Y: 36, Z: 58}, {X: 72, Y: 10, Z: 70}}
	along := share * float64(len(stops)-1)
	stop := min(int(along), len(stops)-2)
	c := stops[stop].Lerp(stops[stop+1], along-float64(stop))
	return color.RGBA{uint8(c.X), uint8(c.Y), uint8(c.Z), 0xff}
}

func (p *plan) height() vg.Length { return vg.Length(p.picture.Rect.Dy()/2 + aboveAndBelow) }

func (p *plan) draw(c draw.Canvas) {
	pixels := p.picture.Rect.Size()
	far := p.corner.Add(geom.Vec2{X: float64(pixels.X), Z: float64(pixels.Y)}.Scale(1 / p.scale))
	view := New(p.title, "x, m", "z, m")
	view.Add(plotter.NewImage(p.picture, p.corner.X, -far.Z, far.X, -p.corner.Z))
	view.Y.Tick.Marker = ticks{-1}

	// What the axes leave over is cropped, so that a metre is as long either way.
	data := view.DataCanvas(c)
	spare := data.Size().Sub(vg.Point{X: vg.Length(pixels.X) / 2, Y: vg.Length(pixels.Y) / 2})
	c = draw.Crop(c, (spare.X-keyRoom)/2, -(spare.X+keyRoom)/2, spare.Y, 0)
	view.Draw(c)

	ramp, key := image.NewRGBA(image.Rect(0, 0, 1, 256)), New("", "", "")
	for y := range 256 {
		ramp.SetRGBA(0, y, heat(1-float64(y)/255))
	}
	key.Add(plotter.NewImage(ramp, 0, 0, 1, p.densest))
	key.HideX()
	data = view.DataCanvas(c)
	c.Rectangle = vg.Rectangle{Min: vg.Point{X: c.Max.X + margin, Y: data.Min.Y}, Max: vg.Point{X: c.Max.X + keyRoom - margin, Y: data.Max.Y}}
	key.Draw(c)
}
