package match

import (
	"errors"
	"io"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/worlds"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T) *Match {
	m, err := New(1)
	must(t, err)
	t.Cleanup(m.World.Close)
	return m
}

// fence builds the sides of a square round the player, but for any gaps.
func fence(t *testing.T, m *Match, gap func(x, z int) bool) {
	for x := -2; x <= 2; x++ {
		for z := -2; z <= 2; z++ {
			if max(x*x, z*z) == 4 && !gap(x, z) {
				in := Input{Aim: geom.Vec3{X: float64(x), Z: float64(z)}, Building: true}
				must(t, errors.Join(m.Step(in), m.Step(in)))
			}
		}
	}
}

// await stands still until the player is bitten, and returns how many barricades have gone by then.
func await(t *testing.T, m *Match) (broken int) {
	for m.Health.Of(m.Player) == 100 {
		if must(t, m.Step(Input{})); m.World.Tick() > 2000 {
			t.Fatal("the zombies never came")
		}
		for e := range m.World.Events(worlds.Despawned) {
			if e.Group == "barricades" {
				broken++
			}
		}
	}
	return broken
}

func TestZombiesGoRoundAFenceAndThroughARing(t *testing.T) {
	open, closed := start(t), start(t)
	fence(t, open, func(x, z int) bool { return z == 2 && x*x < 4 })
	fence(t, closed, func(int, int) bool { return false })
	if open.Kit().Planks != 13 || closed.Kit().Planks != 16 {
		t.Fatalf("%d and %d were built", open.Kit().Planks, closed.Kit().Planks)
	}
	if round, through := await(t, open), await(t, closed); round != 0 || through == 0 {
		t.Errorf("they broke %d barricades of the open fence, and %d of the ring", round, through)
	}
}

func TestAGameWithARewindIsReplayed(t *testing.T) {
	m := start(t)
	nearest, err := worlds.Read[geom.Vec3](m.World, "count(zombies) > 0 ? nearest(zombies).position : [0, 0, 1]")
	must(t, err)
	fight := func(ticks int) {
		for range ticks {
			must(t, m.Step(Input{Aim: nearest.Of(m.Player), Firing: true}))
		}
	}
	fight(200)
	hash, kills := m.World.Hash(), m.Score.Kills
	if fight(200); m.Score.Kills <= kills {
		t.Fatalf("there are still only %d kills", kills)
	}
	for range 200 {
		must(t, m.Rewind())
	}
	if m.World.Hash() != hash || m.Score.Kills != kills {
		t.Fatalf("the rewind ended at tick %d with %d kills", m.World.Tick(), m.Score.Kills)
	}
	fight(100)
	tape, err := m.End()
	must(t, err)
	replay, err := Open(tape)
	must(t, err)
	defer replay.World.Close()
	for err == nil {
		err = replay.Step()
	}
	if err != io.EOF || replay.World.Hash() != m.World.Hash() || replay.Score.Kills != m.Score.Kills {
		t.Errorf("the replay ended at tick %d: %v", replay.World.Tick(), err)
	}
}
