package ecs

import (
	"encoding/binary"

	"github.com/zeebo/xxh3"
)

// A snapshot is little-endian, and its counts are 32 bits:
//
//	magic
//	slots:     count, each generation; count, each free slot
//	tables:    count; each: rows, their entities, count, each column
//	resources: count; each: length, column
//	checksum:  XXH3 of all the above
//
// A column is its name, its fields, and its values without padding. A text is
// its length and its bytes. Empty tables are left out.
const snapshotMagic = "jostle ecs 1\n"

// Snapshot appends the world's state to a buffer. It panics between Defer and Commit.
func (w *World) Snapshot(buffer []byte) []byte {
	w.mustBeSettled()
	s := saver{append(buffer, snapshotMagic...)}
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
			s.column(w.kinds[id], t.values(id))
		}
	}

	s.count(len(w.resources))
	for _, r := range w.resources {
		s.count(len(r.bytes()) / r.size)
		s.column(r.layout, r.bytes())
	}
	return binary.LittleEndian.AppendUint64(s.out, xxh3.Hash(s.out[len(buffer):]))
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

func (s *saver) column(l *layout, values []byte) {
	s.text(l.name)
	s.text(l.fields)
	s.out = l.pack(s.out, values)
}
