package state

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/keys"
)

// Swelling is how keys have scaled the bodies of a collider. They all go by the scene's clock, so they can share it.
type Swelling struct {
	Scale   float64
	Growth  float64 // over the tick, as a share of its size a second
	Resized bool    // it is not of the size that it had a tick ago
}

// swelling is a collider that keys scale about its origin.
type swelling struct {
	Swelling
	number int32
	keys   keys.Track
	sizes  *collider.Resizable
}

// Swell has keys scale a collider, whose centre of mass is at its origin.
func (w *World) Swell(number int32, by keys.Track) {
	w.swellings = append(w.swellings, swelling{number: number, keys: by, sizes: collider.NewResizable(w.Colliders[number].Shape)})
	w.resize()
}

// SwellingOf returns that of a collider as this tick begins.
func (w *World) SwellingOf(number int32) Swelling {
	for i := range w.swellings {
		if w.swellings[i].number == number {
			return w.swellings[i].Swelling
		}
	}
	return Swelling{Scale: 1}
}

// SwellingAt returns how keys scale a thing as this tick begins.
func (w *World) SwellingAt(by keys.Track) Swelling {
	at := func(ticks int64) float64 { return by.At(float64(w.Clock.Tick+ticks)/w.Rate, geom.Vec3{}).Scale }
	scale := at(0)
	return Swelling{scale, (at(1) - scale) / scale * w.Rate, at(-1) != scale}
}

func (w *World) resize() {
	for i := range w.swellings {
		s := &w.swellings[i]
		s.Swelling = w.SwellingAt(s.keys)
		w.Colliders[s.number].Shape = s.sizes.At(s.Scale)
	}
}
