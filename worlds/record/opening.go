package record

import (
	"encoding/json"
	"fmt"

	"github.com/jostle/jostle/worlds"
)

// opening is all that comes before a recording's first tick.
type opening struct {
	manifest
	source   worlds.Source
	snapshot []byte // if it starts after tick 0
}

func readOpening(r *blockReader) (o opening, err error) {
	if err := r.begin(); err != nil {
		return o, err
	}
	o.manifest, err = readManifest(r)
	if err != nil {
		return o, err
	}
	o.source = worlds.Source{Scene: o.Scene, Set: o.Set, Files: map[string][]byte{}}
	for _, name := range o.Files {
		o.source.Files[name], err = r.expect(fileBlock)
		if err != nil {
			return o, err
		}
	}
	if o.Tick > 0 {
		o.snapshot, err = r.expect(snapshotBlock)
	}
	return o, err
}

func readManifest(r *blockReader) (m manifest, err error) {
	start := r.offset
	text, err := r.expect(manifestBlock)
	if err != nil {
		return m, err
	}
	unreadable := json.Unmarshal(text, &m) != nil
	switch {
	case m.Format > formatVersion: // which may be why it is unreadable
		return m, fmt.Errorf("it is of format version %d, and this release of Jostle reads up to %d", m.Format, formatVersion)
	case unreadable:
		return m, r.damaged(start)
	case m.Simulation != simulationVersion:
		return m, fmt.Errorf("it is of simulation version %d, and this release of Jostle has version %d, so it would go differently",
			m.Simulation, simulationVersion)
	}
	return m, nil
}
