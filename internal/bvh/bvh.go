// Package bvh reads motion capture from Biovision hierarchy files.
//
// Errors are of type *diag.Problem. Memory is allocated for the frames that a
// file holds, never for those that it only claims to.
package bvh

import (
	"path"
	"strings"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/textfile"
)

// Read returns a skeleton in the file's own units and axes. It has no skin, and
// one clip, which is named after the file.
func Read(name string, data []byte) (*figure.Figure, error) {
	text, err := textfile.Decode(name, data)
	if err != nil {
		return nil, err
	}
	r := reader{scanner: scanner{name: name, text: text}}
	r.hierarchy()
	clip := r.motion()
	if r.err != nil {
		return nil, r.err
	}
	clip.Name = strings.TrimSuffix(path.Base(name), path.Ext(name))
	clip.Prune(r.bones)
	return &figure.Figure{Bones: r.bones, Clips: []figure.Clip{clip}}, nil
}

type reader struct {
	scanner
	bones    []figure.Bone
	channels [][]channel // by bone
	columns  int
}

// A channel is a column of the frames.
type channel struct {
	property figure.Property
	axis     geom.Vec3
}

var channels = map[string]channel{
	"xposition": {figure.Move, geom.Vec3{X: 1}}, "yposition": {figure.Move, geom.Vec3{Y: 1}}, "zposition": {figure.Move, geom.Vec3{Z: 1}},
	"xrotation": {figure.Turn, geom.Vec3{X: 1}}, "yrotation": {figure.Turn, geom.Vec3{Y: 1}}, "zrotation": {figure.Turn, geom.Vec3{Z: 1}},
}

func (r *reader) hierarchy() {
	r.expect("HIERARCHY")
	r.expect("ROOT")
	for r.joint(r.label(), -1); r.take("ROOT"); {
		r.joint(r.label(), -1)
	}
}

func (r *reader) joint(name string, parent int32) {
	if len(r.bones) == figure.MaxBones {
		r.fail("there are more than %d joints, which is the limit", figure.MaxBones)
	}
	r.expect("{")
	r.expect("OFFSET")
	at, own := geom.Vec3{X: r.number(), Y: r.number(), Z: r.number()}, int32(len(r.bones))
	r.bones = append(r.bones, figure.Bone{Name: name, Parent: parent, Rest: figure.Rigid(at, geom.Quat{W: 1})})
	r.channels = append(r.channels, r.channelList())
	for r.err == nil {
		switch {
		case r.take("JOINT"):
			r.joint(r.label(), own)
		case r.take("End"):
			r.label()
			r.joint(name+"_end", own)
		default:
			r.expect("}")
			return
		}
	}
}

func (r *reader) channelList() (list []channel) {
	if !r.take("CHANNELS") {
		return nil
	}
	for range r.count("channels", len(channels)) {
		word := r.word()
		c, known := channels[strings.ToLower(word)]
		if !known {
			r.fail("%s is not a channel; expected one such as Xposition or Zrotation", shown(word))
		}
		list = append(list, c)
	}
	r.columns += len(list)
	return list
}
