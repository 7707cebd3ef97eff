package parallel

import "testing"

func TestPoolRunsEachPartOnceWithoutAllocating(t *testing.T) {
	for _, workers := range []int{1, 2, 5} {
		pool := NewPool(workers)
		var runs [40]int
		job := func(_, part int) { runs[part]++ }
		for round := range 50 * len(runs) {
			pool.Run(round%len(runs)+1, job)
		}
		for part, n := range runs {
			if wanted := 50 * (len(runs) - part); n != wanted {
				t.Errorf("%d workers ran part %d %d times, not %d", workers, part, n, wanted)
			}
		}
		if n := testing.AllocsPerRun(100, func() { pool.Run(len(runs), job) }); n > 0 {
			t.Errorf("%v allocations a run", n)
		}
		pool.Close()
	}
}
