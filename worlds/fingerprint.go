package worlds

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
)

// fingerprint stands for what a world was loaded from, wherever its files lie. It is
// made of nothing but what the user gave, so that every release finds the same.
type fingerprint struct {
	scene uint64   // its own file, the overrides and the extensions' names
	files []uint64 // each of the others, from the lowest
}

func (s Source) fingerprint() (f fingerprint) {
	settings := strings.Join(s.Set, "\x00") + "\x01" + strings.Join(s.Extensions, "\x00")
	f.scene = xxh3.HashSeed([]byte(settings), xxh3.Hash(s.Files[s.Scene]))
	for name, data := range s.Files {
		if name != s.Scene {
			f.files = append(f.files, xxh3.Hash(data))
		}
	}
	slices.Sort(f.files)
	return f
}

// agrees reports whether the files of a snapshot's header are these. One list may hold
// more than the other, since a later release may read a file that this one passes over.
func (f fingerprint) agrees(stored []byte) bool {
	shared, count := 0, len(stored)/8
	for own := f.files; len(own) > 0 && len(stored) > 0; {
		a, b := own[0], binary.LittleEndian.Uint64(stored)
		if a == b {
			shared++
		}
		if a <= b {
			own = own[1:]
		}
		if b <= a {
			stored = stored[8:]
		}
	}
	return shared == min(count, len(f.files))
}
