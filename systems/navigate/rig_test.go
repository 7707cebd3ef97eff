package navigate_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

// people returns a group that navigates to a target, and leaves once it has arrived.
func people(spawn, target string, more ...any) string {
	return stayers(spawn, target, "behaviour: {states: {go: {}, gone: {enter: [despawn]}}, transitions: [{from: go, to: gone, when: arrived}]}, "+fmt.Sprint(more...))
}

// stayers returns one that stays.
func stayers(spawn, target string, more ...any) string {
	return fmt.Sprintf("\nagents: {people: {spawn: %s, steer: [{navigate: {target: %s}}], %s}}\n", spawn, target, fmt.Sprint(more...))
}

// wall returns a box over a rectangle of the plan.
func wall(x0, z0, x1, z1 float64, more ...any) string {
	return fmt.Sprintf("{box: [%g, 3, %g], at: [%g, 1.5, %g], %s}", x1-x0, z1-z0, (x0+x1)/2, (z0+z1)/2, fmt.Sprint(more...))
}

// doorway returns a floor with a wall along x = 0, in which there is a door at z = 0.
func doorway(width float64) string {
	return fmt.Sprintf("\nterrain: {plane: [24, 12]}\nobstacles: [%s, %s]\n", wall(-0.1, -6, 0.1, -width/2), wall(-0.1, width/2, 0.1, 6))
}

// track is where an agent was in each tick.
type track []geom.Vec3

// watch runs a world for some seconds, or until it has no agents. It returns their tracks, and how many are left.
func watch(w scenetest.World, seconds float64) (tracks []track, left int) {
	numbers := map[uint64]int{}
	for tick := 0; tick == 0 || left > 0 && float64(tick) <= seconds*w.TickRate(); tick++ {
		left = 0
		for _, e := range w.Run(min(tick, 1)) {
			if e.Look != worlds.LookPerson {
				continue
			}
			if _, known := numbers[e.ID]; !known {
				numbers[e.ID], tracks = len(tracks), append(tracks, nil)
			}
			tracks[numbers[e.ID]], left = append(tracks[numbers[e.ID]], e.Position), left+1
		}
	}
	return tracks, left
}

// finish is watch for those who must all have arrived and left by then.
func finish(t *testing.T, w scenetest.World, seconds float64) []track {
	t.Helper()
	tracks, left := watch(w, seconds)
	if left > 0 {
		t.Fatalf("%d of %d have not arrived after %g s; the last entity is at %v", left, len(tracks), seconds, w.Frame().Entities[len(w.Frame().Entities)-1].Position)
	}
	return tracks
}

func (k track) end() geom.Vec3 { return k[len(k)-1] }

func (k track) length() (sum float64) {
	for i := 1; i < len(k); i++ {
		sum += k[i].Sub(k[i-1]).Flat().Len()
	}
	return sum
}

// crossing returns where it first gets to the other side of some x.
func (k track) crossing(x float64) geom.Vec3 {
	for _, p := range k {
		if (p.X > x) != (k[0].X > x) {
			return p
		}
	}
	return geom.Vec3{X: math.NaN(), Y: math.NaN(), Z: math.NaN()}
}

func between(t *testing.T, what string, got, least, most float64) {
	t.Helper()
	if !(got >= least && got <= most) {
		t.Errorf("%s is %.4g; want %.4g to %.4g", what, got, least, most)
	}
}

// storeys is a deck 3 m over the east of a floor, with a flight of stairs up to its north-west corner.
func storeys() string {
	text := "\nterrain:\n- {plane: [30, 12]}\n- {box: [12, 0.2, 12], at: [9, 2.9, 0]}\n"
	for i := range 15 {
		height := 0.2 * float64(i+1)
		text += fmt.Sprintf("- {box: [0.3, %g, 2], at: [%g, %g, 5]}\n", height, -1.35+0.3*float64(i), height/2)
	}
	return text
}
