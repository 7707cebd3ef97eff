package host

import (
	"errors"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/worlds"
)

// Among is what a query may find. The zero value is everything.
type Among struct {
	Groups    []string // unless it is nil, only their members
	Ignore    ecs.Entity
	NoScenery bool
}

func (w *World) filter(among Among) (worlds.Filter, error) {
	for _, group := range among.Groups {
		if _, err := w.Members(group); err != nil {
			return nil, err
		}
	}
	return func(e ecs.Entity) bool {
		if e == 0 {
			return !among.NoScenery
		}
		return e != among.Ignore && (among.Groups == nil || slices.Contains(among.Groups, w.GroupOf(e)))
	}, nil
}

// Cast returns the first thing on the way between two points, or none.
func (w *World) Cast(from, to geom.Vec3, among Among) ([]worlds.Hit, error) {
	if !from.Finite() || !to.Finite() {
		return nil, errors.New("the ends of a ray must be finite")
	}
	filter, err := w.filter(among)
	if err != nil {
		return nil, err
	}
	w.hits = w.hits[:0]
	if hit, found := w.Ray(from, to, filter); found {
		w.hits = append(w.hits, hit)
	}
	return w.hits, nil
}

// Around returns the things that reach into a sphere.
func (w *World) Around(centre geom.Vec3, radius float64, among Among) ([]worlds.Hit, error) {
	if !centre.Finite() || !geom.Finite(radius) || radius < 0 {
		return nil, errors.New("a sphere must be finite, with a radius of at least 0")
	}
	filter, err := w.filter(among)
	if err != nil {
		return nil, err
	}
	w.hits = w.Overlap(w.hits[:0], centre, radius, filter)
	return w.hits, nil
}
