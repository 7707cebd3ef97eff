// Package figure is what a character is made of: a skeleton, a skin and clips.
//
// A Figure is plain data that never changes once it is made, so every agent,
// frame and exporter shares one. It is in metres, with Y up, and stands on the
// origin facing +Z, so its left is +X. Posing gives the same bits on every target:
//
//	f.Rest(pose)               // each bone relative to its parent
//	clip.Sample(time, pose)
//	f.Place(pose, pose)        // each bone relative to the figure
//	f.Palette(pose, palette)
//	part.Skin(palette, vertices, normals)
package figure

import (
	"image/color"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// MaxBones is the most bones that a figure may have.
const MaxBones = 4096

// Figure is a skeleton, with what it wears and how it moves.
type Figure struct {
	Bones []Bone // parents before their children
	Parts []Part
	// Coarse, if there is any, stands for Parts at a distance.
	Coarse []Part
	Clips  []Clip
	// Height is that of its highest point at rest.
	Height float64
}

// Bone is one joint of a skeleton.
type Bone struct {
	Name   string
	Parent int32 // -1 for none
	// Rest is relative to the parent. A file's units and mirrors are folded into
	// places and binds, so the scale is 1 unless a clip changes it.
	Rest Transform
	// Bind takes the parts' vertices into the bone's frame: the inverse bind matrix.
	Bind Matrix
}

// Part is a mesh of one material. A rigid part is one whose vertices all follow one bone.
type Part struct {
	Name       string
	Vertices   []geom.Vec3
	Normals    []geom.Vec3
	Influences []Influence
	Triangles  [][3]int32 // counter-clockwise from the front, once posed

	// The colour at a point is the product of Color, Tints and Texture, in linear light.
	Color   color.RGBA   // sRGB
	Dye     Dye          // what replaces Color for each agent
	Tints   []color.RGBA // sRGB, for each vertex; or none
	Texture *Texture     // or nil
	UVs     [][2]float32 // for each vertex if there is a texture, from its top left
	Cutoff  float32      // there are holes where the texture's alpha is less
}

// Influence is the bones that move a vertex. Weights descend, and sum to 1.
type Influence struct {
	Bones   [4]uint16
	Weights [4]float32
}

// Follow returns the influence of one bone alone.
func Follow(bone int) Influence {
	return Influence{Bones: [4]uint16{uint16(bone)}, Weights: [4]float32{1}}
}

// Texture is an image as its file had it, so that it can be written again.
type Texture struct {
	MIME    string // image/png or image/jpeg
	Encoded []byte
	Wrap    [2]Wrap // along U and V
}

// Wrap is what a texture shows past its edges.
type Wrap uint8

const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Bone returns the place of the first bone of a name, or -1.
func (f *Figure) Bone(name string) int {
	return slices.IndexFunc(f.Bones, func(b Bone) bool { return b.Name == name })
}

// Clip returns the place of the first clip of a name, or -1.
func (f *Figure) Clip(name string) int {
	return slices.IndexFunc(f.Clips, func(c Clip) bool { return c.Name == name })
}
