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
	s := saver{out: buffer}
	w.save(&s)
	return binary.LittleEndian.AppendUint64(s.out, xxh3.Hash(s.out[len(buffer):]))
}

// Hash returns the checksum that a snapshot would end with, without making one.
func (w *World) Hash() uint64 {
	s := &w.saver
	if s.hasher == nil {
		s.hasher = xxh3.New()
	}
	s.hasher.Reset()
	w.save(s)
	s.drain()
	return s.hasher.Sum64()
}

func (w *World) save(s *saver) {
	if w.deferring > 0 {
		panic("ecs: a world cannot be saved or hashed between Defer and Commit")
	}
	s.out = append(s.out, snapshotMagic...)
	s.count(len(w.slots))
	for _, slot := range w.slots {
		s.count(int(slot.generation))
		s.drainIfFull()
	}
	s.count(len(w.free))
	s.bytes(bytesOf(w.free))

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
		s.bytes(bytesOf(t.entities))
		s.count(len(t.ids))
		for _, id := range t.ids {
			s.column(w.kinds[id], t.columns[id].data[:t.Len()*t.columns[id].size])
		}
	}

	s.count(len(w.resources))
	for _, r := range w.resources {
		s.count(len(r.bytes()) / r.size)
		s.column(r.layout, r.bytes())
	}
}

// saver appends to out, which it drains into the hasher if it has one.
type saver struct {
	out    []byte
	hasher *xxh3.Hasher
}

func (s *saver) count(n int) { s.out = binary.LittleEndian.AppendUint32(s.out, uint32(n)) }

func (s *saver) text(text string) {
	s.count(len(text))
	s.out = append(s.out, text...)
}

func (s *saver) bytes(data []byte) {
	if s.hasher == nil {
		s.out = append(s.out, data...)
		return
	}
	s.drain()
	_, _ = s.hasher.Write(data) // it cannot fail
}

func (s *saver) column(l *layout, values []byte) {
	s.text(l.name)
	s.text(l.fields)
	if l.packed == l.size {
		s.bytes(values)
		return
	}
	for len(values) > 0 {
		n := min(len(values), 256*l.size)
		s.out, values = l.pack(s.out, values[:n]), values[n:]
		s.drainIfFull()
	}
}

func (s *saver) drainIfFull() {
	const cached = 16 << 10
	if len(s.out) > cached && s.hasher != nil {
		s.drain()
	}
}

func (s *saver) drain() {
	_, _ = s.hasher.Write(s.out) // it cannot fail
	s.out = s.out[:0]
}
