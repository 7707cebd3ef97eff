package ecs

import (
	"math/bits"

	"github.com/zeebo/xxh3"

	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/store"
)

// Hash returns a checksum of all that a snapshot would hold. It panics between Defer and Commit.
func (w *World) Hash() uint64 {
	hash, _ := workings{w}.Digests(nil)
	return hash
}

// Digests returns Hash and what it is made of, so that a difference can be placed. They are
// good until the next call of either. The pool may be nil.
func (w workings) Digests(pool *parallel.Pool) (hash uint64, parts []store.Digest) {
	w.mustBeSettled()
	h := &w.hasher
	h.parts, h.pieces, h.bytes = append(h.parts[:0], store.Digest{Name: "entities", Sum: w.hashStructure()}), h.pieces[:0], 0
	for id := 1; id < len(w.kinds); id++ {
		h.parts = append(h.parts, store.Digest{Name: w.kinds[id].name})
	}
	for _, t := range w.tables {
		h.add(0, &handles, bytesOf(t.entities))
		for _, id := range t.ids {
			h.add(int(id), w.kinds[id], t.values(id))
		}
	}
	for _, r := range w.resources {
		h.add(len(h.parts), r.layout, r.bytes())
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

// hasher is the scratch of Digests.
type hasher struct {
	parts  []store.Digest
	pieces []piece
	bytes  int      // in all the pieces
	packed [][]byte // by worker
	job    func(worker, piece int)
}

// piece is some values of one part.
type piece struct {
	part   int
	of     *layout
	values []byte
	sum    uint64
}

func (h *hasher) add(part int, of *layout, values []byte) {
	const pieceBytes = 16 << 10 // which stay in the nearest cache once packed
	for h.bytes += len(values); len(values) > 0; {
		n := min(len(values), max(pieceBytes/of.size, 1)*of.size)
		h.pieces, values = append(h.pieces, piece{part: part, of: of, values: values[:n]}), values[n:]
	}
}

// run adds each piece to its part.
func (h *hasher) run(pool *parallel.Pool) {
	const worthWaking = 256 << 10
	if h.bytes < worthWaking {
		pool = nil
	}
	if len(h.packed) < pool.Workers() {
		h.packed, h.job = make([][]byte, pool.Workers()), h.hashPieces
	}
	pool.Run((len(h.pieces)+piecesAtOnce-1)/piecesAtOnce, h.job)
	for _, p := range h.pieces {
		h.parts[p.part].Sum = chain(h.parts[p.part].Sum, p.sum)
	}
}

// piecesAtOnce keeps a worker in one stretch of memory for long enough to be fetched ahead.
const piecesAtOnce = 8

func (h *hasher) hashPieces(worker, run int) {
	for i := run * piecesAtOnce; i < min((run+1)*piecesAtOnce, len(h.pieces)); i++ {
		p := &h.pieces[i]
		if p.of.packed != p.of.size {
			h.packed[worker] = p.of.pack(h.packed[worker][:0], p.values)
			p.values = h.packed[worker]
		}
		p.sum = xxh3.Hash(p.values)
	}
}

// chain adds a word to a sum. It is one-to-one in each, so no single change can vanish.
func chain(sum, word uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	return bits.RotateLeft64((sum+odd+word)*odd, 29) * odd
}
