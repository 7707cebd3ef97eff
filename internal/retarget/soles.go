package retarget

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// A spot is a point in a bone's frame.
type spot struct {
	bone int32
	at   geom.Vec3
}

// soles returns the skin on a person's feet, and the ground under each ankle in case there is none.
func (b *body) soles() (spots []spot) {
	onFoot := make([]bool, len(b.Bones))
	for _, leg := range b.legs {
		ankle := &b.rest[leg[2]]
		onFoot[leg[2]], spots = true, append(spots, spot{leg[2], ankle.Local(ankle.At.Across(vertical))})
	}
	for i, bone := range b.Bones {
		onFoot[i] = onFoot[i] || bone.Parent >= 0 && onFoot[bone.Parent]
	}
	for _, part := range b.Parts {
		for v, in := range part.Influences {
			if bone := in.Bones[0]; onFoot[bone] {
				spots = append(spots, spot{int32(bone), b.Bones[bone].Bind.Apply(part.Vertices[v])})
			}
		}
	}
	// A few hundred are as good as all.
	const enough = 400
	for len(spots) > enough {
		for i := range len(spots) / 2 {
			spots[i] = spots[2*i]
		}
		spots = spots[:len(spots)/2]
	}
	return spots
}

func lowest(spots []spot, pose []figure.Transform) float64 {
	least := math.Inf(1)
	for _, s := range spots {
		least = min(least, pose[s.bone].Apply(s.at).Y)
	}
	return least
}
