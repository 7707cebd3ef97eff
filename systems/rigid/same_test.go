package rigid

import (
	"math/rand/v2"
	"os"
	"regexp"
	"testing"

	"github.com/jostle/jostle/components/geom"
)

// medley returns a rig with some of everything, and what befalls it before each tick.
func medley(t *testing.T, threads, rocks int) (r *rig, befall func(tick int)) {
	r, dice := newRig(t, 30, threads), rand.New(rand.NewPCG(1, 2))
	r.floor(geom.Vec3{})
	crates := r.stack(3, xyz(-5, 0, 0))
	r.doll(xyz(0, 0.1, -5))
	for i := range rocks {
		b := r.add([...]form{rock(dice, 0.2), rock(dice, 0.2), rod(0.1, 0.15), cube(0.25)}[i%4], xyz(float64(i%8), 0.6+float64(i/64), float64(i/8%8)).Scale(0.36))
		of(b, r.Body).Restitution = 0.1 * float64(i%3)
	}
	r.add(paving(4, 0.5), xyz(1, 1+float64(rocks)/150, 1))
	return r, func(tick int) {
		if tick == 30 {
			r.Despawn(crates[0].Entity)
		}
	}
}

func hashes(t *testing.T, threads, rocks, ticks int) (sums []uint64) {
	r, befall := medley(t, threads, rocks)
	for tick := range ticks {
		befall(tick)
		r.tick()
		sums = append(sums, r.Hash())
	}
	return sums
}

func TestThreadsAndKernelsChangeNothing(t *testing.T) {
	const rocks, ticks = 900, 35
	want, threaded := hashes(t, 1, rocks, ticks), hashes(t, 3, rocks, ticks)
	warm, solve, advance = warmPlain, solvePlain, advancePlain
	defer func() { warm, solve, advance = kernels() }()
	for tick, plain := range hashes(t, 2, rocks, ticks) {
		if plain != want[tick] || threaded[tick] != want[tick] {
			t.Fatalf("after tick %d: %x, but %x on threads and %x with plain kernels", tick, want[tick], threaded[tick], plain)
		}
	}
}

func TestASnapshotResumesFromEveryTick(t *testing.T) {
	const rocks, ticks, ahead = 40, 70, 3
	want := hashes(t, 1, rocks, ticks+ahead)
	r, befall := medley(t, 1, rocks)
	used, befallUsed := medley(t, 1, rocks)
	for tick := range ticks {
		fresh, befallFresh := medley(t, 1, rocks)
		for other, befall := range map[*rig]func(int){fresh: befallFresh, used: befallUsed} {
			if err := other.Restore(r.Snapshot(nil)); err != nil {
				t.Fatal(err)
			}
			for next := tick; next < tick+ahead; next++ {
				befall(next)
				if other.tick(); other.Hash() != want[next] {
					t.Fatalf("restored before tick %d, it differs after tick %d", tick, next)
				}
			}
		}
		befall(tick)
		r.tick()
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	r, _ := medley(t, 2, 200)
	r.run(2)
	if allocations := testing.AllocsPerRun(20, r.tick); allocations > 0 || !r.Astir {
		t.Errorf("a tick makes %g allocations, or all is asleep", allocations)
	}
}

// The generator takes registers past the sixteenth without a word if it runs short, and only AVX-512 has those.
func TestKernelsNeedOnlyAVX2(t *testing.T) {
	text, err := os.ReadFile("kernels_amd64.s")
	if found := regexp.MustCompile(`\b[XY](1[6-9]|[23]\d)\b`).Find(text); err != nil || found != nil {
		t.Errorf("%s, %v", found, err)
	}
}
