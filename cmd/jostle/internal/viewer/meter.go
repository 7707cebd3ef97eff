package viewer

import (
	"cmp"
	"slices"
	"time"

	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/worlds"
)

// meter keeps the recent time of the live world's tick, by system.
type meter struct {
	spent   map[string]time.Duration
	total   time.Duration
	ticks   int
	since   time.Time
	timings []timing
}

type timing struct {
	System       string
	Milliseconds float64 // in a tick
}

func (m *meter) attach(w *worlds.World) {
	*m = meter{spent: map[string]time.Duration{}}
	backstage.Of(w).Profile(m.spent)
}

// time runs a tick. Twice a second it takes the means of those since it last did.
func (m *meter) time(step func() error) error {
	start := time.Now()
	err := step()
	m.total, m.ticks = m.total+time.Since(start), m.ticks+1
	if time.Since(m.since) < time.Second/2 {
		return err
	}
	m.timings = m.timings[:0]
	add := func(system string, spent time.Duration) {
		m.timings = append(m.timings, timing{system, 1000 * spent.Seconds() / float64(m.ticks)})
	}
	for system, spent := range m.spent {
		add(system, spent)
		m.total -= spent
	}
	add("record", m.total) // the recorder is the world's only observer
	slices.SortFunc(m.timings, func(a, b timing) int { return cmp.Compare(b.Milliseconds, a.Milliseconds) })
	clear(m.spent)
	m.total, m.ticks, m.since = 0, 0, time.Now()
	return err
}
