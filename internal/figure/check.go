package figure

import (
	"fmt"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// Check reports what would keep a figure from being posed and drawn. It is for one that comes from a recording.
func (f *Figure) Check() error {
	if len(f.Bones) > MaxBones {
		return fmt.Errorf("a figure has %d bones, over the limit of %d", len(f.Bones), MaxBones)
	}
	for i, bone := range f.Bones {
		if rest := bone.Rest.Matrix(); bone.Parent < -1 || int(bone.Parent) >= i || !bone.Bind.Finite() || !rest.Finite() {
			return fmt.Errorf("the bone %q is malformed", bone.Name)
		}
	}
	for _, part := range slices.Concat(f.Parts, f.Coarse) {
		if !part.fits(len(f.Bones)) {
			return fmt.Errorf("the part %q is malformed", part.Name)
		}
	}
	for _, clip := range f.Clips {
		if !(clip.Duration >= 0) || !geom.Finite(clip.Duration) || slices.ContainsFunc(clip.Tracks, func(t Track) bool { return !t.fits(len(f.Bones)) }) {
			return fmt.Errorf("the clip %q is malformed", clip.Name)
		}
	}
	return nil
}

func (p *Part) fits(bones int) bool {
	n := len(p.Vertices)
	return len(p.Normals) == n && len(p.Influences) == n && (p.Tints == nil || len(p.Tints) == n) &&
		(p.Texture == nil || len(p.UVs) == n) && int(p.Dye) < len(shades) &&
		!slices.ContainsFunc(p.Vertices, func(v geom.Vec3) bool { return !v.Finite() }) &&
		!slices.ContainsFunc(p.Influences, func(in Influence) bool { return int(slices.Max(in.Bones[:])) >= bones }) &&
		!slices.ContainsFunc(p.Triangles, func(t [3]int32) bool { return slices.Min(t[:]) < 0 || int(slices.Max(t[:])) >= n })
}

func (t *Track) fits(bones int) bool {
	values := len(t.Times) * t.Property.Width()
	if t.Curve == Cubic {
		values *= 3
	}
	return t.Bone >= 0 && int(t.Bone) < bones && values > 0 && len(t.Values) == values && slices.IsSorted(t.Times) &&
		geom.Finite(float64(t.Times[len(t.Times)-1]-t.Times[0]))
}
