package ecs

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// upgrade turns values that an earlier program packed into values of today's type.
type upgrade struct {
	packed, size int      // of a value, then and now
	numbers      []number // in the order of packing

	rest string // of the stored type, while it is being read
}

// number is where one goes, and what it was and is.
type number struct {
	offset  int
	was, is reflect.Type // a filler now is nil
}

// scalars are the types that a snapshot can name.
var scalars = []reflect.Type{
	reflect.TypeFor[bool](),
	reflect.TypeFor[int8](), reflect.TypeFor[int16](), reflect.TypeFor[int32](), reflect.TypeFor[int64](),
	reflect.TypeFor[uint8](), reflect.TypeFor[uint16](), reflect.TypeFor[uint32](), reflect.TypeFor[uint64](),
	reflect.TypeFor[float32](), reflect.TypeFor[float64](), reflect.TypeFor[complex64](), reflect.TypeFor[complex128](),
}

// upgradeTo matches a type as a snapshot spells it to a layout.
func upgradeTo(l *layout, spelled string) (*upgrade, error) {
	u := &upgrade{size: l.size, rest: spelled}
	if err := u.match(l.of, 0, strconv.Quote(l.name)); err != nil {
		return nil, err
	}
	if u.rest != "" {
		return nil, errDamaged
	}
	return u, nil
}

// match reads one stored type, which must fit in t. So t bounds the work, whatever the snapshot says.
func (u *upgrade) match(t reflect.Type, offset int, path string) error {
	switch {
	case t.Kind() == reflect.Struct && u.skip("{"):
		return u.matchFields(t, offset, path)
	case t.Kind() == reflect.Array && u.skip("["):
		return u.matchItems(t, offset, path)
	}
	was := "a struct"
	if strings.HasPrefix(u.rest, "[") {
		was = "an array"
	} else if !strings.HasPrefix(u.rest, "{") {
		was, _, _ = strings.Cut(u.rest, ";")
	}
	i := slices.IndexFunc(scalars, func(s reflect.Type) bool { return s.Name() == was })
	if i < 0 || !fits(scalars[i], t) {
		return fmt.Errorf("%s is %.20s in the snapshot, but %v in this world", path, was, t.Kind())
	}
	u.skip(was)
	u.numbers, u.packed = append(u.numbers, number{offset, scalars[i], t}), u.packed+int(scalars[i].Size())
	return nil
}

func (u *upgrade) matchFields(t reflect.Type, offset int, path string) error {
	for left, fillers := slices.Collect(t.Fields()), 0; !u.skip("}"); {
		if fillers <= t.NumField() && u.skipFiller() {
			fillers++
			continue
		}
		name := u.upTo(" ")
		i := slices.IndexFunc(left, func(f reflect.StructField) bool { return f.Name == name })
		if i < 0 {
			return fmt.Errorf("%s has a field %.80q in the snapshot that this world's lacks", path, name)
		}
		if err := u.match(left[i].Type, offset+int(left[i].Offset), path+"."+name); err != nil {
			return err
		}
		if left = slices.Delete(left, i, i+1); !u.skip(";") {
			return errDamaged
		}
	}
	return nil
}

// skipFiller passes over a blank field of a few bytes, so that a later program may put that room to use.
func (u *upgrade) skipFiller() bool {
	for n := 1; n < 8; n++ {
		if u.skip(fmt.Sprintf("_ [%d]uint8;", n)) {
			u.numbers, u.packed = append(u.numbers, number{was: reflect.ArrayOf(n, reflect.TypeFor[uint8]())}), u.packed+n
			return true
		}
	}
	return false
}

func (u *upgrade) matchItems(t reflect.Type, offset int, path string) error {
	n, err := strconv.Atoi(u.upTo("]"))
	if err != nil || n < 0 {
		return errDamaged
	}
	if n > t.Len() {
		return fmt.Errorf("%s has %d items in the snapshot, but %d in this world", path, n, t.Len())
	}
	item := u.rest
	for i := 0; i < n && err == nil; i++ {
		u.rest = item
		err = u.match(t.Elem(), offset+i*int(t.Elem().Size()), path)
	}
	return err
}

func (u *upgrade) skip(prefix string) (found bool) {
	u.rest, found = strings.CutPrefix(u.rest, prefix)
	return found
}

func (u *upgrade) upTo(end string) (text string) {
	text, u.rest, _ = strings.Cut(u.rest, end)
	return text
}

// fits reports whether every value of a scalar type is one of another type.
func fits(was, is reflect.Type) bool {
	switch a, b := reflect.Zero(was), reflect.Zero(is); {
	case a.CanInt() && b.CanInt(), a.CanUint() && b.CanUint(), a.CanFloat() && b.CanFloat():
		return was.Size() <= is.Size()
	case a.CanUint() && b.CanInt():
		return was.Size() < is.Size()
	}
	return was.Kind() == is.Kind()
}

// unpack fills in values. What was not packed is zero.
func (u *upgrade) unpack(values, packed []byte) {
	for clear(values); len(packed) > 0; values = values[u.size:] {
		for _, n := range u.numbers {
			size := int(n.was.Size())
			switch {
			case n.is == nil:
			case size == int(n.is.Size()):
				copy(values[n.offset:], packed[:size])
			default:
				old := reflect.New(n.was)
				copy(unsafe.Slice((*byte)(old.UnsafePointer()), size), packed)
				reflect.NewAt(n.is, unsafe.Pointer(&values[n.offset])).Elem().Set(old.Elem().Convert(n.is))
			}
			packed = packed[size:]
		}
	}
}
