package ecs

import (
	"math/bits"

	"github.com/zeebo/xxh3"
)

// Digest is a checksum of one part of a world.
type Digest struct {
	Name string // of a component or a resource; "entities" stands for which there are, and their order
	Sum  uint64 // 0 for a component that nobody has
}

// Hash returns a checksum of all that a snapshot would hold. It panics between Defer and Commit.
func (w *World) Hash() uint64 {
	hash, _ := w.Digests()
	return hash
}

// Digests returns Hash and what it is made of, so that a difference can be placed. They are good until the next call of either.
func (w *World) Digests() (hash uint64, parts []Digest) {
	w.mustBeSettled()
	parts = append(w.digests[:0], Digest{"entities", w.hashEntities()})
	for id := 1; id < len(w.kinds); id++ {
		parts = append(parts, Digest{Name: w.kinds[id].name})
	}
	for _, t := range w.tables {
		for _, id := range t.ids {
			parts[id].Sum = w.hashValues(parts[id].Sum, w.kinds[id], t.values(id))
		}
	}
	for _, r := range w.resources {
		parts = append(parts, Digest{r.name, w.hashValues(r.sum, r.layout, r.bytes())})
	}
	for _, part := range parts {
		if part.Sum != 0 {
			hash = chain(hash, part.Sum)
		}
	}
	w.digests = parts
	return hash, parts
}

func (w *World) hashEntities() (sum uint64) {
	for _, index := range w.free {
		sum = chain(sum, uint64(index)<<32|uint64(w.slots[index].generation))
	}
	for _, t := range w.tables {
		if t.Len() == 0 {
			continue
		}
		sum = chain(sum, xxh3.Hash(bytesOf(t.entities)))
		for _, id := range t.ids {
			sum = chain(sum, w.kinds[id].sum)
		}
	}
	return sum
}

func (w *World) hashValues(sum uint64, of *layout, values []byte) uint64 {
	if of.packed == of.size && len(values) > 0 {
		return chain(sum, xxh3.Hash(values))
	}
	const rows = 256 // which stay in the cache once packed
	for len(values) > 0 {
		n := min(len(values), rows*of.size)
		w.packed, values = of.pack(w.packed[:0], values[:n]), values[n:]
		sum = chain(sum, xxh3.Hash(w.packed))
	}
	return sum
}

// chain adds a word to a sum. It is one-to-one in each, so no single change can vanish.
func chain(sum, word uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	return bits.RotateLeft64((sum+odd+word)*odd, 29) * odd
}
