package record

import (
	"errors"
	"fmt"

	"github.com/jostle/jostle/worlds"
)

// Difference is the first place at which two recordings part.
type Difference struct {
	Tick  int64
	Group string // of the entity; empty if it is the world's own state that differs
	ID    uint64 // of the entity
	Field string // as in "agent.PreferredSpeed"
	A, B  string // its values
}

// String says it in a line.
func (d Difference) String() string {
	where := "the world"
	if d.Group != "" {
		where = fmt.Sprintf("group %s, entity %d", d.Group, d.ID)
	}
	return fmt.Sprintf("tick %d, %s: %s is %s in the first and %s in the second", d.Tick, where, d.Field, d.A, d.B)
}

// Diff compares two recordings from the first tick that both have, and returns nil if they agree and end together.
//
// It finds the tick by their hashes, and simulates both to there to find the field. Where that cannot
// be done, as for another simulation version or a recording that diverges here, it compares their tracks.
func Diff(a, b *Recording, with ...worlds.Option) (*Difference, error) {
	start := max(a.Tick(0), b.Tick(0))
	atA, errA := a.Find(start)
	atB, errB := b.Find(start)
	if errA != nil || errB != nil {
		return a.lengthAgainst(b, start), nil
	}
	both := pair{[2]*Recording{a, b}, [2]int64{atA, atB}}
	if a.manifest.Simulation != b.manifest.Simulation {
		return both.byTracks() // since their hashes mean different things
	}
	return both.byHashes(with)
}

func (r *Recording) lengthAgainst(other *Recording, tick int64) *Difference {
	span := func(r *Recording) string { return fmt.Sprintf("ticks %d to %d", r.Tick(0), r.Tick(r.Frames()-1)) }
	return &Difference{Tick: tick, Field: "the run", A: span(r), B: span(other)}
}

// pair is a frame of each of two recordings.
type pair struct {
	of [2]*Recording
	at [2]int64
}

// walk compares frame after frame until one differs, or a recording ends.
func (p *pair) walk(compare func() (*Difference, error)) (*Difference, error) {
	a, b := p.of[0], p.of[1]
	for ; p.at[0] < a.Frames() && p.at[1] < b.Frames(); p.at[0], p.at[1] = p.at[0]+1, p.at[1]+1 {
		if d, err := compare(); d != nil || err != nil {
			if d != nil {
				d.Tick = a.Tick(p.at[0])
			}
			return d, err
		}
	}
	if p.at[0] == a.Frames() && p.at[1] == b.Frames() {
		return nil, nil
	}
	return a.lengthAgainst(b, a.Tick(p.at[0]-1)+1), nil
}

func (p *pair) byHashes(with []worlds.Option) (*Difference, error) {
	a, b := cursor{Recording: p.of[0]}, cursor{Recording: p.of[1]}
	return p.walk(func() (*Difference, error) {
		ea, errA := a.entry(p.at[0])
		eb, errB := b.entry(p.at[1])
		if err := errors.Join(errA, errB); err != nil || ea.hash == eb.hash {
			return nil, err
		}
		if d := p.simulated(with); d != nil {
			return d, nil
		}
		sa, errA := a.digestsOf(ea)
		sb, errB := b.digestsOf(eb)
		if err := errors.Join(errA, errB); err != nil {
			return nil, err
		}
		d, err := p.seen()()
		if d == nil && err == nil {
			d = &Difference{Field: "the hash", A: fmt.Sprintf("%016x", ea.hash), B: fmt.Sprintf("%016x", eb.hash)}
		}
		if parts := sa.against(sb); d != nil && parts != "" {
			d.Field += " (they differ" + parts[1:] + ")"
		}
		return d, err
	})
}

// simulated compares the worlds at the present frames. It returns nil if either cannot be replayed.
func (p *pair) simulated(with []worlds.Option) *Difference {
	var both [2]*worlds.World
	for i, r := range p.of {
		replay, err := r.Replay(with...)
		if err != nil {
			return nil
		}
		defer replay.World.Close()
		if both[i] = replay.World; replay.Goto(p.at[i]) != nil {
			return nil
		}
	}
	return compareWorlds(both[0], both[1])
}

func (p *pair) byTracks() (*Difference, error) { return p.walk(p.seen()) }

// seen returns what compares the tracks at the present frames.
func (p *pair) seen() func() (*Difference, error) {
	var players [2]*Player
	return func() (d *Difference, err error) {
		for i, r := range p.of {
			if players[i] == nil {
				players[i], err = r.Play()
			}
			if err == nil {
				err = players[i].Goto(p.at[i])
			}
			if err != nil {
				return nil, err
			}
		}
		return compareFrames(players[0].Frame(), players[1].Frame()), nil
	}
}
