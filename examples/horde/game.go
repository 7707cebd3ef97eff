package main

import (
	"errors"
	"io"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/examples/horde/match"
	"github.com/jostle/jostle/worlds"
)

// game has either a match or a replay.
type game struct {
	*match.View
	match  *match.Match
	replay *match.Replay
	tape   []byte // of the last match to end
	seed   int64

	pacer  worlds.Pacer
	last   time.Time
	moving bool // the last tick went forward, so poses lie between it and the one before
	stains []stain
}

// stain is where a zombie fell. It is only for show, so it is kept outside the world.
type stain struct {
	at   geom.Vec3
	tick int64
}

func (g *game) start() (err error) {
	if g.match, err = match.New(g.seed); err == nil {
		g.View, g.seed = g.match.View, g.seed+1
	}
	return err
}

func (g *game) watch() (err error) {
	if g.replay, err = match.Open(g.tape); err == nil {
		g.View = g.replay.View
	}
	return err
}

func (g *game) stop() (err error) {
	if g.match != nil {
		g.tape, err = g.match.End()
	}
	g.World.Close()
	g.match, g.replay, g.stains = nil, nil, nil
	return err
}

// Update runs the ticks that are due.
func (g *game) Update() error {
	switch pressed := inpututil.IsKeyJustPressed; {
	case pressed(ebiten.KeyEscape):
		return ebiten.Termination
	case pressed(ebiten.KeyN):
		return errors.Join(g.stop(), g.start())
	case pressed(ebiten.KeyEnter) && (g.replay != nil || g.Over()):
		return errors.Join(g.stop(), g.watch())
	}
	now := time.Now()
	ticks := g.pacer.Ticks(now.Sub(g.last), g.World.TickRate())
	g.last = now
	for range ticks {
		if err := g.tick(); err != nil {
			return err
		}
	}
	return nil
}

func (g *game) tick() (err error) {
	before := g.World.Tick()
	switch {
	case g.replay != nil:
		if err = g.replay.Step(); errors.Is(err, io.EOF) {
			err = nil
		}
	case ebiten.IsKeyPressed(ebiten.KeyR):
		err = g.match.Rewind()
	case !g.Over():
		err = g.match.Step(readInput())
	}
	now := g.World.Tick()
	if g.moving = now > before; !g.moving {
		g.stains = slices.DeleteFunc(g.stains, func(s stain) bool { return s.tick > now })
		return err
	}
	for e := range g.World.Events(worlds.Despawned) {
		if e.Group == "zombies" {
			g.stains = append(g.stains, stain{e.At, now})
		}
	}
	return err
}

func readInput() match.Input {
	held := func(keys ...ebiten.Key) float64 {
		if slices.ContainsFunc(keys, ebiten.IsKeyPressed) {
			return 1
		}
		return 0
	}
	return match.Input{
		Move: geom.Vec3{
			X: held(ebiten.KeyD, ebiten.KeyRight) - held(ebiten.KeyA, ebiten.KeyLeft),
			Z: held(ebiten.KeyS, ebiten.KeyDown) - held(ebiten.KeyW, ebiten.KeyUp),
		},
		Aim:      onGround(ebiten.CursorPosition()),
		Firing:   ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft),
		Building: ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight) || held(ebiten.KeySpace) > 0,
	}
}
