// Package track packs rows of numbers that change a little from tick to tick. Each number is
// rounded to a step, and only its difference from a prediction is kept, mostly in half a byte.
package track

import (
	"math"
	"reflect"
	"strconv"
	"strings"
	"unsafe"
)

// Spec is what a reader must know of a channel.
type Spec struct {
	Name   string
	Step   float64 // what 1 stands for
	Smooth bool    // it is predicted to go on as it went, and not to stay
	Rated  bool    // it is smooth, and a new row says how fast it is going
	Key    bool    // a row in which it changes is a new one
}

// Channel is one number of each row.
type Channel[Row any] struct {
	Spec
	seldom bool
	given  []int32
	get    func(rows []Row, values []int32)
	set    func(rows []Row, values []int32, step float64)

	getRate func(*Row) int32 // in steps a tick
	setRate func(rows []Row, slopes []int32, step float64)
}

// Seldom returns channels that Append looks at only when the rows' stamp changes. They must not be smooth.
func Seldom[Row any](channels ...Channel[Row]) []Channel[Row] {
	for i := range channels {
		channels[i].seldom = true
	}
	return channels
}

// Given returns a channel that Append takes from a list of steps, and not from the rows.
func (c Channel[Row]) Given(steps []int32) Channel[Row] {
	c.given = steps
	return c
}

// place is where a field lies in a row. Loops over it are several times as fast as calls for each row.
type place[Row, Field any] uintptr

func placeOf[Row, Field any](field func(*Row) *Field) place[Row, Field] {
	row := new(Row)
	return place[Row, Field](uintptr(unsafe.Pointer(field(row))) - uintptr(unsafe.Pointer(row)))
}

func (p place[Row, Field]) in(row *Row) *Field { return (*Field)(unsafe.Add(unsafe.Pointer(row), p)) }

// Round returns the low 32 bits of the nearest integer, which this sum leaves at the end of a float.
func Round(x float64) int32 { return int32(math.Float64bits(float64(x) + 3<<51)) }

type integer interface {
	~int8 | ~uint8 | ~int16 | ~uint16 | ~int32 | ~uint32 | ~uint64
}

// Whole returns the channel of an integer's low 32 bits.
func Whole[Row any, Field integer](name string, field func(*Row) *Field) Channel[Row] {
	at := placeOf(field)
	return Channel[Row]{
		Spec: Spec{Name: name, Step: 1},
		get: func(rows []Row, values []int32) {
			for i := range values[:len(rows)] {
				values[i] = int32(*at.in(&rows[i]))
			}
		},
		set: func(rows []Row, values []int32, _ float64) {
			for i := range rows {
				*at.in(&rows[i]) = Field(uint32(values[i]))
			}
		},
	}
}

// Bits returns the channel of any 4 bytes of a field, in little-endian order.
func Bits[Row, Field any](name string, word int, field func(*Row) *Field) Channel[Row] {
	return Whole(name, func(row *Row) *uint32 {
		return &unsafe.Slice((*uint32)(unsafe.Pointer(field(row))), unsafe.Sizeof(*field(row))/4)[word]
	})
}

// Flag returns the channel of a truth.
func Flag[Row any](name string, field func(*Row) *bool) Channel[Row] {
	c := Whole(name, func(row *Row) *uint8 { return (*uint8)(unsafe.Pointer(field(row))) })
	c.set = func(rows []Row, values []int32, _ float64) {
		for i := range rows {
			*field(&rows[i]) = values[i] != 0
		}
	}
	return c
}

// Real returns the channel of a number, rounded to a step.
func Real[Row any, Field float32 | float64](name string, step float64, field func(*Row) *Field) Channel[Row] {
	at, scale := placeOf(field), 1/step
	return Channel[Row]{
		Spec: Spec{Name: name, Step: step},
		get: func(rows []Row, values []int32) {
			for i := range values[:len(rows)] {
				values[i] = Round(float64(*at.in(&rows[i])) * scale)
			}
		},
		set: func(rows []Row, values []int32, step float64) {
			for i := range rows {
				*at.in(&rows[i]) = Field(float64(values[i]) * step)
			}
		},
	}
}

// Smooth is Real for a number that keeps moving.
func Smooth[Row any, Field float32 | float64](name string, step float64, field func(*Row) *Field) Channel[Row] {
	c := Real(name, step, field)
	c.Smooth = true
	return c
}

// Rated is Smooth for a number whose rate of change is a field too. That is read back as its last move over the length of a tick.
func Rated[Row any](name string, step, tickRate float64, field, rate func(*Row) *float64) Channel[Row] {
	c, set := Smooth(name, step, field), Real(name, step, rate).set
	c.Rated = true
	c.getRate = func(row *Row) int32 { return Round(*rate(row) / (step * tickRate)) }
	c.setRate = func(rows []Row, slopes []int32, step float64) { set(rows, slopes, step*tickRate) }
	return c
}

// Pointer returns the channel of something that is known by a number, which is 0 for nil. Neighbours mostly have the same.
func Pointer[Row, To any](name string, field func(*Row) **To, numberOf func(*To) int32, byNumber func(int32) *To) Channel[Row] {
	at := placeOf(field)
	return Channel[Row]{
		Spec: Spec{Name: name, Step: 1},
		get: func(rows []Row, values []int32) {
			var last *To
			var number int32
			for i := range values[:len(rows)] {
				if to := *at.in(&rows[i]); to != last {
					last, number = to, numberOf(to)
				}
				values[i] = number
			}
		},
		set: func(rows []Row, values []int32, _ float64) {
			var last *To
			var number int32
			for i := range rows {
				if values[i] != number {
					last, number = byNumber(values[i]), values[i]
				}
				*at.in(&rows[i]) = last
			}
		},
	}
}

// Fields returns a channel for each number of a row, named by its path. Fractions are smooth, at a step; the rest must be of 32 bits.
func Fields[Row any](step float64) (all []Channel[Row]) {
	var add func(name string, t reflect.Type, offset uintptr)
	add = func(name string, t reflect.Type, offset uintptr) {
		switch t.Kind() {
		case reflect.Struct:
			for f := range t.Fields() {
				add(strings.TrimPrefix(name+"."+f.Name, "."), f.Type, offset+f.Offset)
			}
		case reflect.Array:
			for i := range t.Len() {
				add(name+"."+strconv.Itoa(i), t.Elem(), offset+uintptr(i)*t.Elem().Size())
			}
		case reflect.Float32:
			all = append(all, Smooth(name, step, place[Row, float32](offset).in))
		case reflect.Float64:
			all = append(all, Smooth(name, step, place[Row, float64](offset).in))
		case reflect.Int32, reflect.Uint32:
			all = append(all, Whole(name, place[Row, int32](offset).in))
		default:
			panic("track: " + name + " is a " + t.String())
		}
	}
	add("", reflect.TypeFor[Row](), 0)
	return all
}

// Specs returns those of some channels.
func Specs[Row any](channels []Channel[Row]) []Spec {
	specs := make([]Spec, len(channels))
	for i := range channels {
		specs[i] = channels[i].Spec
	}
	return specs
}
