package ecs

import (
	"math/bits"

	"github.com/zeebo/xxh3"

	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/prefetch"
	"github.com/jostle/jostle/internal/store"
)

// Hash returns a checksum of all that a snapshot would hold. It panics between Defer and Commit.
func (w *World) Hash() uint64 {
	hash, _ := workings{w}.Digests(nil, nil)
	return hash
}

// Digests returns Hash and what it is made of, so that a difference can be placed. They are
// good until the next call of either. Each run of a table's rows is shown to visit while it is in the
// cache. Runs begin at multiples of runRows. The pool and visit may be nil.
func (w workings) Digests(pool *parallel.Pool, visit func(worker int, t *Table, start, end int)) (hash uint64, parts []store.Digest) {
	w.mustBeSettled()
	h := &w.hasher
	h.visit, h.runs = visit, h.runs[:0]
	h.parts, h.pieces, h.bytes = append(h.parts[:0], store.Digest{Name: "entities", Sum: w.hashStructure()}), h.pieces[:0], 0
	for id := 1; id < len(w.kinds); id++ {
		h.parts = append(h.parts, store.Digest{Name: w.kinds[id].name})
	}
	for _, t := range w.tables {
		for start := 0; start < t.Len(); start += runRows {
			h.runs = append(h.runs, hashedRun{table: t, start: start, first: len(h.pieces)})
			h.add(0, &handles, bytesOf(t.entities), start, start+runRows)
			for _, id := range t.ids {
				h.add(int(id), w.kinds[id], t.values(id), start, start+runRows)
			}
		}
	}
	for _, r := range w.resources {
		for start, step := 0, 8*r.perPiece(); start*r.size < len(r.bytes()); start += step {
			h.runs = append(h.runs, hashedRun{first: len(h.pieces)})
			h.add(len(h.parts), r.layout, r.bytes(), start, start+step)
		}
		h.parts = append(h.parts, store.Digest{Name: r.name, Sum: r.sum})
	}
	h.run(pool)
	for _, part := range h.parts {
		if part.Sum != 0 {
			hash = chain(hash, part.Sum)
		}
	}
	return hash, h.parts
}

// hashStructure sums up the free slots, and what each table is.
func (w *World) hashStructure() (sum uint64) {
	for _, index := range w.free {
		sum = chain(sum, uint64(index)<<32|uint64(w.slots[index].generation))
	}
	for _, t := range w.tables {
		for i := 0; i < len(t.ids) && t.Len() > 0; i++ {
			sum = chain(chain(sum, uint64(t.Len())), w.kinds[t.ids[i]].sum)
		}
	}
	return sum
}

// handles is the layout of a table's entities.
var handles = layout{size: 8, packed: 8}

// runRows is how many rows a worker hashes at once. They are its own rows of a tick's other jobs, and fit its second cache.
const runRows = 512

// hasher is the scratch of Digests.
type hasher struct {
	parts  []store.Digest
	pieces []piece
	runs   []hashedRun
	bytes  int       // in all the pieces
	packed []packing // by worker
	job    func(worker, run int)
	visit  func(worker int, t *Table, start, end int)
}

type packing struct {
	bytes []byte
	_     [64]byte // keeps workers off each other's cache lines
}

// hashedRun is the pieces of some rows of a table, or some of a resource's.
type hashedRun struct {
	table *Table // or nil
	start int    // row
	first int    // piece; the next run's ends them
}

// piece is some values of one part.
type piece struct {
	part   int
	of     *layout
	values []byte
	sum    uint64
}

// perPiece returns how many values stay in the nearest cache once packed. It divides
// runRows, so that a worker hashes just the rows that it then visits.
func (l *layout) perPiece() int {
	return min(1<<bits.Len(uint(8<<10/max(l.size, 1))), runRows)
}

// add adds the pieces of some values.
func (h *hasher) add(part int, of *layout, values []byte, start, end int) {
	n := of.perPiece()
	for at := start; at < end && at*of.size < len(values); at += n {
		some := values[at*of.size : min((at+n)*of.size, len(values))]
		h.pieces, h.bytes = append(h.pieces, piece{part: part, of: of, values: some}), h.bytes+len(some)
	}
}

// run adds each piece to its part.
func (h *hasher) run(pool *parallel.Pool) {
	const worthWaking = 256 << 10
	if h.bytes < worthWaking {
		pool = nil
	}
	if len(h.packed) < pool.Workers() {
		h.packed, h.job = make([]packing, pool.Workers()), h.hashRun
	}
	h.runs = append(h.runs, hashedRun{first: len(h.pieces)})
	pool.Run(len(h.runs)-1, h.job)
	h.visit = nil
	for _, p := range h.pieces {
		h.parts[p.part].Sum = chain(h.parts[p.part].Sum, p.sum)
	}
}

func (h *hasher) hashRun(worker, number int) {
	run := h.runs[number]
	for i := run.first; i < h.runs[number+1].first; i++ {
		p := &h.pieces[i]
		prefetch.All(p.values) // quicker than the processor, which waits at each page
		if p.of.packed != p.of.size {
			packed := &h.packed[worker].bytes
			*packed = p.of.pack((*packed)[:0], p.values)
			p.values = *packed
		}
		p.sum = xxh3.Hash(p.values)
	}
	if run.table != nil && h.visit != nil {
		h.visit(worker, run.table, run.start, min(run.start+runRows, run.table.Len()))
	}
}

// chain adds a word to a sum. It is one-to-one in each, so no single change can vanish.
func chain(sum, word uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	return bits.RotateLeft64((sum+odd+word)*odd, 29) * odd
}
