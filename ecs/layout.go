package ecs

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/zeebo/xxh3"
)

// layout says which bytes of a value mean something. Padding holds whatever a
// copy left there, so it is neither saved nor hashed.
type layout struct {
	name   string
	of     reflect.Type
	fields string // the name and kind of each, as snapshots state them
	size   int    // in memory
	packed int    // without padding
	runs   []run
	sum    uint64 // of its name and fields

	packing, unpacking []haul
}

type run struct{ start, end int }

// haul is a copy of haulBytes between a value and its packed form. Any that
// it takes too many are overwritten by the next. A fixed size needs no call.
type haul struct{ from, to int }

const haulBytes = 32

// carry does the hauls of n values, which lie a step apart.
//
//go:noinline
func carry(hauls []haul, n int, to, from []byte, toStep, fromStep int) {
	target, source := unsafe.Pointer(unsafe.SliceData(to)), unsafe.Pointer(unsafe.SliceData(from))
	for ; n > 0; n-- {
		for _, h := range hauls {
			t, s := (*[2][16]byte)(unsafe.Add(target, h.to)), (*[2][16]byte)(unsafe.Add(source, h.from))
			t[0] = s[0]
			t[1] = s[1]
		}
		target, source = unsafe.Add(target, toStep), unsafe.Add(source, fromStep)
	}
}

func layoutOf[T any](name string) *layout {
	l := &layout{name: name, of: reflect.TypeFor[T]()}
	l.size = int(l.of.Size())
	l.fields = l.describe(l.of, 0)
	l.sum = xxh3.HashString(name + l.fields)
	to := 0
	for _, r := range l.runs {
		for from := r.start; from < r.end; from += haulBytes {
			packed := to + from - r.start
			l.packing, l.unpacking = append(l.packing, haul{from, packed}), append(l.unpacking, haul{packed, from})
		}
		to += r.end - r.start
	}
	return l
}

// describe adds the runs of a value at an offset, and spells out its type.
func (l *layout) describe(t reflect.Type, offset int) (text string) {
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		for f := range t.Fields() {
			text += f.Name + " " + l.describe(f.Type, offset+int(f.Offset)) + ";"
		}
		return "{" + text + "}"
	case kind == reflect.Array:
		for i := range t.Len() {
			text = l.describe(t.Elem(), offset+i*int(t.Elem().Size()))
		}
		return fmt.Sprintf("[%d]%s", t.Len(), text)
	case kind > reflect.Complex128 || kind == reflect.Uintptr:
		panic(fmt.Sprintf("ecs: %q holds a %v; components and resources must be free of pointers", l.name, t))
	}
	if last := len(l.runs) - 1; last < 0 || l.runs[last].end != offset {
		l.runs = append(l.runs, run{offset, offset})
	}
	l.runs[len(l.runs)-1].end += int(t.Size())
	l.packed += int(t.Size())
	if t.Kind() == reflect.Int || t.Kind() == reflect.Uint { // whose size is the machine's
		return fmt.Sprintf("%v%d", t.Kind(), t.Bits())
	}
	return t.Kind().String()
}

// pack appends values without their padding.
func (l *layout) pack(out, values []byte) []byte {
	if l.packed == l.size {
		return append(out, values...)
	}
	// All but the last few values have room to be overshot.
	n, start := max(len(values)-haulBytes, 0)/l.size, len(out)
	out = slices.Grow(out, n*l.packed+haulBytes)[:start+n*l.packed]
	carry(l.packing, n, out[start:], values, l.packed, l.size)
	for values = values[n*l.size:]; len(values) > 0; values = values[l.size:] {
		for _, r := range l.runs {
			out = append(out, values[r.start:r.end]...)
		}
	}
	return out
}

// unpack undoes pack. It leaves any bytes in the padding.
func (l *layout) unpack(values, packed []byte) {
	if l.packed == l.size {
		copy(values, packed)
		return
	}
	n := min(max(len(packed)-haulBytes, 0)/l.packed, max(len(values)-haulBytes, 0)/l.size)
	carry(l.unpacking, n, values, packed, l.size, l.packed)
	for values, packed = values[n*l.size:], packed[n*l.packed:]; len(packed) > 0; values = values[l.size:] {
		for _, r := range l.runs {
			packed = packed[copy(values[r.start:r.end], packed):]
		}
	}
}
