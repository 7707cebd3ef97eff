package rules

import (
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/jostle/jostle/"

// layers is the folders in order. Each imports only itself and those before it.
var layers = []string{
	"components/geom", "internal/parallel", "internal/prefetch", "internal/store", "ecs", "components", "internal", "fsm", "internal/backstage",
	"systems", "worlds", "internal/paint", "internal/take", "worlds/export", "internal/scenetest", "cmd", "bench",
}

type listed struct {
	ImportPath, Dir  string
	Imports, GoFiles []string
}

func (p listed) name() string { return strings.TrimPrefix(p.ImportPath, module) }

func list(t *testing.T, pattern string) (all []listed) {
	out, err := exec.Command("go", "list", "-json=ImportPath,Dir,Imports,GoFiles", pattern).Output()
	if err != nil {
		t.Fatal(err)
	}
	for decoder := json.NewDecoder(strings.NewReader(string(out))); decoder.More(); {
		all = append(all, listed{})
		if err := decoder.Decode(&all[len(all)-1]); err != nil {
			t.Fatal(err)
		}
	}
	return all
}

func within(name string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(name+"/", folder+"/") })
}

// layer returns the place of the longest folder that holds a package, or -1.
func layer(name string) int {
	found := -1
	for i, folder := range layers {
		if within(name, folder) && (found < 0 || len(folder) > len(layers[found])) {
			found = i
		}
	}
	return found
}

func TestImportsRunOneWay(t *testing.T) {
	for _, p := range list(t, module+"...") {
		if layer(p.name()) < 0 {
			t.Errorf("%s is in no layer", p.name())
		}
		for _, path := range p.Imports {
			if name, ours := strings.CutPrefix(path, module); ours && layer(name) > layer(p.name()) {
				t.Errorf("%s imports %s, which is a later layer", p.name(), name)
			}
		}
	}
}

func TestSystemsMeetOnlyInColumns(t *testing.T) {
	for _, p := range list(t, module+"systems/...") {
		own := strings.Join(strings.Split(p.name(), "/")[:2], "/")
		for _, path := range p.Imports {
			name := strings.TrimPrefix(path, module)
			generates := strings.HasSuffix(p.name(), "/gen") // it writes source files, and is no part of a tick
			if within(name, "systems") && !within(name, own) || within(name, "os", "io", "time") && !generates {
				t.Errorf("%s imports %s", p.name(), name)
			}
		}
	}
}
