package navigate

import (
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/ground"
	"github.com/jostle/jostle/internal/roadmap"
	"github.com/jostle/jostle/internal/state"
)

func TestAChangeSendsBackOnlyThoseItMayTouch(t *testing.T) {
	s := System{level: roadmap.New(nil, ground.Walkable{}, nil, nil, 1)}
	// The way runs from the origin, by a corner at (5, 5), to (10, 0).
	b := state.Bearing{Planned: geom.Vec3{X: 10}}
	r := route{Turns: [6]roadmap.Turn{{At: geom.Vec3{X: 5, Z: 5}, Beyond: 7.1}, {At: b.Planned}}, Count: 2, Whole: true, Even: true}
	for _, c := range []struct {
		at          geom.Vec3
		shut, opens bool
	}{
		{geom.Vec3{X: 8, Z: 2}, true, true},
		{geom.Vec3{X: 5}, false, true},
		{geom.Vec3{X: 5, Z: -4}, false, true},
		{geom.Vec3{X: 5, Z: -8}, false, false},
		{geom.Vec3{X: -5}, false, false},
	} {
		for eased, want := range map[bool]bool{false: c.shut, true: c.opens} {
			if door := (roadmap.Change{Box: geom.Bound(c.at).Grow(0.5), Eased: eased}); s.touches(&door, geom.Vec3{}, 0.4, &b, &r) != want {
				t.Errorf("a door at %v, with eased %v: want %v", c.at, eased, want)
			}
		}
	}
}
