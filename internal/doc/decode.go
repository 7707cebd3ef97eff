package doc

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
)

// Decode reads a node as a T, and reports whether all of it was right. What was
// wrong keeps its default, so that reading can go on and find further errors.
func Decode[T any](report *diag.Report, n *Node) (value T, ok bool) {
	d := decoder{report: report}
	d.value(n, reflect.ValueOf(&value).Elem(), "")
	return value, !d.failed
}

type decoder struct {
	report *diag.Report
	failed bool
}

func (d *decoder) errorf(pos diag.Pos, format string, args ...any) {
	d.failed = true
	d.report.Errorf(pos, format, args...)
}

func (d *decoder) wanted(n *Node, what string) {
	pos := n.Pos
	if n.Kind == Null && n.Key != "" {
		pos = n.KeyPos
	}
	d.errorf(pos, "%s must be %s, not %s", n.subject(), what, n.Shown())
}

func (d *decoder) value(n *Node, v reflect.Value, tag reflect.StructTag) {
	switch target := v.Addr().Interface().(type) {
	case **Node:
		*target = n
		return
	case *geom.Vec3:
		axes := [3]float64{target.X, target.Y, target.Z}
		d.value(n, reflect.ValueOf(&axes).Elem(), tag)
		*target = geom.Vec3{X: axes[0], Y: axes[1], Z: axes[2]}
		return
	case namer:
		d.named(n, v, tag)
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		d.value(n, v.Elem(), tag)
	case reflect.Struct:
		d.definition(n, v)
	case reflect.Slice:
		items := n.Each()
		v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
		for i, item := range items {
			d.value(item, v.Index(i), tag)
		}
	case reflect.Array:
		if n.Kind != List || len(n.Items) != v.Len() {
			d.wanted(n, fmt.Sprintf("a list of %d numbers", v.Len()))
			return
		}
		for i, item := range n.Items {
			d.value(item, v.Index(i), tag)
		}
	default:
		d.scalar(n, v, tag)
	}
}

func (d *decoder) named(n *Node, v reflect.Value, tag reflect.StructTag) {
	if n.Kind != Map && n.Kind != Null {
		d.wanted(n, "names with their values")
		return
	}
	for _, item := range n.Items {
		if !IsName(item.Key) {
			d.errorf(item.KeyPos, "%q cannot be a name: use letters, digits and _, with no digit first", item.Key)
			continue
		}
		entry := reflect.New(v.Type().Elem()).Elem()
		entry.FieldByName("Name").SetString(item.Key)
		entry.FieldByName("Node").Set(reflect.ValueOf(item))
		d.value(item, entry.FieldByName("Value"), tag)
		v.Set(reflect.Append(v, entry))
	}
}

func (d *decoder) definition(n *Node, v reflect.Value) {
	fields, choice := FieldsOf(v.Type()), embedded[Choice](v)
	if origin := embedded[Origin](v); origin != nil {
		origin.Node = n
	}
	for _, f := range fields {
		if text, ok := f.Tag.Lookup("default"); ok {
			d.value(n.Stand(f.Key, text), v.FieldByIndex(f.Index), f.Tag)
		}
	}
	items, ok := d.items(n, fields, choice != nil)
	if !ok {
		return
	}
	var rest *Node
	if i := slices.IndexFunc(fields, func(f Field) bool { return f.Is("rest") }); i >= 0 {
		rest = &Node{Kind: Map, Pos: n.Pos, Parent: n.Parent, Key: n.Key, index: n.index, siblings: keysOf(fields)}
		v.FieldByIndex(fields[i].Index).Set(reflect.ValueOf(rest))
	}
	misspelt := false
	for _, item := range items {
		i := slices.IndexFunc(fields, func(f Field) bool { return !f.Is("rest") && SameKey(f.Key, item.Key) })
		switch {
		case i >= 0:
			target := v.FieldByIndex(fields[i].Index)
			d.value(item, target, fields[i].Tag)
			if choice != nil {
				*choice = Choice{item, target.Interface()}
			}
		case rest != nil:
			rest.Items = append(rest.Items, item)
		default:
			misspelt = true
			known := append(keysOf(fields), n.siblings...)
			d.errorf(item.KeyPos, "unknown key %q%s", item.Key, d.report.Suggest(item.Key, known))
		}
	}
	if !misspelt { // or the key that is missing may be that one
		d.require(n, fields, items)
	}
}

func (d *decoder) require(n *Node, fields []Field, items []*Node) {
	for _, f := range fields {
		given := func(item *Node) bool { return SameKey(item.Key, f.Key) }
		if f.Is("required") && !slices.ContainsFunc(items, given) {
			d.errorf(n.Pos, "%s needs %q", n.subject(), f.Key)
		}
	}
}

// items returns a definition's keys and values, with its short forms spelt out.
func (d *decoder) items(n *Node, fields []Field, oneOnly bool) ([]*Node, bool) {
	short := slices.IndexFunc(fields, func(f Field) bool { return f.Is("short") })
	switch {
	case oneOnly && n.Kind == Scalar:
		return []*Node{{Pos: n.Pos, Parent: n, Key: n.Text, KeyPos: n.Pos}}, true
	case oneOnly && n.Kind == Map && len(n.Items) > 1:
		first, second := n.Items[0], n.Items[1]
		d.errorf(second.KeyPos, `%q is beside %q: indent it to put it within, or start a new entry with "-"`, second.Key, first.Key)
	case oneOnly && (n.Kind != Map || len(n.Items) == 0):
		d.errorf(n.Pos, "an entry of %s is missing%s", n.Label(), diag.Suggest("", keysOf(fields)))
	case n.Kind == Map || n.Kind == Null:
		return n.Items, true
	case short >= 0:
		long := *n
		long.Parent, long.Key = n, fields[short].Key
		return []*Node{&long}, true
	case len(fields) == 0:
		d.errorf(n.Pos, "%s takes no value, and is written as a bare word", n.Label())
	default:
		d.wanted(n, "keys and values")
	}
	return nil, false
}
