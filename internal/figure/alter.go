package figure

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// PartNames lists the names of the parts, each once.
func (f *Figure) PartNames() (names []string) {
	for i := range f.Parts {
		names = append(names, f.Parts[i].Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Without returns a figure that lacks the parts of some names, and shares all else.
func (f *Figure) Without(names ...string) *Figure {
	bare, named := *f, func(p Part) bool { return slices.Contains(names, p.Name) }
	bare.Parts, bare.Coarse = slices.DeleteFunc(slices.Clone(f.Parts), named), slices.DeleteFunc(slices.Clone(f.Coarse), named)
	bare.Height = bare.Bounds(bare.Posed(nil, 0)).Max.Y
	return &bare
}

// Turned returns a figure that is turned about its origin, for one that was made
// facing another way. It shares the parts.
func (f *Figure) Turned(turn geom.Quat) *Figure {
	turned, root := *f, Rigid(geom.Vec3{}, turn)
	turned.Bones, turned.Clips = slices.Clone(f.Bones), slices.Clone(f.Clips)
	for i := range turned.Bones {
		if bone := &turned.Bones[i]; bone.Parent < 0 {
			bone.Rest = root.Carry(&bone.Rest)
		}
	}
	for i := range turned.Clips {
		clip := &turned.Clips[i]
		clip.Tracks = slices.Clone(clip.Tracks)
		for k, t := range clip.Tracks {
			if f.Bones[t.Bone].Parent < 0 {
				clip.Tracks[k].Values = t.carried(&root)
			}
		}
	}
	turned.Height = turned.Bounds(turned.Posed(nil, 0)).Max.Y
	return &turned
}

// carried returns a track's values under a parent that only turns.
func (t *Track) carried(by *Transform) []float32 {
	made := Track{Property: t.Property}
	for i := range len(t.Values) / t.Property.Width() {
		q := t.value(i)
		v := geom.Vec3{X: q.X, Y: q.Y, Z: q.Z}
		made.Add(0, by.Carry(&Transform{geom.Pose{At: v, Turn: q}, v}))
	}
	return made.Values
}
