// Package match is the game without its window: the rules, the input, rewinding and the replay.
package match

import (
	"bytes"
	"embed"
	"errors"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/worlds"
	"github.com/jostle/jostle/worlds/record"
)

//go:embed assets
var assets embed.FS

// rewindTicks is how far back the player can go.
const rewindTicks = 300

// Input is what the player wants in one tick.
type Input struct {
	Move, Aim        geom.Vec3
	Firing, Building bool
}

// Match is a game that is being played and recorded.
type Match struct {
	*View
	history  [][]byte // snapshots, the latest last
	tape     bytes.Buffer
	recorder *record.Recorder
}

// New starts a game.
func New(seed int64) (*Match, error) {
	w, err := worlds.Load("assets/horde.yaml", worlds.FS(assets), worlds.Seed(seed), withRules)
	if err != nil {
		return nil, err
	}
	m := new(Match)
	m.recorder = record.New(&m.tape)
	if m.View, err = newView(w); err != nil {
		return nil, err
	}
	return m, w.Watch(m.recorder)
}

// Step plays a tick.
func (m *Match) Step(in Input) error {
	var spare []byte
	if len(m.history) == rewindTicks {
		spare, m.history = m.history[0][:0], m.history[1:]
	}
	w := m.World
	m.history = append(m.history, w.Snapshot(spare))
	return errors.Join(
		w.Set(m.Player, "move", in.Move.Limit(1)), w.Set(m.Player, "aim", in.Aim),
		w.Set(m.Player, "firing", in.Firing), w.Set(m.Player, "building", in.Building),
		w.Step(),
	)
}

// Rewind takes back a tick, if there is one left to take.
func (m *Match) Rewind() error {
	last := len(m.history) - 1
	if last < 0 {
		return nil
	}
	snapshot := m.history[last]
	m.history = m.history[:last]
	return m.World.Restore(snapshot)
}

// End closes the world, and returns the recording of the game, rewinds and all.
func (m *Match) End() ([]byte, error) {
	err := m.recorder.Close()
	m.World.Close()
	return m.tape.Bytes(), err
}

// Replay is a recorded game that is simulated again.
type Replay struct {
	*View
	// Step plays a frame, and verifies its hash. After the last it returns io.EOF.
	Step func() error
}

// Open starts the replay of what End returned. Close its world when it is done with.
func Open(tape []byte) (*Replay, error) {
	recording, err := record.Open(bytes.NewReader(tape), int64(len(tape)))
	if err != nil {
		return nil, err
	}
	replay, err := recording.Replay(withRules)
	if err != nil {
		return nil, err
	}
	view, err := newView(replay.World)
	return &Replay{view, replay.Step}, err
}

// View reads the game's state from a world, whether that is played or replayed.
type View struct {
	World        *worlds.World
	Player       ecs.Entity
	Score        *Score
	Health, Wave *worlds.Reader[float64]
	Aim          *worlds.Reader[geom.Vec3]

	kit ecs.Component[Kit]
}

func newView(w *worlds.World) (*View, error) {
	store, _ := w.Entities()
	v := &View{World: w, Player: w.First("player"), Score: ecs.Resource[Score](store, "score"), kit: ecs.Register[Kit](store, "kit")}
	var errs [3]error
	v.Health, errs[0] = worlds.Read[float64](w, "health")
	v.Wave, errs[1] = worlds.Read[float64](w, "wave")
	v.Aim, errs[2] = worlds.Read[geom.Vec3](w, "aim")
	return v, errors.Join(errs[:]...)
}

// Kit returns the player's.
func (v *View) Kit() *Kit {
	store, _ := v.World.Entities()
	return v.kit.Get(store, v.Player)
}

// Over reports whether the player is dead.
func (v *View) Over() bool { return v.World.StateOf(v.Player) == "dead" }
