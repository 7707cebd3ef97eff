package export_test

import (
	"image"
	"image/gif"
	"image/png"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds/export"
)

const redAndBlue = `
	terrain: {plane: [6, 6]}
	agents:
	  reds: {spawn: {points: [[-1, 0, 0]]}, color: red, steer: [{velocity: [0, 0, 1]}]}
	  blues: {spawn: {points: [[1, 0, 0]]}, color: blue}`

// redsAndBlues counts the pixels that are plainly of each.
func redsAndBlues(picture image.Image) (reds, blues int) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			r, g, b, _ := picture.At(x, y).RGBA()
			if r > 2*max(g, b) {
				reds++
			} else if b > 2*max(r, g) {
				blues++
			}
		}
	}
	return reds, blues
}

func TestAPictureShowsTheChosenGroupsInTheirColours(t *testing.T) {
	picture, err := png.Decode(written(t, scenetest.Load(t, redAndBlue), ".png", export.Options{Only: []string{"reds"}}, 5))
	if err != nil {
		t.Fatal(err)
	}
	if reds, blues := redsAndBlues(picture); picture.Bounds().Size() != image.Pt(1600, 900) || reds < 1000 || blues > 0 {
		t.Errorf("it is of size %v, with %d red pixels and %d blue", picture.Bounds().Size(), reds, blues)
	}
}

func TestAFilmPlaysInRealTime(t *testing.T) {
	for every, frames := range map[int64]int{0: 6, 5: 3} {
		film, err := gif.DecodeAll(written(t, scenetest.Load(t, redAndBlue), ".gif", export.Options{Every: every}, 10))
		if err != nil {
			t.Fatal(err)
		}
		hundredths := 0
		for _, delay := range film.Delay[:len(film.Delay)-1] {
			hundredths += delay
		}
		if reds, blues := redsAndBlues(film.Image[0]); len(film.Image) != frames || hundredths != 33 || min(reds, blues) < 300 {
			t.Errorf("every %d: %d frames, the last at %d cs, with %d red pixels and %d blue", every, len(film.Image), hundredths, reds, blues)
		}
	}
}

func TestClothIsDrawnInItsParticlesColours(t *testing.T) {
	const sheet = `soft: {sheet: {type: cloth, shape: {plane: [2, 2], cells: [4, 4]}, color: {by: x, range: [-1, 1]}}}`
	picture, err := png.Decode(written(t, scenetest.Load(t, sheet), ".png", export.Options{}, 0))
	if err != nil {
		t.Fatal(err)
	}
	if reds, blues := redsAndBlues(picture); reds < 5000 || blues < 5000 {
		t.Errorf("it has %d red pixels and %d blue", reds, blues)
	}
}
