package worlds_test

import (
	"flag"
	"runtime"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

var soak = flag.Int("soak", 12_000, "how many ticks to soak for")

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // which empties the pools
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestASoakKeepsTheHeapFlat(t *testing.T) {
	w := scenetest.Open(t, "testdata/churn.yaml", worlds.Threads(1))
	// Buffers only grow, so the first third is for them to meet their busiest tick.
	w.Run(*soak / 3)
	heap, snapshot := liveHeap(), len(w.Snapshot(nil))
	last := w.Run(*soak - *soak/3)
	grown, made := liveHeap()-heap, last[len(last)-1].ID
	t.Logf("%d entities were made; the heap grew by %d bytes from %d, and a snapshot went from %d to %d", made, grown, heap, snapshot, len(w.Snapshot(nil)))
	if made < uint64(*soak/4) {
		t.Errorf("only %d entities were made", made)
	}
	if grown > 48<<10 || len(w.Snapshot(nil)) > 2*snapshot {
		t.Error("that is not flat")
	}
}
