package record

import (
	"encoding/binary"

	"github.com/jostle/jostle/worlds"
)

// tick is what a recording holds of one step.
type tick struct {
	commands []worlds.Command // that it began with
	hash     uint64           // of the world after it
}

func (t tick) appendTo(data []byte) []byte {
	data = binary.AppendUvarint(data, uint64(len(t.commands)))
	for _, c := range t.commands {
		data = append(binary.AppendUvarint(data, uint64(len(c))), c...)
	}
	return binary.LittleEndian.AppendUint64(data, t.hash)
}

// cutTick takes one tick from the front of a block.
func cutTick(data []byte) (t tick, rest []byte, ok bool) {
	count, rest, ok := cutCount(data)
	for ; ok && count > 0; count-- {
		var length int
		length, rest, ok = cutCount(rest)
		t.commands, rest = append(t.commands, rest[:length]), rest[length:]
	}
	if !ok || len(rest) < 8 {
		return tick{}, nil, false
	}
	t.hash = binary.LittleEndian.Uint64(rest)
	return t, rest[8:], true
}

// cutCount takes a number that is no greater than the count of bytes after it.
func cutCount(data []byte) (count int, rest []byte, ok bool) {
	x, n := binary.Uvarint(data)
	if n <= 0 || x > uint64(len(data)-n) {
		return 0, nil, false
	}
	return int(x), data[n:], true
}

// countTicks returns how many a block holds, or false if they are not all whole.
func countTicks(data []byte) (count int64, ok bool) {
	for ok = true; ok && len(data) > 0; count++ {
		_, data, ok = cutTick(data)
	}
	return count, ok
}
