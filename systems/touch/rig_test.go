package touch_test

import (
	"math"
	"strconv"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

// rig is a world whose groups can be measured.
type rig struct {
	scenetest.World
	t *testing.T
}

func load(t *testing.T, scene string) rig { return rig{scenetest.Load(t, scene), t} }

func (r rig) run(seconds float64) rig {
	r.t.Helper()
	r.Run(int(math.Round(seconds * r.TickRate())))
	return r
}

func (r rig) members(group string) (all []worlds.Entity) {
	frame := r.Frame()
	for _, e := range frame.Entities {
		if frame.Groups[e.Group].Name == group {
			all = append(all, e)
		}
	}
	return all
}

// survey is the bounds and means of a group.
type survey struct {
	geom.Box
	middle, velocity geom.Vec3
	fastest          float64
}

func (r rig) of(group string) survey {
	s, members := survey{Box: geom.Bound()}, r.members(group)
	share := 1 / float64(len(members))
	for _, e := range members {
		s.Box, s.fastest = s.Union(geom.Bound(e.Position)), max(s.fastest, e.Velocity.Len())
		s.middle, s.velocity = s.middle.Add(e.Position.Scale(share)), s.velocity.Add(e.Velocity.Scale(share))
	}
	return s
}

// sum adds up an expression over a group.
func (r rig) sum(group, expression string) (total float64) {
	r.t.Helper()
	field, err := r.Field(expression)
	if err != nil {
		r.t.Fatal(err)
	}
	for _, e := range r.members(group) {
		x, err := strconv.ParseFloat(string(field.Append(nil, e.Handle, 0)), 64)
		if err != nil {
			r.t.Fatal(err)
		}
		total += x
	}
	return total
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %.5g, not %.5g ± %g", what, got, want, within)
	}
}
