package bench

import (
	"testing"
	"time"

	"github.com/jostle/jostle/worlds"
	"github.com/jostle/jostle/worlds/record"
)

// counter is a writer that keeps only a length.
type counter int64

func (c *counter) Write(data []byte) (int, error) {
	*c += counter(len(data))
	return len(data), nil
}

// BenchmarkRecording times the recorder and the tick by turns, through one whole span between snapshots.
func BenchmarkRecording(b *testing.B) {
	people, ticks := sized(100_000), sized(256)
	scene := throng(b, people, 1)
	for name, threads := range map[string]int{"one_thread": 1, "two_threads": 2} {
		b.Run(name, func(b *testing.B) {
			w, size := load(b, scene, worlds.Threads(threads)), counter(0)
			defer w.Close()
			recorder := record.New(&size)
			observe := func() time.Duration {
				start := time.Now()
				if err := recorder.Observe(w); err != nil {
					b.Fatal(err)
				}
				return time.Since(start)
			}
			observe() // the scene's files are no part of a tick
			size = 0
			var stepping, recording time.Duration
			for range ticks {
				stepping += step(b, w, 1)
				recording += observe()
			}
			b.ReportMetric(100*recording.Seconds()/stepping.Seconds(), "%-added")
			b.ReportMetric(float64(recording)/float64(people*ticks), "ns/agent")
			b.ReportMetric(float64(size)/float64(people*ticks), "bytes/agent/tick")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// BenchmarkRollback saves and restores 10,000 agents.
func BenchmarkRollback(b *testing.B) {
	w := load(b, throng(b, sized(10_000), 1), worlds.Threads(1))
	defer w.Close()
	step(b, w, 10)
	saved := w.Snapshot(nil)
	for name, do := range map[string]func() error{
		"snapshot": func() error { saved = w.Snapshot(saved[:0]); return nil },
		"restore":  func() error { return w.Restore(saved) },
		"hash":     func() error { w.Hash(); return nil },
	} {
		b.Run(name, func(b *testing.B) {
			const times = 1000
			start := time.Now()
			for range times {
				if err := do(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(time.Since(start).Seconds()*1000/times, "ms")
			b.ReportMetric(testing.AllocsPerRun(10, func() { _ = do() }), "allocations")
			b.ReportMetric(0, "ns/op")
		})
	}
}
