package viewer

import (
	"slices"

	"github.com/jostle/jostle/worlds"
)

// mostEntries bounds a history, however long the run.
const mostEntries = 10_000

// history is what has happened to one entity.
type history struct {
	id      uint64
	frames  int64 // that it has read
	entries []entry
}

type entry struct {
	Frame, Tick            int64
	Kind                   string
	Group, From, To, Cause string
}

func (h *history) next() int64 { return h.frames }

func (h *history) read(now happening) {
	h.frames++
	for e := range now.events {
		if e.ID == h.id && e.Group != "" && e.Kind != worlds.Struck {
			h.entries = append(h.entries, entry{now.frame, now.tick, e.Kind.String(), e.Group, e.From, e.To, e.Cause})
		}
	}
	if len(h.entries) > mostEntries {
		h.entries = slices.Delete(h.entries, 0, mostEntries/10)
	}
}

// about returns the entries that are nearest to a frame, on either side.
func (h *history) about(frame int64) []entry {
	const each = 40
	at, _ := slices.BinarySearchFunc(h.entries, frame+1, func(e entry, frame int64) int { return int(e.Frame - frame) })
	return h.entries[max(at-each, 0):min(at+each, len(h.entries))]
}
