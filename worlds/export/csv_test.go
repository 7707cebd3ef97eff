package export_test

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds/export"
)

const menagerie = `
	agents:
	  cats: {spawn: {points: cats.csv}, behaviour: {states: {nap: {}}}}
	  dogs: {spawn: {points: [[4, 0, 0.1]]}, vars: {bones: 2}}`

func loadMenagerie(t *testing.T) scenetest.World {
	return scenetest.Load(t, menagerie, "cats.csv", `x,z,name`+"\n"+`-1.5,0,"Tom, ""the Bold"""`)
}

// written returns the output of running a world.
func written(t *testing.T, w scenetest.World, extension string, options export.Options, ticks int) *bytes.Buffer {
	t.Helper()
	file := new(bytes.Buffer)
	out, err := export.New(extension, file, w.World, options)
	if err != nil {
		t.Fatal(err)
	}
	watching := w.Watch(out)
	w.Run(ticks)
	if err := errors.Join(watching, out.Close()); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestTables(t *testing.T) {
	for want, options := range map[string]export.Options{
		`tick,id,group,state,x,y,z
0,0,cats,nap,-1.5,0,0
0,1,dogs,,4,0,0.1
2,0,cats,nap,-1.5,0,0
2,1,dogs,,4,0,0.1
`: {Every: 2},
		`tick,id,group,state,x,y,z,bones,name,collide,"max(x, 0)"
0,0,cats,nap,-1.5,0,0,,"Tom, ""the Bold""",1,0
0,1,dogs,,4,0,0.1,2,,1,4
`: {Every: 9, Fields: []string{"bones", "x", "name", "collide", "bones", "max(x, 0)"}},
		`tick,id,group,state,x,y,z,position.x,position.y,position.z
0,1,dogs,,4,0,0.1,4,0,0.1
`: {Every: 9, Only: []string{"dogs"}, Fields: []string{"position"}},
	} {
		if got := written(t, loadMenagerie(t), ".csv", options, 3).String(); got != want {
			t.Errorf("with %+v the table is\n%s\nwant\n%s", options, got, want)
		}
	}
}

func TestNumbersReadBackExactly(t *testing.T) {
	w := scenetest.Load(t, "agents: {people: {spawn: {count: 50, at: [5000, 0, 0]}, steer: [{wander: {}}]}}")
	rows := strings.Fields(written(t, w, ".csv", export.Options{Every: 20}, 20).String())
	for i, e := range w.Run(0) {
		cell := strings.Split(rows[1+50+i], ",")[4]
		if x, err := strconv.ParseFloat(cell, 64); err != nil || x != e.Position.X {
			t.Errorf("%v is written as %s", e.Position.X, cell)
		}
	}
}

func TestAClosedTableTakesNoMoreRows(t *testing.T) {
	w := loadMenagerie(t)
	file := written(t, w, ".csv", export.Options{}, 1)
	size := file.Len()
	w.Run(3000) // more than a buffer holds
	if file.Len() != size {
		t.Errorf("it grew from %d bytes to %d", size, file.Len())
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	w := loadMenagerie(t)
	for want, options := range map[string]export.Options{
		`did you mean "dogs"`:  {Only: []string{"dog"}},
		`did you mean "speed"`: {Fields: []string{"sped"}},
		"at least 1":           {Every: -1},
	} {
		if _, err := export.New(".csv", io.Discard, w.World, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v is refused with %v", options, err)
		}
	}
}

func TestTextIsNeverAFormula(t *testing.T) {
	w := scenetest.Load(t, "agents: {cats: {spawn: {points: cats.csv}}}", "cats.csv", "x,z,name\n-1,0,=1+1\n1,0,@SUM(A1)\n2,0,-2+3\n3,0,+A1\n4,0,a;=1\n5,0,a=b")
	want := `tick,id,group,state,x,y,z,name,'-x
0,0,cats,,-1,0,0,'=1+1,1
0,1,cats,,1,0,0,'@SUM(A1),-1
0,2,cats,,2,0,0,'-2+3,-2
0,3,cats,,3,0,0,'+A1,-3
0,4,cats,,4,0,0,"a;=1",-4
0,5,cats,,5,0,0,a=b,-5
`
	if got := written(t, w, ".csv", export.Options{Fields: []string{"name", "-x"}}, 0).String(); got != want {
		t.Errorf("the table is\n%s", got)
	}
}
