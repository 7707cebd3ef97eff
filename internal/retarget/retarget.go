// Package retarget fits the clips of one skeleton to another.
//
// Between copies of one rig, keys carry over as they are. Between two people,
// each bone takes the direction that its counterpart has, whatever their rest
// poses, names, units and axes, and the hips travel in proportion to the legs.
package retarget

import (
	"errors"
	"fmt"
	"slices"

	"github.com/jostle/jostle/internal/figure"
)

// maxKeys limits a file's frames times the bones of both skeletons. It allows a person hours.
const maxKeys = 1 << 26

var errTooLong = fmt.Errorf("its clips come to more than %d keys, which is the limit; cut them shorter", maxKeys)

// Clips returns one figure's clips as another would play them.
func Clips(from, onto *figure.Figure) ([]figure.Clip, error) {
	if len(from.Clips) == 0 {
		return nil, errors.New("it has no clips")
	}
	twins := namesakes(from, onto)
	if len(from.Clips)*len(from.Bones) > maxKeys/16 {
		return nil, errTooLong
	}
	if sameRig(from, onto, twins) {
		return renumbered(from, onto, twins), nil
	}
	source, target := survey(from), survey(onto)
	if !source.person || !target.person {
		lacking := "it"
		if source.person {
			lacking = "the character"
		}
		return nil, fmt.Errorf("its skeleton is not the character's, and %s has no two hands and feet to match the two by; "+
			"they need names such as LeftFoot, hand.R or l_ankle", lacking)
	}
	if target.up(target.rest).Y < 0.7 {
		return nil, errors.New("its skeleton is not the character's, and only one that stands on two legs can take another's clips")
	}
	m := match(source, target)
	clips := make([]figure.Clip, len(from.Clips))
	room := int64(maxKeys)
	for i := range clips {
		frames := framesOf(&from.Clips[i])
		if room -= frames * int64(len(from.Bones)+len(onto.Bones)); room < 0 {
			return nil, errTooLong
		}
		clips[i] = m.play(&from.Clips[i], int(frames))
	}
	return clips, nil
}

// namesakes returns, for each bone of one figure, the other's of that name, or -1.
func namesakes(from, onto *figure.Figure) []int32 {
	byName := map[string]int32{}
	for i, bone := range slices.Backward(onto.Bones) {
		byName[plain(bone.Name)] = int32(i) + 1
	}
	twins := make([]int32, len(from.Bones))
	for i, bone := range from.Bones {
		twins[i] = byName[plain(bone.Name)] - 1
	}
	return twins
}

// sameRig reports whether most bones that turn are in the other figure, and nearly
// all of those at the same offset from the same parent. Their rest poses may differ,
// since a file of clips alone is often saved in the middle of one.
func sameRig(from, onto *figure.Figure, twins []int32) bool {
	turning, named, alike := map[int32]bool{}, 0, 0
	for _, clip := range from.Clips {
		for _, t := range clip.Tracks {
			if t.Property == figure.Turn {
				turning[t.Bone] = true
			}
		}
	}
	for i, bone := range from.Bones {
		if !turning[int32(i)] || twins[i] < 0 {
			continue
		}
		twin := onto.Bones[twins[i]]
		related := bone.Parent < 0 || twins[bone.Parent] == twin.Parent || twins[bone.Parent] < 0
		if named++; related && bone.Rest.At.Sub(twin.Rest.At).Len() <= 0.02*twin.Rest.At.Len() {
			alike++
		}
	}
	return 2*named > len(turning) && 4*alike >= 3*named
}

// renumbered returns a figure's clips on the bones of a copy of its rig.
func renumbered(from, onto *figure.Figure, twins []int32) []figure.Clip {
	clips := slices.Clone(from.Clips)
	for i, clip := range clips {
		// What a clip leaves alone is as its own file rests, which keys must now say.
		keyed, tracks := make([][3]bool, len(from.Bones)), slices.Clone(clip.Tracks)
		for _, t := range tracks {
			keyed[t.Bone][t.Property] = true
		}
		for b, bone := range from.Bones {
			for _, property := range []figure.Property{figure.Move, figure.Turn} {
				if held := (figure.Track{Bone: int32(b), Property: property}); !keyed[b][property] {
					held.Add(0, bone.Rest)
					tracks = append(tracks, held)
				}
			}
		}
		for k := range tracks {
			tracks[k].Bone = twins[tracks[k].Bone]
		}
		clips[i].Tracks = slices.DeleteFunc(tracks, func(t figure.Track) bool { return t.Bone < 0 })
		clips[i].Prune(onto.Bones)
	}
	return clips
}
