package scene

import (
	"slices"
	"strings"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/humanoid"
)

// Character is the keys of a group's character.
type Character struct {
	doc.Origin
	File   *doc.Node            `key:"file,short" is:"name" otherwise:"the built-in humanoid" help:"A glTF or GLB file."`
	Height *doc.Node            `key:"height" is:"expression" unit:"m" otherwise:"a file's own" help:"Of each agent. It does not change the capsule that pushes bodies."`
	Rotate geom.Vec3            `key:"rotate" unit:"degrees" otherwise:"by quarters, to where a biped's toes point" help:"About X, then Y, then Z, to make it face +Z."`
	Hide   []*doc.Node          `key:"hide" is:"name" help:"Parts to leave out, such as a spare sword."`
	Clips  doc.Named[*doc.Node] `key:"clips" is:"name" help:"Names for its clips, or for those of other files: {walk: Walking_A, wave: wave.bvh, hop: moves.glb#Jump}."`

	FootIK bool        `key:"foot_ik" help:"Whether its feet are planted on the ground."`
	Legs   []*doc.Node `key:"legs" is:"leg" otherwise:"found by shape" help:"Two or four. Each is the bone of a foot, or [thigh, shin, foot] if others lie between."`

	Head         *doc.Node `key:"head" is:"name" otherwise:"the first bone named like a head, or else found by shape" help:"The bone that look_at turns."`
	MaxLookAside float64   `key:"max_look_aside" default:"75" min:"0" max:"170" unit:"degrees" help:"How far its head turns to each side."`
	MaxLookUp    float64   `key:"max_look_up" default:"45" min:"0" max:"89" unit:"degrees" help:"How far its head turns up, and down."`
}

// Wardrobe makes a group's character, with the plays that its states ask for.
type Wardrobe struct {
	report   *diag.Report
	def      Character
	trusting bool           // a behaviour is being checked alone, so any clip may exist
	figure   *figure.Figure // nil after an error
	spec     character.Spec
	aliases  []alias
	looks    *diag.Pos // where a look_at is
}

// NewWardrobe reads a character's files.
func NewWardrobe(files *Files, def Character, trusting bool) *Wardrobe {
	w := &Wardrobe{report: files.Report, def: def, trusting: trusting, figure: humanoid.Figure()}
	if def.File != nil {
		if w.figure = files.Figure(def.File); w.figure == nil {
			return w
		}
	}
	if def.Node.Get("rotate") != nil {
		w.figure = w.figure.Turned(geom.Euler(def.Rotate.Scale(geom.Degree)))
	} else if def.File != nil {
		w.figure = character.Forward(w.figure)
	}
	for _, n := range def.Hide {
		if parts := w.figure.PartNames(); w.find(n, "part", parts) >= 0 {
			w.figure = w.figure.Without(n.Text)
		}
	}
	w.nameClips(files)
	w.spec.Idle, w.spec.Walk, w.spec.Run = w.role("idle"), w.role("walk"), w.role("run")
	if w.spec.Head = character.None; def.Head != nil {
		w.spec.Head = w.bone(def.Head)
	}
	for _, leg := range def.Legs {
		w.addLeg(leg)
	}
	if n := len(def.Legs); n != 0 && n != 2 && n != character.MaxLegs {
		w.report.Errorf(def.At("legs").Pos, "a character has two legs or four, not %d", n)
	}
	return w
}

// find returns the place among some names of the one in a node, or reports it with them all.
func (w *Wardrobe) find(n *doc.Node, what string, names []string) int {
	name, ok := doc.Decode[string](w.report, n)
	i := slices.Index(names, name)
	if ok && i < 0 {
		w.missing(n.Pos, what, name, names)
	}
	return i
}

func (w *Wardrobe) missing(at diag.Pos, what, name string, names []string) {
	all := "it has none"
	if len(names) > 0 {
		all = "it has " + strings.Join(names, ", ")
	}
	if hint, near := strings.CutPrefix(w.report.Suggest(name, names), "; did"); near {
		all = "did" + hint + " In all, " + all
	}
	w.report.Errorf(at, "%s has no %s %q; %s", w.name(), what, name, all)
}

func (w *Wardrobe) name() string {
	if w.def.File == nil {
		return "the built-in humanoid"
	}
	return w.def.File.Text
}

func (w *Wardrobe) boneNames() (names []string) {
	for _, b := range w.figure.Bones {
		names = append(names, b.Name)
	}
	return names
}

func (w *Wardrobe) bone(n *doc.Node) int { return w.find(n, "bone", w.boneNames()) }

func (w *Wardrobe) addLeg(n *doc.Node) {
	var bones []int
	for _, item := range n.Each() {
		bones = append(bones, w.bone(item))
	}
	if slices.Contains(bones, character.None) {
		return
	}
	for alone := len(bones) == 1; alone && len(bones) < 3 && w.figure.Bones[bones[0]].Parent != character.None; {
		bones = slices.Insert(bones, 0, int(w.figure.Bones[bones[0]].Parent))
	}
	if len(bones) != 3 {
		w.report.Errorf(n.Pos, "a leg is [thigh, shin, foot], or a foot that has those two bones above it")
		return
	}
	leg := character.Joints{Hip: bones[0], Knee: bones[1], Ankle: bones[2]}
	if err := leg.Check(w.figure); err != nil {
		w.report.Add(n.Pos, err)
	}
	w.spec.Legs = append(w.spec.Legs, leg)
}

// Character returns the character with all the plays asked for, or nil after an error.
func (w *Wardrobe) Character() *character.Character {
	if w.figure == nil || w.report.Failed() && (len(w.def.Legs) > 0 || w.def.Head != nil) {
		return nil
	}
	if usual := character.Default(); w.figure == usual.Figure && w.spec.Same(&usual.Spec) {
		return usual
	}
	c, err := character.New(w.figure, w.spec)
	if err != nil {
		w.report.Add(w.def.Node.Pos, err)
		return nil
	}
	if w.looks != nil && !c.Looks() {
		w.report.Errorf(*w.looks, "look_at needs a head, and none can be found in %s; name its bone with \"head\" under \"character\"", w.name())
	}
	for _, a := range w.aliases {
		play := map[string]int{"walk": w.spec.Walk, "run": w.spec.Run}
		if i, gait := play[a.name]; gait && i != character.None && c.Move(i).Strides == 0 {
			w.report.Warnf(a.at, "no steps can be measured in this clip, so speed will not choose it; a state can play it with a \"gait_speed\"")
		}
	}
	return c
}

// NeedHead says that a key at a place turns the head.
func (w *Wardrobe) NeedHead(at diag.Pos) { w.looks = &at }

// NeedLegs reports a key that is of no use to a character without legs.
func (w *Wardrobe) NeedLegs(c *character.Character, at diag.Pos, key string) {
	if len(c.Legs()) == 0 {
		w.report.Errorf(at, "%s needs two legs or four, and they cannot be found in %s; name them under \"character\", as in "+
			"\"legs: [[left_thigh, left_shin, left_foot], [right_thigh, right_shin, right_foot]]\". Its bones are %s",
			key, w.name(), strings.Join(w.boneNames(), ", "))
	} else if key == "ragdoll" && len(c.Limbs()) == 0 {
		w.report.Errorf(at, "a ragdoll needs one bone that the legs and the head all hang from, and %s has none", w.name())
	}
}
