// Horde is a small game: run, shoot, build barricades, and turn back time when that fails.
//
//	go run ./horde [-o game.jrec] [-replay game.jrec]
package main

import (
	"errors"
	"flag"
	"log"
	"os"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

func main() {
	seed := flag.Int64("seed", time.Now().Unix(), "the seed of the first game")
	save := flag.String("o", "", "save the last game to this file")
	replay := flag.String("replay", "", "watch a saved game")
	flag.Parse()
	if err := run(*seed, *save, *replay); err != nil {
		log.Fatal(err)
	}
}

func run(seed int64, save, replay string) (err error) {
	g := &game{seed: seed}
	if replay == "" {
		err = g.start()
	} else if g.tape, err = os.ReadFile(replay); err == nil {
		err = g.watch()
	}
	if err != nil {
		return err
	}
	ebiten.SetWindowTitle("Horde")
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetTPS(ebiten.SyncWithFPS) // the world keeps its own rate, whatever the screen's
	if err := errors.Join(ebiten.RunGame(g), g.stop()); err != nil || save == "" {
		return err
	}
	return os.WriteFile(save, g.tape, 0o666)
}
