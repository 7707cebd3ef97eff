package scene

import (
	"slices"
	"strings"

	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/figure"
)

// alias is a scene's name for a clip.
type alias struct {
	name string
	clip int // or None after an error
	at   diag.Pos
}

func namesOf(clips []figure.Clip) (names []string) {
	for _, c := range clips {
		names = append(names, c.Name)
	}
	return names
}

// nameClips reads the clips key. A clip of another file is "FILE" if it has but one, and else "FILE#NAME".
func (w *Wardrobe) nameClips(files *Files) {
	own := namesOf(w.figure.Clips)
	for _, entry := range w.def.Clips {
		a, n := alias{entry.Name, character.None, entry.Node.Pos}, *entry.Node
		file, name, named := strings.Cut(n.Text, "#")
		if n.Text = file; !IsClipFile(file) || slices.Contains(own, entry.Node.Text) {
			a.clip = w.find(entry.Node, "clip", own)
		} else if clips := files.Clips(&n, w.figure); len(clips) > 0 {
			if i := slices.Index(namesOf(clips), name); i >= 0 || !named && len(clips) == 1 {
				with := *w.figure
				with.Clips = append(slices.Clip(with.Clips), clips[max(i, 0)])
				w.figure, a.clip = &with, len(with.Clips)-1
			} else {
				w.report.Errorf(n.Pos, "say which clip of %s, as in %s#%s; it has %s", file, file, clips[0].Name, strings.Join(namesOf(clips), ", "))
			}
		}
		w.aliases = append(w.aliases, a)
	}
}

// likeRole is what the name of a clip may hold for it to stand in a role that the scene has not filled.
var likeRole = map[string][]string{"idle": {"idle"}, "walk": {"walk"}, "run": {"run", "jog"}}

// clip returns the clip that a name means, and whether it means any.
func (w *Wardrobe) clip(name string) (int, bool) {
	if i := slices.IndexFunc(w.aliases, func(a alias) bool { return a.name == name }); i >= 0 {
		return w.aliases[i].clip, true
	}
	clips := w.figure.Clips
	found := w.figure.Clip(name)
	for _, word := range likeRole[name] {
		if found != character.None {
			break
		}
		// The shortest name is the plainest: Idle, and not Sit_Chair_Idle.
		for i, c := range clips {
			if strings.Contains(strings.ToLower(c.Name), word) && (found == character.None || len(c.Name) < len(clips[found].Name)) {
				found = i
			}
		}
	}
	return found, found != character.None
}

// role returns the play of idle, walk or run, or None. A file's only clip is tried as its walk.
func (w *Wardrobe) role(name string) int {
	clip, known := w.clip(name)
	if !known && name == "walk" && len(w.figure.Clips) == 1 {
		clip = 0
	}
	return w.add(character.Play{Name: name, Clip: clip})
}

func (w *Wardrobe) add(play character.Play) int {
	if play.Clip == character.None {
		return character.None
	}
	if !slices.Contains(w.spec.Plays, play) {
		w.spec.Plays = append(w.spec.Plays, play)
	}
	return slices.Index(w.spec.Plays, play)
}

// Play returns the play of a clip in a manner. It is None for auto, and after an error.
func (w *Wardrobe) Play(name string, at diag.Pos, how character.Play) int {
	if w.figure == nil {
		return character.None
	}
	clip, known := w.clip(name)
	if !known && name != "auto" && !w.trusting {
		var names []string
		for _, a := range w.aliases {
			names = append(names, a.name)
		}
		w.missing(at, "clip", name, append(names, namesOf(w.figure.Clips)...))
	}
	how.Name, how.Clip = name, clip
	return w.add(how)
}
