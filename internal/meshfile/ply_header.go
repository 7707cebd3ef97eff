package meshfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// plyHeader is the layout of a PLY file (Turk 1994).
type plyHeader struct {
	order    binary.ByteOrder // nil for text
	elements []plyElement
}

// plyElement is a table: so many rows of the same properties.
type plyElement struct {
	name       string
	count      int64
	line       int // of its declaration
	properties []plyProperty
}

type plyProperty struct {
	name          string
	value, length plyType // only a list has a length
}

func (p *plyProperty) list() bool { return p.length.size > 0 }

type plyType struct {
	size          int // in bytes
	signed, float bool
}

var plyTypes = map[string]plyType{
	"char": {1, true, false}, "int8": {1, true, false}, "uchar": {1, false, false}, "uint8": {1, false, false},
	"short": {2, true, false}, "int16": {2, true, false}, "ushort": {2, false, false}, "uint16": {2, false, false},
	"int": {4, true, false}, "int32": {4, true, false}, "uint": {4, false, false}, "uint32": {4, false, false},
	"int64": {8, true, false}, "uint64": {8, false, false},
	"float": {4, true, true}, "float32": {4, true, true}, "double": {8, true, true}, "float64": {8, true, true},
}

var plyFormats = map[string]binary.ByteOrder{
	"ascii": nil, "binary_little_endian": binary.LittleEndian, "binary_big_endian": binary.BigEndian,
}

// readPLYHeader leaves w on the header's last line.
func readPLYHeader(w *words) (*plyHeader, error) {
	if !w.nextLine() || !strings.EqualFold(w.word(), "ply") {
		return nil, errors.New(`a PLY file must begin with "ply"`)
	}
	h, hasFormat := new(plyHeader), false
	for w.nextLine() {
		var err error
		switch keyword := w.word(); keyword {
		case "comment", "obj_info":
		case "format":
			format := w.word()
			if h.order, hasFormat = plyFormats[format]; !hasFormat {
				err = fmt.Errorf("unknown format %.40q; expected ascii, binary_little_endian or binary_big_endian", format)
			}
		case "element":
			err = h.addElement(w)
		case "property":
			err = h.addProperty(w)
		case "end_header":
			if !hasFormat {
				return nil, errors.New("the header has no format line")
			}
			return h, nil
		default:
			err = fmt.Errorf("%.40q is not a PLY header keyword", keyword)
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, errors.New("the file is cut short: it has no end_header")
}

// mostPLYNames caps the elements of a file, and the properties of an element.
const mostPLYNames = 1024

func (h *plyHeader) addElement(w *words) error {
	name, number := w.word(), w.word()
	count, err := strconv.ParseInt(number, 10, 64)
	switch {
	case err != nil || count < 0:
		return fmt.Errorf("%.40q is not a count", number)
	case h.element(name) != nil:
		return fmt.Errorf("there are two elements called %.40q", name)
	case len(h.elements) == mostPLYNames:
		return fmt.Errorf("there are more than %d elements, which is the limit", mostPLYNames)
	}
	h.elements = append(h.elements, plyElement{name: name, count: count, line: w.line})
	return nil
}

func (h *plyHeader) addProperty(w *words) (err error) {
	if len(h.elements) == 0 {
		return errors.New("a property must follow an element")
	}
	var p plyProperty
	word := w.word()
	if word == "list" {
		if p.length, err = plyTypeNamed(w.word()); err != nil {
			return err
		}
		word = w.word()
	}
	if p.value, err = plyTypeNamed(word); err != nil {
		return err
	}
	e := &h.elements[len(h.elements)-1]
	switch p.name = w.word(); {
	case p.name == "":
		return errors.New("this property has no name")
	case e.find(p.name, false) >= 0 || e.find(p.name, true) >= 0:
		return fmt.Errorf("there are two properties called %.40q", p.name)
	case len(e.properties) == mostPLYNames:
		return fmt.Errorf("there are more than %d properties, which is the limit", mostPLYNames)
	}
	e.properties = append(e.properties, p)
	return nil
}

func plyTypeNamed(name string) (plyType, error) {
	t, known := plyTypes[name]
	if !known {
		return t, fmt.Errorf("%.40q is not a PLY type", name)
	}
	return t, nil
}

func (h *plyHeader) element(name string) *plyElement {
	for i := range h.elements {
		if h.elements[i].name == name {
			return &h.elements[i]
		}
	}
	return nil
}

// find returns the index of a list or of a single value, or -1.
func (e *plyElement) find(name string, list bool) int {
	for i, p := range e.properties {
		if strings.EqualFold(p.name, name) && p.list() == list {
			return i
		}
	}
	return -1
}
