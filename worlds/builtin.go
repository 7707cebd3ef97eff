package worlds

import (
	"embed"
	"io/fs"
	"strings"
)

// Each built-in scene is a folder of ordinary files, with the scene in NAME.yaml.
//
//go:embed scenes
var builtIn embed.FS

// builtInFolder is where their files seem to be.
const builtInFolder = "(built in)/"

// BuiltIn is a scene that comes with the library.
type BuiltIn struct {
	Name  string
	About string // one line
	Files fs.FS  // the scene is NAME.yaml
}

// BuiltIns lists the built-in scenes, in order of name.
func BuiltIns() (all []BuiltIn) {
	for _, name := range builtInNames() {
		files, _ := fs.Sub(builtIn, "scenes/"+name) // it was just listed
		text, _ := fs.ReadFile(files, name+".yaml")
		first, _, _ := strings.Cut(string(text), "\n")
		all = append(all, BuiltIn{name, strings.TrimPrefix(first, "# "), files})
	}
	return all
}

func builtInNames() (names []string) {
	folders, _ := builtIn.ReadDir("scenes") // it is embedded
	for _, folder := range folders {
		names = append(names, folder.Name())
	}
	return names
}
