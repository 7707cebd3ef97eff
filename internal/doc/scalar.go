package doc

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/jostle/jostle/components/geom"
)

// MaxSeconds is the longest duration: over thirty years.
const MaxSeconds = 1e9

// Number returns the finite number that a scalar spells, if it does.
func (n *Node) Number() (float64, bool) {
	x, err := strconv.ParseFloat(n.Text, 64)
	return x, n.Kind == Scalar && err == nil && geom.Finite(x)
}

// ParseSeconds reads a duration: 2s, 250ms or a number of seconds.
func ParseSeconds(text string) (Seconds, error) {
	digits, perSecond := strings.TrimSuffix(text, "s"), 1.0
	if strings.HasSuffix(text, "ms") {
		digits, perSecond = strings.TrimSuffix(text, "ms"), 1000
	}
	x, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	x /= perSecond
	if err != nil || !(x >= 0 && x <= MaxSeconds) {
		return 0, fmt.Errorf("%q is not a duration such as 2s, 250ms or 1.5, from 0 to %g s", text, MaxSeconds)
	}
	return Seconds(x), nil
}

func (d *decoder) scalar(n *Node, v reflect.Value, tag reflect.StructTag) {
	switch target := v.Addr().Interface().(type) {
	case *string:
		*target = n.Text
		if n.Kind != Scalar {
			d.wanted(n, "a word")
		}
	case *bool:
		if word := strings.ToLower(n.Text); word == "true" || word == "false" {
			*target = word == "true"
		} else {
			d.wanted(n, "true or false")
		}
	case *Seconds:
		if x, err := ParseSeconds(n.Text); err != nil {
			d.wanted(n, fmt.Sprintf("a duration such as 2s or 250ms, from 0 to %g s", MaxSeconds))
		} else if d.limited(n, float64(x), tag) {
			*target = x
		}
	case *float64:
		if x, ok := n.Number(); !ok {
			d.wanted(n, "a number")
		} else if d.limited(n, x, tag) {
			*target = x
		}
	default:
		d.whole(n, v, tag)
	}
}

func (d *decoder) whole(n *Node, v reflect.Value, tag reflect.StructTag) {
	whole, err := strconv.ParseInt(n.Text, 10, 64)
	if x, ok := n.Number(); err != nil && ok && x == math.Floor(x) && math.Abs(x) < 1<<53 {
		whole, err = int64(x), nil
	}
	if err != nil {
		d.wanted(n, "a whole number")
	} else if d.limited(n, float64(whole), tag) {
		v.SetInt(whole)
	}
}

func limit(tag reflect.StructTag, name string) (float64, bool) {
	x, err := strconv.ParseFloat(tag.Get(name), 64)
	return x, err == nil
}

func (d *decoder) limited(n *Node, x float64, tag reflect.StructTag) bool {
	least, hasLeast := limit(tag, "min")
	floor, hasFloor := limit(tag, "above")
	most, hasMost := limit(tag, "max")
	switch {
	case hasLeast && x < least:
		d.wanted(n, "at least "+tag.Get("min"))
	case hasFloor && x <= floor:
		d.wanted(n, "above "+tag.Get("above"))
	case hasMost && x > most:
		d.wanted(n, "at most "+tag.Get("max"))
	default:
		return true
	}
	return false
}
