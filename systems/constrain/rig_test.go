package constrain_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

const g = 9.81

// rig is a scene at 60 ticks a second, on one thread.
type rig struct {
	scenetest.World
	t *testing.T
}

// load formats a scene, and loads it.
func load(t *testing.T, scene string, args ...any) rig {
	t.Helper()
	return loadWith(t, nil, scene, args...)
}

func loadWith(t *testing.T, files []string, scene string, args ...any) rig {
	t.Helper()
	scene = fmt.Sprintf(scene+"\ntick_rate: 60\n", args...)
	return rig{scenetest.Open(t, "scene.yaml", worlds.FS(scenetest.Files(scene, files...)), worlds.Threads(1)), t}
}

// after runs for some seconds.
func (r rig) after(seconds float64) rig {
	r.t.Helper()
	r.Run(int(math.Round(seconds * 60)))
	return r
}

// each returns an expression's value for the members of a group for which a condition holds, in order of id.
func (r rig) each(group, expression, where string) (values []float64) {
	r.t.Helper()
	value, err := r.Field(expression)
	chosen, also := r.Field(where)
	if err != nil || also != nil {
		r.t.Fatal(err, also)
	}
	frame := r.Frame()
	for i := range frame.Entities {
		if e := &frame.Entities[i]; frame.Groups[e.Group].Name == group && string(chosen.Append(nil, e.Handle, 0)) == "1" {
			x, err := strconv.ParseFloat(string(value.Append(nil, e.Handle, 0)), 64)
			if err != nil {
				r.t.Fatalf("%s of %s: %v", expression, group, err)
			}
			values = append(values, x)
		}
	}
	return values
}

func (r rig) count(group string) int { return len(r.each(group, "id", "true")) }

func (r rig) sum(group, expression string) (sum float64) {
	r.t.Helper()
	for _, x := range r.each(group, expression, "true") {
		sum += x
	}
	return sum
}

// mean is NaN if the condition holds for none, which no check accepts.
func (r rig) mean(group, expression, where string) (mean float64) {
	r.t.Helper()
	values := r.each(group, expression, where)
	for _, x := range values {
		mean += x
	}
	return mean / float64(len(values))
}

func (r rig) most(group, expression string) float64 {
	r.t.Helper()
	return slices.Max(r.each(group, expression, "true"))
}

// at returns the mean position of some members.
func (r rig) at(group, where string) geom.Vec3 {
	r.t.Helper()
	return geom.Vec3{X: r.mean(group, "x", where), Y: r.mean(group, "y", where), Z: r.mean(group, "z", where)}
}

// drape returns the mesh that the first soft thing is drawn as.
func (r rig) drape() *geom.Mesh {
	var drape worlds.Drape
	frame := r.Frame()
	frame.Drape(frame.Softs[0], &drape)
	return &drape.Mesh
}

// near checks that a value is within a share of what it should be.
func near(t *testing.T, what string, got, want, share float64) {
	t.Helper()
	between(t, what, got, want-share*math.Abs(want), want+share*math.Abs(want))
}

func between(t *testing.T, what string, got, low, high float64) {
	t.Helper()
	if !(got >= low && got <= high) {
		t.Errorf("%s is %.6g, not from %.6g to %.6g", what, got, low, high)
	}
}
