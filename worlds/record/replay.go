package record

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/jostle/jostle/internal/stash"
	"github.com/jostle/jostle/worlds"
)

// Replay simulates a recording again, and verifies every tick.
type Replay struct {
	// World is the caller's to Watch and to Close. Stepping it by hand starts a new
	// branch, which the recording knows nothing of; Goto comes back.
	World *worlds.World

	cursor cursor
	at     int64
}

var (
	// ErrDiverged is the error of a replay that does not go as it was recorded.
	ErrDiverged = errors.New("the replay diverges")
	// ErrOtherSimulation is the error of replaying what another [worlds.SimulationVersion] recorded.
	ErrOtherSimulation = errors.New("it would go differently, but it can still be exported and viewed")
)

// Source returns what the recorded world was loaded from.
func (r *Recording) Source() (source worlds.Source, err error) {
	source = worlds.Source{Scene: r.manifest.Scene, Set: r.manifest.Set, Extensions: r.manifest.Extensions, Files: map[string][]byte{}}
	for i, name := range r.manifest.Files {
		if source.Files[name], err = r.blocks.contents(r.files[i]); err != nil {
			return worlds.Source{}, err
		}
	}
	return source, nil
}

// Replay loads the recorded world, and takes it to frame 0. It must be given the extensions that the world had.
func (r *Recording) Replay(with ...worlds.Option) (*Replay, error) {
	if r.manifest.Simulation != worlds.SimulationVersion {
		return nil, fmt.Errorf("it is of simulation version %d, and this release of Jostle has version %d: %w",
			r.manifest.Simulation, worlds.SimulationVersion, ErrOtherSimulation)
	}
	source, err := r.Source()
	if err != nil {
		return nil, err
	}
	p := &Replay{cursor: cursor{Recording: r}}
	if p.World, err = source.Load(with...); err != nil {
		return nil, fmt.Errorf("its scene does not load:\n%w", err)
	}
	if given := p.World.Source().Extensions; !slices.Equal(given, source.Extensions) {
		p.World.Close()
		return nil, fmt.Errorf("it was recorded with the extensions %q, and has been given %q", source.Extensions, given)
	}
	if err := p.Goto(0); err != nil {
		p.World.Close()
		return nil, err
	}
	return p, nil
}

// At returns the number of the present frame.
func (p *Replay) At() int64 { return p.at }

// Goto restores the last snapshot that is not after a frame, and simulates from there to it.
func (p *Replay) Goto(frame int64) error {
	if err := p.cursor.has(frame); err != nil {
		return err
	}
	err := p.restore(p.cursor.snapshotFor(frame))
	for err == nil && p.at < frame {
		err = p.Step()
	}
	return err
}

// Approach does one Step or Restore of the shortest way to a frame, for a program that must not wait
// for all of Goto. It has arrived once At says so. The world must not have been stepped by hand.
func (p *Replay) Approach(frame int64) error {
	if err := p.cursor.has(frame); err != nil || frame == p.at {
		return err
	}
	if from := p.cursor.snapshotFor(frame); frame < p.at || p.at < from.first-1 {
		return p.restore(from)
	}
	return p.Step()
}

// snapshotFor returns the last reel that has a snapshot and does not begin after a frame.
func (r *Recording) snapshotFor(frame int64) reel {
	from := r.reelOf(frame)
	for r.reels[from].snapshot.kind == 0 {
		from--
	}
	return r.reels[from]
}

func (p *Replay) restore(first reel) error {
	snapshot, err := p.cursor.blocks.contents(first.snapshot)
	if err != nil {
		return err
	}
	e, err := p.cursor.entry(first.first)
	if err != nil {
		return err
	}
	if err := p.World.Restore(snapshot); err != nil {
		return err
	}
	p.at = first.first
	return p.verify(e)
}

// Step goes on by a frame. After the last it returns io.EOF.
func (p *Replay) Step() error {
	if p.at+1 == p.cursor.Frames() {
		return io.EOF
	}
	e, err := p.cursor.entry(p.at + 1)
	if err != nil {
		return err
	}
	if next := p.cursor.reel; next.kind == jumpBlock && next.first == p.at+1 {
		return p.restore(next)
	}
	for _, c := range e.commands {
		if err := p.World.Queue(c); err != nil {
			return err
		}
	}
	p.at++
	if err := p.World.Step(); err != nil {
		return err
	}
	return p.verify(e)
}

func (p *Replay) verify(e *entry) error {
	hash, digests := p.World.Digests()
	if hash == e.hash {
		return nil
	}
	recorded, err := p.cursor.digestsOf(e)
	if err != nil {
		return err
	}
	return fmt.Errorf("%w at tick %d%s: its hash is %016x, and %016x was recorded",
		ErrDiverged, p.World.Tick(), recorded.against(summary{namesOf(digests), appendDigests(nil, digests)}), hash, e.hash)
}

// summary is the digests of a world's parts.
type summary struct {
	names   []string
	digests []byte
}

func (r *Recording) digestsOf(e *entry) (summary, error) {
	names, err := stash.Asset[[]string](r.newAssets(), e.parts)
	if err != nil || names == nil || len(*names)*digestSize != len(e.digests) {
		return summary{}, errors.New("the recording is damaged in its digests")
	}
	return summary{*names, e.digests}, nil
}

// of returns the digests of the parts of a name. A component and a resource may share one.
func (s summary) of(name string) (digests []byte) {
	for i, have := range s.names {
		if have == name {
			digests = append(digests, s.digests[i*digestSize:][:digestSize]...)
		}
	}
	return digests
}

// against names the parts that differ, as ", in position, velocity".
func (s summary) against(other summary) string {
	var differing []string
	for _, name := range slices.Concat(s.names, other.names) {
		if !slices.Equal(s.of(name), other.of(name)) && !slices.Contains(differing, name) {
			differing = append(differing, name)
		}
	}
	if differing == nil {
		return ""
	}
	return ", in " + strings.Join(differing, ", ")
}
