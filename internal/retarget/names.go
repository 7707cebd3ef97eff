package retarget

import (
	"slices"
	"strings"
	"unicode"
)

// plain returns a bone's name without its case, or a namespace such as mixamorig:.
func plain(name string) string { return strings.ToLower(name[strings.LastIndexAny(name, ":|")+1:]) }

// words splits a bone's name at its marks, digits and capitals: LHipJoint is l, hip, joint.
func words(name string) []string {
	var spaced []rune
	letters := []rune(name[strings.LastIndexAny(name, ":|")+1:])
	for i, r := range letters {
		if i > 0 && unicode.IsUpper(r) && (unicode.IsLower(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1])) {
			spaced = append(spaced, ' ')
		}
		spaced = append(spaced, unicode.ToLower(r))
	}
	return strings.FieldsFunc(string(spaced), func(r rune) bool { return !unicode.IsLetter(r) })
}

// helpers are the words of bones that steer others or share out their twist.
var helpers = []string{"ik", "control", "ctrl", "target", "pole", "twist", "roll", "mch", "org"}

func isHelper(name string) bool {
	return slices.ContainsFunc(words(name), func(w string) bool { return slices.Contains(helpers, w) })
}

// isPart reports whether a name is of one of some parts of the body, on a side:
// "left", "right", or "" for the middle.
func isPart(name, side string, parts ...string) bool {
	all := words(name)
	has := func(word string) bool { return slices.Contains(all, word) }
	return slices.ContainsFunc(parts, func(part string) bool {
		if side == "" {
			return has(part)
		}
		return has(part) && (has(side) || has(side[:1])) || has(side+part) || has(side[:1]+part)
	}) && !isHelper(name)
}
