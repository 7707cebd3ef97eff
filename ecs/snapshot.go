package ecs

import (
	"encoding/binary"

	"github.com/zeebo/xxh3"
)

// A snapshot is little-endian, and its counts are 32 bits:
//
//	magic
//	components: count; each: name, type
//	slots:      count, each generation; count, each free slot
//	tables:     count; each: rows, their entities, count of columns; each: its component from 0, values
//	resources:  count; each: name, type, length, values
//	checksum:   XXH3 of all the above
//
// A name or type is its length and its bytes, and values have no padding. A type is spelled
// as in "{Face int32;At [3]float64;}". Empty tables are left out, but a component that nobody
// has is not, so that a later program can tell it from one that is new.
const snapshotMagic = "jostle ecs 1\n"

// Snapshot appends the world's state to a buffer. It panics between Defer and Commit.
func (w *World) Snapshot(buffer []byte) []byte {
	out := w.save(buffer)
	return binary.LittleEndian.AppendUint64(out, xxh3.Hash(out[len(buffer):]))
}

// save appends all of a snapshot but its checksum.
func (w *World) save(buffer []byte) []byte {
	w.mustBeSettled()
	s := saver{append(buffer, snapshotMagic...)}
	s.count(max(len(w.kinds)-1, 0))
	for id := 1; id < len(w.kinds); id++ {
		s.label(w.kinds[id])
	}
	s.count(len(w.slots))
	for _, slot := range w.slots {
		s.count(int(slot.generation))
	}
	s.count(len(w.free))
	s.out = append(s.out, bytesOf(w.free)...)

	filled := 0
	for _, t := range w.tables {
		filled += min(t.Len(), 1)
	}
	s.count(filled)
	for _, t := range w.tables {
		if t.Len() == 0 {
			continue
		}
		s.count(t.Len())
		s.out = append(s.out, bytesOf(t.entities)...)
		s.count(len(t.ids))
		for _, id := range t.ids {
			s.count(int(id) - 1)
			s.out = w.kinds[id].pack(s.out, t.values(id))
		}
	}

	s.count(len(w.resources))
	for _, r := range w.resources {
		s.label(r.layout)
		s.count(len(r.bytes()) / r.size)
		s.out = r.pack(s.out, r.bytes())
	}
	return s.out
}

func (w *World) mustBeSettled() {
	if w.deferring > 0 {
		panic("ecs: a world cannot be saved or hashed between Defer and Commit")
	}
}

type saver struct{ out []byte }

func (s *saver) count(n int) { s.out = binary.LittleEndian.AppendUint32(s.out, uint32(n)) }

func (s *saver) text(text string) {
	s.count(len(text))
	s.out = append(s.out, text...)
}

func (s *saver) label(l *layout) {
	s.text(l.name)
	s.text(l.fields)
}
