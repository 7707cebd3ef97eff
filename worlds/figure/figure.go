// Package figure names what a character is made of, for a game that draws its own: a skeleton, a skin and clips.
//
// A [Figure] never changes. It is in metres, with Y up, and stands on the origin facing +Z. To draw an agent, give
// the bones of worlds.Frame.Pose to Figure.Palette, and that to a vertex shader or to Part.Skin.
package figure

import "github.com/jostle/jostle/internal/figure"

type (
	// Figure is Bones, parents first; the Parts of its skin, and Coarse ones for far away; its Clips; and its Height.
	Figure = figure.Figure
	// Bone is a Name, a Parent or -1, a Rest transform in that parent's frame, and the inverse Bind matrix.
	Bone = figure.Bone
	// Transform is a pose and a scale.
	Transform = figure.Transform
	// Matrix is an affine map, as the images of X, Y, Z and the origin.
	Matrix = figure.Matrix

	// Part is a skinned mesh of one material. Its Shade method gives its colour on one agent.
	Part = figure.Part
	// Influence is the four bones that a vertex follows, with their weights.
	Influence = figure.Influence
	// Texture is an encoded PNG or JPEG.
	Texture = figure.Texture
	// Wrap is what a texture does past its edge.
	Wrap = figure.Wrap
	// Dye is what replaces a part's colour for each agent, or 0 for nothing. Part.Shade applies it.
	Dye = figure.Dye

	// Clip is an animation. Its Sample method writes the bones that it moves, each in its parent's frame.
	Clip = figure.Clip
	// Track is the keys of one property of one bone.
	Track = figure.Track
	// Property is what a track moves.
	Property = figure.Property
	// Curve is how a track runs between its keys.
	Curve = figure.Curve
)

// The values of Wrap.
const (
	Repeat = figure.Repeat
	Clamp  = figure.Clamp
	Mirror = figure.Mirror
)

// The values of Property.
const (
	Move  = figure.Move
	Turn  = figure.Turn
	Scale = figure.Scale
)

// The values of Curve, which are glTF's.
const (
	Linear = figure.Linear
	Step   = figure.Step
	Cubic  = figure.Cubic
)
