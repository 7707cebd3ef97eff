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

// BenchmarkRecording steps a world that is recorded and one that is not, by turns, through one whole
// span between snapshots. So it counts the compression, which goes on while the world steps.
func BenchmarkRecording(b *testing.B) {
	const turns = 16
	people, ticks := sized(100_000), max(sized(256)/turns, 1)
	scene := throng(b, people, 1)
	for name, threads := range map[string]int{"one_thread": 1, "two_threads": 2} {
		b.Run(name, func(b *testing.B) {
			plain, recorded, size := load(b, scene, worlds.Threads(threads)), load(b, scene, worlds.Threads(threads)), counter(0)
			defer plain.Close()
			defer recorded.Close()
			recorder := record.New(&size)
			flush := func() time.Duration {
				start := time.Now()
				if err := recorder.Flush(); err != nil {
					b.Fatal(err)
				}
				return time.Since(start)
			}
			if err := recorded.Watch(recorder); err != nil {
				b.Fatal(err)
			}
			flush() // the scene's files are no part of a tick
			size = 0
			var without, with time.Duration
			for range turns {
				without += step(b, plain, ticks)
				with += step(b, recorded, ticks) + flush()
			}
			rows := float64(people * turns * ticks)
			b.ReportMetric(100*(with-without).Seconds()/without.Seconds(), "%-added")
			b.ReportMetric(float64(with-without)/rows, "ns/agent")
			b.ReportMetric(float64(size)/rows, "bytes/agent/tick")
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
