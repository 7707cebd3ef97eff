package textfile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"
)

// wide is UTF-16 or UTF-32 in one byte order.
type wide struct {
	width int // of a code unit, in bytes
	order binary.ByteOrder
}

// The first mark begins with the third, so the order matters.
var wideMarks = []struct {
	mark string
	wide
}{
	{"\xff\xfe\x00\x00", wide{4, binary.LittleEndian}},
	{"\x00\x00\xfe\xff", wide{4, binary.BigEndian}},
	{"\xff\xfe", wide{2, binary.LittleEndian}},
	{"\xfe\xff", wide{2, binary.BigEndian}},
}

// detectWide goes by the byte-order mark, or else by the zero that UTF-16 puts
// on one side of every ASCII character.
func detectWide(data []byte) (wide, bool) {
	for _, w := range wideMarks {
		if bytes.HasPrefix(data, []byte(w.mark)) {
			return w.wide, true
		}
	}
	sample := data[:min(len(data), 4096)]
	var zeros [2]int
	for i, b := range sample {
		if b == 0 {
			zeros[i%2]++
		}
	}
	evident := func(side int) bool { return zeros[side] > len(sample)/8 && zeros[side] > 4*zeros[1-side] }
	if evident(0) {
		return wide{2, binary.BigEndian}, true
	}
	return wide{2, binary.LittleEndian}, evident(1)
}

func (w wide) decode(data []byte) (text, fault string) {
	decoded := make([]byte, 0, len(data)/w.width)
	for len(data) >= w.width {
		r, size := w.next(data)
		if !utf8.ValidRune(r) {
			break
		}
		decoded, data = utf8.AppendRune(decoded, r), data[size:]
	}
	if len(data) > 0 {
		fault = fmt.Sprintf("the UTF-%d text is damaged or cut short here", 8*w.width)
	}
	return string(decoded), fault
}

func (w wide) next(data []byte) (r rune, size int) {
	if w.width == 4 {
		return rune(w.order.Uint32(data)), 4
	}
	r = rune(w.order.Uint16(data))
	if utf16.IsSurrogate(r) && len(data) >= 4 {
		if pair := utf16.DecodeRune(r, rune(w.order.Uint16(data[2:]))); pair != utf8.RuneError {
			return pair, 4
		}
	}
	return r, 2
}
