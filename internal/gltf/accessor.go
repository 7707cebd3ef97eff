package gltf

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/jostle/jostle/components/geom"
)

// A component is a type of number.
type component struct {
	size     int
	full     float32 // what stands for 1 if it is normalized; 0 if it cannot be
	unsigned bool
	read     func([]byte) float32 // exact up to 2²⁴, which is past every limit on indices
}

var components = map[whole]component{
	5120: {1, math.MaxInt8, false, func(b []byte) float32 { return float32(int8(b[0])) }},
	5121: {1, math.MaxUint8, true, func(b []byte) float32 { return float32(b[0]) }},
	5122: {2, math.MaxInt16, false, func(b []byte) float32 { return float32(int16(binary.LittleEndian.Uint16(b))) }},
	5123: {2, math.MaxUint16, true, func(b []byte) float32 { return float32(binary.LittleEndian.Uint16(b)) }},
	5125: {4, 0, true, func(b []byte) float32 { return float32(binary.LittleEndian.Uint32(b)) }},
	5126: {4, 0, false, func(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }},
}

// widths leaves out MAT2 and MAT3, which alone have padding, and which nothing that is read may be.
var widths = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

// elements is a decoded accessor. Its numbers are finite, and the caller's own.
type elements struct {
	numbers []float32
	width   int
}

func (e elements) len() int           { return len(e.numbers) / e.width }
func (e elements) at(i int) []float32 { return e.numbers[i*e.width:][:e.width] }

func vec[T float32 | float64](v []T) geom.Vec3 {
	return geom.Vec3{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}

func (e elements) vectors() []geom.Vec3 {
	all := make([]geom.Vec3, e.len())
	for i := range all {
		all[i] = vec(e.at(i))
	}
	return all
}

// decode reads an accessor that must be of one of some types.
func (f *file) decode(by string, i *whole, types ...string) elements {
	a, at := item(f, by, "accessors", f.Accessors, i)
	if !slices.Contains(types, a.Type) {
		f.fail("%s is %s, of type %.20q, where %s is needed", by, at, a.Type, strings.Join(types, " or "))
	}
	kind, known := components[a.ComponentType]
	switch {
	case !known:
		f.fail("%s has the unknown componentType %d", at, a.ComponentType)
	case a.Count == 0:
		f.fail("%s has a count of 0", at)
	case a.Normalized && kind.full == 0:
		f.fail("%s is normalized, which only 8- and 16-bit numbers can be", at)
	}
	e := elements{width: widths[a.Type]}
	if a.BufferView != nil {
		e.numbers = f.numbers(at, a.span, kind, a.Count, e.width)
	} else if int(a.Count) <= f.held {
		e.numbers = f.allot(at, a.Count, e.width)
	} else {
		f.fail("%s has no bufferView, and a count of %d, which is more than the file has bytes", at, a.Count)
	}
	if a.Sparse != nil {
		f.patch(at+".sparse", a, e)
	}
	for k, x := range e.numbers {
		if !(math.Abs(float64(x)) <= farthest) {
			f.fail("element %d of %s has %g; numbers must be finite and within %g", k/e.width, at, x, farthest)
		}
		if a.Normalized {
			e.numbers[k] = max(x/kind.full, -1)
		}
	}
	return e
}

// indices reads an accessor of places in a list of some length.
func (f *file) indices(by string, i *whole, kind string, length int, of string) elements {
	e := f.decode(by, i, kind)
	if a := &f.Accessors[*i]; !components[a.ComponentType].unsigned || a.Normalized {
		f.fail("%s is accessors[%d], which does not hold unsigned integers", by, *i)
	}
	if k := slices.IndexFunc(e.numbers, func(x float32) bool { return float64(x) >= float64(length) }); k >= 0 {
		f.fail("%s is out of range: element %d of accessors[%d] has %.0f, and there are %d %s", by, k/e.width, *i, e.numbers[k], length, of)
	}
	return e
}

// allot makes room for some elements. Accessors may share bytes and meshes may be
// used again, so a small file can come to a great deal.
func (f *file) allot(at string, count whole, width int) []float32 {
	f.spend(at, int64(count)*int64(width))
	return make([]float32, int(count)*width)
}

func (f *file) spend(at string, numbers int64) {
	if numbers > int64(maxNumbers-f.spent) {
		f.fail("with %s the file comes to more than %d numbers, which is the limit", at, maxNumbers)
	}
	f.spent += int(numbers)
}

func (f *file) numbers(at string, s span, kind component, count whole, width int) []float32 {
	data, stride := f.view(at, s.BufferView)
	size := kind.size * width
	if stride == 0 {
		stride = size
	} else if stride < size {
		f.fail("%s has elements of %d bytes, and bufferViews[%d] a byteStride of %d", at, size, *s.BufferView, stride)
	}
	if end := int64(s.ByteOffset) + int64(count-1)*int64(stride) + int64(size); end > int64(len(data)) {
		f.fail("%s ends at byte %d of bufferViews[%d], which has %d", at, end, *s.BufferView, len(data))
	}
	numbers := f.allot(at, count, width)
	for i := range int(count) {
		element := data[int(s.ByteOffset)+i*stride:]
		for k := range width {
			numbers[i*width+k] = kind.read(element[k*kind.size:])
		}
	}
	return numbers
}

// patch puts in the elements that a sparse accessor replaces.
func (f *file) patch(at string, a *accessor, e elements) {
	s, kind := a.Sparse, components[a.Sparse.Indices.ComponentType]
	if s.Count == 0 || s.Count > a.Count || !kind.unsigned {
		f.fail("%s needs a count from 1 to %d, and indices that are unsigned integers", at, a.Count)
	}
	values := elements{f.numbers(at+".values", s.Values, components[a.ComponentType], s.Count, e.width), e.width}
	for k, i := range f.numbers(at+".indices", s.Indices, kind, s.Count, 1) {
		if i >= float32(min(a.Count, 1<<24)) {
			f.fail("%s.indices is out of range: element %d is %.0f, and the count is %d", at, k, i, a.Count)
		}
		copy(e.at(int(i)), values.at(k))
	}
}
