package record

import (
	"encoding/binary"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/stash"
	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/worlds"
)

const (
	// keyFrames and snapshotFrames bound the work of a seek, for a Player and for a Replay.
	keyFrames      = 128
	snapshotFrames = 2 * keyFrames

	// Frames are written once they span a second of the scene, or reach this age or size while the writer is free.
	blockAge  = time.Second / 2
	blockSize = 1 << 20

	worthHanding = 64 << 10
)

// Recorder writes a recording. Give it to [worlds.World.Watch], at any tick.
// After an error it writes no more, so the recording is whole up to there.
type Recorder struct {
	blocks  blockWriter
	assets  stash.Writer
	camera  *camera // nil until it has seen a world
	closed  bool
	failure error

	sinceJump int
	entry     entry
	parts     *[]string

	pending block
	frames  []byte
	flushed time.Time

	writing chan error // nil unless a block is being written
	// The last frames and snapshot that were handed over. They may be its contents.
	spare, snapshot []byte
}

// New returns a recorder. It writes nothing until it has seen a world, and may write from another goroutine until Flush or Close returns.
func New(out io.Writer) *Recorder { return &Recorder{blocks: blockWriter{out: out}} }

// Observe records the tick that has just run, or the snapshot that has just been restored.
func (r *Recorder) Observe(w *worlds.World) error {
	if r.closed {
		return nil
	}
	if r.camera == nil || restored(w) {
		r.sinceJump = 0
	}
	if r.camera == nil {
		r.begin(w)
	}
	if r.sinceJump%keyFrames == 0 {
		r.key(w)
	}
	r.add(w)
	busy := r.writing != nil && len(r.writing) == 0 // a snapshot takes several ticks to compress
	if float64(r.pending.count) >= w.TickRate() || !busy && (len(r.frames) > blockSize || time.Since(r.flushed) > blockAge) {
		r.flush(poolOf(w))
	}
	return r.failure
}

func poolOf(w *worlds.World) *parallel.Pool { return backstage.Of(w).(scanner).Pool() }

func restored(w *worlds.World) bool {
	for range w.Events(worlds.Restored) {
		return true
	}
	return false
}

func (r *Recorder) write(b block, data []byte) {
	if r.wait(); r.failure == nil {
		r.failure = r.blocks.write(b, data)
	}
}

// hand writes a block. If it is large, that goes on while the world steps, and its data must stay until the next wait.
func (r *Recorder) hand(b block, data []byte, pool *parallel.Pool) {
	if r.wait(); len(data) < worthHanding || r.failure != nil {
		r.write(b, data)
		return
	}
	write, done := r.blocks.prepare(b, data, pool), make(chan error, 1)
	go func() { done <- write() }()
	r.writing = done
}

func (r *Recorder) wait() {
	if r.writing != nil {
		r.writing, r.failure = nil, <-r.writing
	}
}

func (r *Recorder) begin(w *worlds.World) {
	source := w.Source()
	m := manifest{
		Format: formatVersion, Simulation: worlds.SimulationVersion, TickRate: w.TickRate(),
		Scene: source.Scene, Files: slices.Sorted(maps.Keys(source.Files)), Set: source.Set, Extensions: source.Extensions,
	}
	text, _ := json.Marshal(m) // it holds nothing that JSON cannot
	r.camera, r.failure = newCamera(&r.assets, w.TickRate()), r.blocks.begin()
	r.write(block{kind: manifestBlock}, text)
	for _, name := range m.Files {
		r.write(block{kind: fileBlock}, source.Files[name])
	}
}

// key begins a block at which reading can start.
func (r *Recorder) key(w *worlds.World) {
	r.flush(poolOf(w))
	if r.sinceJump%snapshotFrames == 0 {
		r.wait()
		r.snapshot = w.Snapshot(r.snapshot[:0])
		r.hand(block{kind: snapshotBlock}, r.snapshot, poolOf(w))
	}
	if r.pending.kind = keyBlock; r.sinceJump == 0 {
		r.pending.kind = jumpBlock
	}
	r.assets.Forget()
	r.camera.reset()
}

func (r *Recorder) add(w *worlds.World) {
	e := &r.entry
	if e.commands = nil; r.sinceJump > 0 {
		e.commands = w.Commands()
	}
	var digests []worlds.Digest
	e.track, e.hash, digests = r.camera.shoot(e.track[:0], w)
	if r.parts == nil || !slices.EqualFunc(*r.parts, digests, func(name string, d worlds.Digest) bool { return name == d.Name }) {
		r.parts = new(namesOf(digests))
	}
	e.parts, e.digests = r.assets.Number(r.parts), appendDigests(e.digests[:0], digests)
	if r.pending.count == 0 {
		r.pending.tick = w.Tick()
	}
	r.frames, r.pending.count, r.sinceJump = e.appendTo(r.frames), r.pending.count+1, r.sinceJump+1
}

func namesOf(digests []worlds.Digest) (names []string) {
	for _, d := range digests {
		names = append(names, d.Name)
	}
	return names
}

func appendDigests(out []byte, digests []worlds.Digest) []byte {
	for _, d := range digests {
		out = binary.LittleEndian.AppendUint16(out, uint16(d.Sum))
	}
	return out
}

// Flush writes the frames that are waiting. That happens by itself while the world steps, so it is for when it pauses.
func (r *Recorder) Flush() error {
	r.flush(nil)
	r.wait()
	return r.failure
}

// flush may use the pool of a world that is between ticks, or nil.
func (r *Recorder) flush(pool *parallel.Pool) {
	if r.pending.count == 0 {
		return
	}
	if len(r.assets.New) > 0 {
		var all []byte
		for _, asset := range r.assets.New {
			all = wire.AppendBytes(all, asset)
		}
		r.write(block{kind: assetsBlock, count: len(r.assets.New)}, all)
	}
	r.hand(r.pending, r.frames, pool)
	r.frames, r.spare = r.spare[:0], r.frames
	r.assets.New, r.pending, r.flushed = nil, block{kind: moreBlock}, time.Now()
}

// Close ends the recording; the world may run on. It does not close the writer.
func (r *Recorder) Close() error {
	if r.camera != nil && !r.closed {
		r.flush(nil)
		r.write(block{kind: endBlock}, nil)
	}
	r.closed = true
	return r.failure
}
