package main

import (
	"fmt"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/examples/horde/match"
	"github.com/jostle/jostle/worlds"
)

// The yard is seen from above, with z down the screen.
const (
	pixels        = 24 // to a metre
	width, height = 48 * pixels, 30 * pixels
)

var (
	blood  = color.RGBA{0x4a, 0x1f, 0x1c, 0xff}
	tracer = color.RGBA{0xff, 0xe9, 0x9a, 0xff}
	faint  = color.RGBA{0x70, 0x70, 0x70, 0x70}
	shade  = color.RGBA{0, 0, 0, 0xb0}
)

func onScreen(p geom.Vec3) (x, y float32) {
	return float32(p.X*pixels + width/2), float32(p.Z*pixels + height/2)
}

func onGround(x, y int) geom.Vec3 {
	return geom.Vec3{X: float64(x-width/2) / pixels, Z: float64(y-height/2) / pixels}
}

// Layout is for ebiten.Game, as is Draw.
func (g *game) Layout(_, _ int) (int, int) { return width, height }

func (g *game) Draw(screen *ebiten.Image) {
	frame, alpha := g.World.Frame(), 1.0
	if g.moving {
		alpha = g.pacer.Alpha()
	}
	drawScenery := func(terrain bool) {
		for _, s := range frame.Scenery {
			if s.Terrain == terrain {
				drawMesh(screen, s.Mesh, geom.Vec3{}, geom.Pose{Turn: geom.Quat{W: 1}}, s.Color)
			}
		}
	}
	drawScenery(true)
	for _, s := range g.stains {
		drawDisc(screen, s.at, 0.4, blood)
	}
	drawScenery(false)
	if kit := g.Kit(); kit.Fired > 0 && frame.Tick-kit.Fired < 2 {
		drawLine(screen, kit.From, kit.To, 0.07, tracer)
	}
	for _, e := range frame.Entities {
		pose, _ := g.World.Pose(e.Handle, alpha)
		if e.Look == worlds.LookBody {
			drawMesh(screen, e.Model.Mesh, e.Model.Centre, pose, e.Color)
		} else {
			drawFigure(screen, pose, e.Radius, e.Color, e.Handle == g.Player)
		}
	}
	g.drawSite(screen)
	g.drawStatus(screen)
}

// drawMesh fills the faces that look up.
func drawMesh(screen *ebiten.Image, mesh *geom.Mesh, centre geom.Vec3, pose geom.Pose, fill color.RGBA) {
	var path vector.Path
	for _, face := range mesh.Faces {
		corner := func(i int) geom.Vec3 { return pose.Apply(mesh.Vertices[face[i]].Sub(centre)) }
		if corner(1).Sub(corner(0)).Cross(corner(2).Sub(corner(0))).Y < 1e-9 {
			continue
		}
		path.MoveTo(onScreen(corner(0)))
		for i := 1; i < len(face); i++ {
			path.LineTo(onScreen(corner(i)))
		}
		path.Close()
	}
	var options vector.DrawPathOptions
	options.ColorScale.ScaleWithColor(fill)
	vector.FillPath(screen, &path, nil, &options)
}

// drawFigure draws a body with its arms held out, or with a gun.
func drawFigure(screen *ebiten.Image, pose geom.Pose, radius float64, fill color.RGBA, armed bool) {
	at := func(right, ahead float64) geom.Vec3 { return pose.Apply(geom.Vec3{X: right, Z: ahead}.Scale(radius)) }
	if armed {
		drawLine(screen, pose.At, at(0, 2.2), 0.16, color.White)
	} else {
		drawLine(screen, at(-0.7, 0), at(-0.6, 1.7), 0.13, fill)
		drawLine(screen, at(0.7, 0), at(0.6, 1.7), 0.13, fill)
	}
	drawDisc(screen, pose.At, radius, fill)
	drawDisc(screen, at(0, 0.2), radius/2, color.RGBA{fill.R / 2, fill.G / 2, fill.B / 2, 0xff})
}

func drawDisc(screen *ebiten.Image, centre geom.Vec3, radius float64, fill color.Color) {
	x, y := onScreen(centre)
	vector.FillCircle(screen, x, y, float32(radius*pixels), fill, false)
}

func drawLine(screen *ebiten.Image, from, to geom.Vec3, thickness float32, stroke color.Color) {
	x0, y0 := onScreen(from)
	x1, y1 := onScreen(to)
	vector.StrokeLine(screen, x0, y0, x1, y1, thickness*pixels, stroke, false)
}

// drawSite marks where a barricade would go.
func (g *game) drawSite(screen *ebiten.Image) {
	player, _ := g.World.Pose(g.Player, 1)
	if site := match.Site(g.Aim.Of(g.Player)); site.Sub(player.At).Flat().Len() <= match.Reach {
		x, y := onScreen(site)
		vector.StrokeRect(screen, x-pixels/2, y-pixels/2, pixels, pixels, 1, faint, false)
	}
}

func (g *game) drawStatus(screen *ebiten.Image) {
	kit, help := g.Kit(), "WASD run   left button shoot   right button or SPACE build   hold R rewind   N new game"
	rounds := fmt.Sprint(match.Magazine - kit.Spent)
	if g.World.Tick() < kit.Loaded {
		rounds = "--"
	}
	if g.replay != nil {
		help = "REPLAY   ENTER watch again   N new game"
	} else if g.Over() {
		help = "YOU WERE EATEN   hold R rewind   ENTER watch the replay   N new game"
	}
	vector.FillRect(screen, 0, 0, width, 22, shade, false)
	vector.FillRect(screen, 0, height-22, width, 22, shade, false)
	vector.FillRect(screen, 8, 6, float32(max(g.Health.Of(g.Player), 0)*1.5), 10, color.RGBA{0xd8, 0x4a, 0x3c, 0xff}, false)
	ebitenutil.DebugPrintAt(screen, fmt.Sprintf("wave %g   kills %d   rounds %s   planks %d   %.1f s",
		g.Wave.Scene(), g.Score.Kills, rounds, kit.PlanksLeft(g.Score), g.World.Frame().Time), 170, 3)
	ebitenutil.DebugPrintAt(screen, help, 8, height-19)
}
