package glb

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/jostle/jostle/internal/spool"
)

type object = map[string]any

// document is a GLB file that is being put together. Its lists and its binary data are spooled.
type document struct {
	spool *spool.Spool
	lists map[string]*list
	views []*view
	err   error
}

// list is the items of a JSON array.
type list struct {
	text  *spool.Run
	count int
}

// view is a buffer view. All the data of one layout shares one, which keeps the JSON short.
type view struct {
	layout
	number int
	data   spool.Script
}

type layout struct {
	target, stride int
	apart          int // tells views that may not be mixed: that of binds, and that of each image
}

// The layouts of indexes, of bind matrices, and of keys and sparse values.
var indexLayout, bindLayout, plainLayout = layout{target: 34963}, layout{apart: -1}, layout{}

func vertexLayout(stride int) layout { return layout{target: 34962, stride: stride} }

// The types of an accessor's numbers.
const (
	int16s   = 5122
	uint16s  = 5123
	uint32s  = 5125
	float32s = 5126
)

type accessor struct {
	*place
	ComponentType int       `json:"componentType"`
	Normalized    bool      `json:"normalized,omitempty"`
	Type          string    `json:"type"`
	Count         int       `json:"count"`
	Min           []float32 `json:"min,omitempty"`
	Max           []float32 `json:"max,omitempty"`
	Sparse        object    `json:"sparse,omitempty"`
}

type place struct {
	BufferView int   `json:"bufferView"`
	ByteOffset int64 `json:"byteOffset,omitempty"`
}

// count returns the length of a list, which is the number of its next item.
func (d *document) count(name string) int {
	if l := d.lists[name]; l != nil {
		return l.count
	}
	return 0
}

// add appends an item to a list, and returns its number.
func (d *document) add(name string, item any) int {
	l := d.lists[name]
	if l == nil {
		l = &list{text: d.spool.New()}
		d.lists[name] = l
	} else {
		l.text.Add([]byte{','})
	}
	text, err := json.Marshal(item)
	l.text.Add(text)
	d.err, l.count = cmp.Or(d.err, err), l.count+1
	return l.count - 1
}

// end returns a view, and where what is next added to it will be.
func (d *document) end(l layout) (*spool.Script, *place) {
	at := slices.IndexFunc(d.views, func(v *view) bool { return v.layout == l })
	if at < 0 {
		at, d.views = len(d.views), append(d.views, &view{l, len(d.views), spool.Script{Spool: d.spool}})
	}
	v := d.views[at]
	pad(&v.data, 0)
	return &v.data, &place{v.number, v.data.Len()}
}

func pad(s *spool.Script, with byte) {
	if short := -s.Len() & 3; short > 0 {
		s.Add([]byte{with, with, with}[:short])
	}
}

// put adds a slice of numbers, or of arrays of them.
func (d *document) put(l layout, numbers any) *place {
	view, at := d.end(l)
	data, err := binary.Append(nil, binary.LittleEndian, numbers)
	view.Add(data)
	d.err = cmp.Or(d.err, err)
	return at
}

// splice adds numbers that have been spooled.
func (d *document) splice(r *spool.Run) *place {
	view, at := d.end(plainLayout)
	view.Splice(r)
	return at
}

// sparse returns an accessor's part that has values at some places. It is 0 at the others.
func (d *document) sparse(places []uint32, values []float32) object {
	if len(places) == 0 {
		return nil
	}
	at, kind := d.putIndexes(plainLayout, places)
	return object{
		"count": len(places), "values": d.put(plainLayout, values),
		"indices": object{"bufferView": at.BufferView, "byteOffset": at.ByteOffset, "componentType": kind},
	}
}

// putIndexes adds some in the least room, and returns their type too.
func (d *document) putIndexes(l layout, indexes []uint32) (*place, int) {
	if slices.Max(indexes) >= math.MaxUint16 { // which would restart a strip
		return d.put(l, indexes), uint32s
	}
	short := make([]uint16, len(indexes))
	for i, index := range indexes {
		short[i] = uint16(index)
	}
	return d.put(l, short), uint16s
}

// finish returns the file. Its animation is made of the lists channels and samplers.
func (d *document) finish(head object, animation string) (*spool.Script, error) {
	data := &spool.Script{Spool: d.spool}
	for _, v := range d.views {
		item := object{"buffer": 0, "byteOffset": data.Len(), "byteLength": v.data.Len()}
		if v.target != 0 {
			item["target"] = v.target
		}
		if v.stride != 0 {
			item["byteStride"] = v.stride
		}
		d.add("bufferViews", item)
		data.Join(&v.data)
		pad(data, 0)
	}
	d.add("buffers", object{"byteLength": data.Len()})
	text := d.text(head, animation)

	const headers = 12 + 8 + 8
	size := headers + text.Len() + data.Len()
	if size > math.MaxUint32 {
		return nil, fmt.Errorf("the animation takes %d bytes, and a .glb holds under 4 GiB", size)
	}
	file, word := &spool.Script{Spool: d.spool}, binary.LittleEndian.AppendUint32
	file.Add(append(word(word([]byte("glTF\x02\x00\x00\x00"), uint32(size)), uint32(text.Len())), "JSON"...))
	file.Join(text)
	file.Add(append(word(nil, uint32(data.Len())), "BIN\x00"...))
	file.Join(data)
	return file, d.err
}

// The lists that belong to the animation.
const channels, keySamplers = "animation.channels", "animation.samplers"

func (d *document) text(head object, animation string) *spool.Script {
	text := &spool.Script{Spool: d.spool}
	open, err := json.Marshal(head)
	if d.err = cmp.Or(d.err, err); err != nil {
		return text
	}
	text.Add(open[:len(open)-1])
	array := func(key, name string) {
		text.Printf(`,%q:[`, key)
		text.Splice(d.lists[name].text)
		text.Printf("]")
	}
	for _, name := range slices.Sorted(maps.Keys(d.lists)) {
		if name != channels && name != keySamplers {
			array(name, name)
		}
	}
	text.Printf(`,"animations":[{"name":%q`, animation)
	array("channels", channels)
	array("samplers", keySamplers)
	text.Printf("}]}")
	pad(text, ' ')
	return text
}
