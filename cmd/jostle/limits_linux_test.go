package main

import (
	"encoding/base64"
	"encoding/binary"
	"flag"
	"fmt"
	"hash/crc32"
	"image"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/jostle/jostle/worlds"
)

var (
	costly    = flag.Bool("costly", false, "also pass the limits that take seconds and gigabytes to reach")
	memoryCap = flag.Uint64("memory-cap", 0, "in bytes, for the test's own child process")
)

// excess is an input just past one figure of docs/limits.md.
type excess struct {
	row, figure string // how the row's subject begins, and the figure as it stands there
	want        string // in the refusal
	try         attempt
}

// attempt returns what Jostle said.
type attempt func(*testing.T) string

func command(line string, files ...string) attempt {
	return func(t *testing.T) string {
		inScratchFolder(t, files...)
		var said strings.Builder
		if execute(t.Context(), strings.Fields(line), new(strings.Builder), &said) == 0 {
			t.Error("it was not refused")
		}
		return said.String()
	}
}

// running runs a scene, with further files as names and texts in turn. A text may hold «N:PART», for PART N times with # counting up.
func running(text string, files ...string) attempt {
	return func(t *testing.T) string {
		all := append([]string{"scene.yaml", text}, files...)
		for i := range all {
			all[i] = expanded(all[i])
		}
		return command("run scene.yaml --ticks 3 --threads 2", all...)(t)
	}
}

func expanded(text string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(text, "«")
		if out.WriteString(before); !found {
			return out.String()
		}
		var times int
		count, rest, _ := strings.Cut(rest, ":")
		part, rest, _ := strings.Cut(rest, "»")
		fmt.Sscan(count, &times)
		if text = rest; !strings.Contains(part, "#") {
			out.WriteString(strings.Repeat(part, times))
			continue
		}
		for i := range times {
			out.WriteString(strings.ReplaceAll(part, "#", fmt.Sprint(i)))
		}
	}
}

func crowd(count int, behaviour string) attempt {
	return running(fmt.Sprintf("agents: {a: {spawn: {formation: [%d, 1], spacing: 0.5}, behaviour: {%s}}}", count, behaviour))
}

func behaviour(text string) attempt  { return crowd(1, text) }
func mesh(name, text string) attempt { return running("shapes: {a: {file: "+name+"}}", name, text) }
func body(keys string) attempt {
	return running("bodies: {a: {shape: {box: [1, 1, 1]}, " + keys + "}}")
}

func character(gltf string) attempt {
	return running("agents: {a: {character: {file: a.gltf}}}", "a.gltf", gltf)
}

// model returns a glTF of one mesh, whose vertices and indices are all zero and so take no room.
func model(nodes string, vertices, indices, textures int, size uint32) string {
	var primitives, materials, sources, images []string
	for i := range max(textures, 1) {
		primitives = append(primitives, fmt.Sprintf(`{"attributes": {"POSITION": 0, "TEXCOORD_0": 2}, "indices": 1, "material": %d}`, i))
		materials = append(materials, fmt.Sprintf(`{"pbrMetallicRoughness": {"baseColorTexture": {"index": %d}}}`, i))
		sources = append(sources, fmt.Sprintf(`{"source": %d}`, i))
		images = append(images, fmt.Sprintf(`{"uri": "data:image/png;base64,%s"}`, base64.StdEncoding.EncodeToString(blankPNG(size, 8192))))
	}
	return fmt.Sprintf(`{"asset": {"version": "2.0"}, "nodes": [%s{"mesh": 0}], "meshes": [{"primitives": [%s]}],
		"accessors": [{"type": "VEC3", "componentType": 5126, "count": %[3]d}, {"type": "SCALAR", "componentType": 5125, "count": %d},
		{"type": "VEC2", "componentType": 5126, "count": %[3]d}], "materials": [%[5]s], "textures": [%s], "images": [%s]}`,
		nodes, strings.Join(primitives, ","), vertices, indices, strings.Join(materials, ","), strings.Join(sources, ","), strings.Join(images, ","))
}

// blankPNG has a size, and no pixels.
func blankPNG(width, height uint32) []byte {
	file := []byte("\x89PNG\r\n\x1a\n")
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte("IHDR"), width), height)
	for _, chunk := range [][]byte{append(header, 8, 0, 0, 0, 0), []byte("IEND")} {
		file = append(binary.BigEndian.AppendUint32(file, uint32(len(chunk)-4)), chunk...)
		file = binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(chunk))
	}
	return file
}

func chainOfNodes(n int) (nodes string) {
	for i := range n {
		nodes += fmt.Sprintf(`{"children": [%d]},`, i+1)
	}
	return nodes
}

func capture(motion string) attempt {
	return running("agents: {a: {character: {clips: {wave: a.bvh}}}}", "a.bvh", `HIERARCHY
		ROOT Hips { OFFSET 0 9 0 CHANNELS 1 Yrotation
		JOINT LeftHip { OFFSET 1 0 0 JOINT LeftKnee { OFFSET 0 -4 0 JOINT LeftAnkle { OFFSET 0 -4 0 }}}
		JOINT RightHip { OFFSET -1 0 0 JOINT RightKnee { OFFSET 0 -4 0 JOINT RightAnkle { OFFSET 0 -4 0 }}}
		JOINT Chest { OFFSET 0 3 0 JOINT Head { OFFSET 0 3 0 }
		JOINT LeftShoulder { OFFSET 2 2 0 JOINT LeftElbow { OFFSET 3 0 0 JOINT LeftWrist { OFFSET 3 0 0 }}}
		JOINT RightShoulder { OFFSET -2 2 0 JOINT RightElbow { OFFSET -3 0 0 JOINT RightWrist { OFFSET -3 0 0 }}}}}
		MOTION
		`+motion)
}

func hugeFile(t *testing.T) string {
	name := t.TempDir() + "/a.obj"
	writeText(t, name, "")
	if err := os.Truncate(name, 1<<30+1); err != nil { // which leaves a hole, and fills no disk
		t.Fatal(err)
	}
	return running("terrain: {file: " + name + "}")(t)
}

func wideCostGrid(t *testing.T) string {
	w, err := worlds.Load("plaza")
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	even := func(_, _ int) float64 { return 1 }
	return fmt.Sprint(w.SetCosts(image.Rect(0, 0, 1, 1), even), w.SetCosts(image.Rect(2048, 2047, 2049, 2048), even))
}

const ply = "ply\nformat ascii 1.0\n"

var excesses = []excess{
	{"Entities", "10,000,000", "limit of 10000000", running("agents: {a: {spawn: {count: 10000001}}}")},
	{"Entities", "10,000,000", "limit of 10000000", running("agents: {a: {spawn: {count: 5000000}}, b: {spawn: {count: 5000001}}}")},
	{"Distance", "1,000 km", "limit of 1000 km", running("shapes: {a: {box: [2, 2, 2], at: [999999.5, 0, 0]}}")},
	{"Distance", "1,000 km", "limit of 1000 km", running("agents: {a: {spawn: {points: [[999999.999, 0, 0]]}, force: [9, 0, 0]}}")},
	{"A duration", "10⁹ s", "1e+09 s", running("duration: 1000000001s")},
	{"`tick_rate`", "10,000", "at most 10000", running("tick_rate: 10001")},
	{"`tick_rate`", "1,000", "at most 1000", running("substeps: 1001")},
	{"YAML", "8 MiB", "limit of 8 MiB", running("seed: 1«8388602: »")},
	{"YAML", "64 levels", "limit of 64 levels", running("vars: «64:[»1«64:]»")},
	{"YAML", "10,000 keys", "limit of 10000 keys", running("vars: {«10001:v#: 0, »}")},
	{"YAML", "100,000 values", "limit of 100000 values", running("vars: {a: &a [«999:0, »], b: [«101:*a, »]}")},
	{"YAML", "or 8 MiB", "aliases expand to more than the limit of 8 MiB", running("vars: {a: &a «8192:x», b: [«1025:*a, »]}")},
	{"Any other", "1 GiB", "limit of 1 GiB", hugeFile},
	{"CSV", "16,384", "more than 16384 cells", running("agents: {a: {spawn: {points: a.csv}}}", "a.csv", "x,z«16383:,c#»\n0,0«16383:,0»\n")},
	{"glTF", "2,097,152", "more than 2097152 objects", mesh("a.gltf", model("«2097152:{},»", 3, 3, 0, 1))},
	{"glTF", "1,024", "more than 1024 deep", mesh("a.gltf", model(chainOfNodes(1025), 3, 3, 0, 1))},
	{"glTF", "134,217,728", "more than 134217728 numbers", mesh("a.gltf", `{"asset": {"version": "2.0"},
		"nodes": [«1024:{"mesh": 0},»{}], "meshes": [{"primitives": [«512:{"attributes": {}},»{"attributes": {}}]}]}`)},
	{"PLY", "1,024 elements", "more than 1024 elements", mesh("a.ply", ply+"«1025:element e# 0\n»end_header\n")},
	{"PLY", "1,024 properties", "more than 1024 properties", mesh("a.ply", ply+"element vertex 1\n«1025:property float p#\n»end_header\n")},
	{"A grid map", "16,777,216", "limit of 16777216 cells", running("terrain: {map: a.map}", "a.map", "type octile\nheight 4097\nwidth 4096\nmap\n")},
	{"BVH", "1,000,000", "limit of 1000000", capture("Frames: 1000001\nFrame Time: 0.01\n")},
	{"One", "8,388,608", "limit is 8388608", running("terrain: {plane: [1, 1], cells: [2048, 4097]}")},
	{"One", "8,388,608", "limit is 8388608", running("terrain: {box: [1, 1, 1], subdivide: 11}")},
	{"One", "16 subdivisions", "at most 16", running("terrain: {plane: [1, 1], subdivide: 17}")},
	{"All those of a scene", "33,554,432", "limit of 33554432 faces", running("shapes: {«5:s#: {plane: [1, 1], cells: 2591}, »}")},
	{"States", "1,000", "limit of 1000 states", behaviour("states: {«1001:s#: {}, »}")},
	{"States", "16 deep", "limit of 16 levels", behaviour("«17:states: {s#: {»«17:}}»")},
	{"Transitions", "5,000", "limit of 5000 transitions", behaviour("states: {a: {}}, transitions: [«5001:{from: a, to: a, after: 1s}, »]")},
	{"Transitions", "200", "limit of 200 triggers", behaviour("states: {a: {}}, triggers: {«201:t#: x > 0, »}")},
	{"Transitions", "1,000", "limit of 1000 events", behaviour("states: {a: {}}, react: {«1001:e#: [despawn], »}")},
	{"Routes", "200,000", "limit of 200000 routes", behaviour("states: {«1000:s#: {}, »}, transitions: [«201:{from: any, to: s0, after: 1s}, »]")},
	{"An expression", "2,000 characters", "limit of 2000 characters", running("vars: {a: 1«1000:+1»}")},
	{"An expression", "2,000 terms", "limit of 2000 terms", behaviour("states: {a: {}}, triggers: {t: x«49:+x» > 0, u: t«19: or t»}")},
	{"The slots", "1,000,000", "more than 1000000 rows", running("places: {a: {points: a.csv}}", "a.csv", "x,z\n«1000001:0,0\n»")},
	{"The rectangle", "4,194,304", "limit of 4194304", wideCostGrid},
	{"Nodes", "4,096", "4096", character(model("«4096:{},»", 3, 3, 0, 1))},
	{"Its skin", "2,097,152", "vertices, and the limit is 2097152", character(model("", 1<<21+1, 3, 0, 1))},
	{"Its skin", "2,097,152", "more than 2097152 triangles", character(model("«6291459: »", 3, 3<<21+3, 0, 1))},
	{"Its textures", "8,192 × 8,192", "limit is 67108864 pixels", character(model("", 3, 3, 1, 8193))},
	{"Its textures", "536,870,912", "limit of 536870912 pixels", character(model("", 3, 3, 9, 8192))},
	{"Clips", "67,108,864", "more than 67108864 keys", capture("Frames: 800\nFrame Time: 60\n«800:#\n»")},
	{"A ragdoll's", "1,000 m/s", "limit of 1,000 m/s", behaviour("states: {a: {enter: [ragdoll: {push: [1001, 0, 0]}]}}")},
	{"A fractured body", "10,000 chunks", "from 1 to 10000", body("fracture: {chunks: 10001}")},
	{"A fractured body", "10,000 chunks", "10000", body("fracture: {}, spawn: {formation: [10001, 1]}")},
	{"A fractured body", "1,000,000", "at most 1000000", body("fracture: {fragments: 1000001}")},
	{"The `fragments`", "1,000,000", "limit of 1000000 fragments", running("bodies: {«101:b#: {shape: {box: [1, 1, 1]}, fracture: {fragments: 9901}}, »}")},
	{"The `fragments`", "1,000,000", "at most 5000 copies", body("fracture: {fragments: 200}, spawn: {formation: [5001, 1]}")},
	{"`velocity`; `spin`", "100,000 m/s", "limit of 100,000", body("velocity: [100001, 0, 0]")},
	{"`velocity`; `spin`", "100,000 radians", "limit of 100,000", body("spin: [0, 5729700, 0]")},
	{"All those of a scene", "1,048,576", "limit of 1048576 particles", running("soft: {a: {type: cloth, shape: {plane: [1, 1], cells: [1023, 1024]}}}")},
	{"All those of a scene", "1,048,576", "limit of 1048576 particles", running("soft: {«2:s#: {type: cloth, shape: {plane: [1, 1], cells: 724}}, »}")},
	{"All those of a scene", "2,097,152", "2097152 tetrahedra", running("soft: {a: {type: solid, shape: {box: [71, 71, 70]}, cell_size: 1}}")},
	{"Faces and edges", "4,096", "limit of 4096", running(`
soft:
  a: {type: cloth, shape: {plane: [1, 1], cells: 50}, thickness: 0.001}
  b: {type: string, shape: {line: [[0, 2.1, 0], [0, 9, 0]]}, thickness: 2, velocity: [0, -40, 0]}`)},
	{"`velocity`", "100,000 m/s", "limit of 100,000 m/s", running("soft: {a: {type: cloth, shape: {plane: [1, 1]}, velocity: [100001, 0, 0]}}")},
	{"`--threads`", "1,024", "to 1024", command("run walk.yaml --threads 1025")},
	{"`--threads`", "1,000", "to 1000", command("run walk.yaml --rollback 1001")},
	{"`--threads`", "10,000", "limit of 10000 seeds", command("run walk.yaml --seed 0..10000")},
}

// costlyExcesses are of limits on what piles up in a run, which must be reached before they are passed.
var costlyExcesses = []excess{
	{"Spawns", "1,000,000", "limit of 1000000 spawns", crowd(1001, "states: {a: {enter: [«1000:spawn: {group: a, at: position, rate: 1e-9}, »]}}")},
	{"Events", "4,000,000", "limit of 4000000 events", crowd(4001, "states: {a: {enter: [«1000:send: e, »]}}")},
	{"Hearings", "32,000,000", "limit of 32000000 hearers", crowd(5657, "vars: {n: 0}, react: {e: [set: {n: 1}]}, states: {a: {enter: [send: e]}}")},
}

// unreached are limits on output, which would take minutes to write.
var unreached = []excess{{row: "A block", figure: "4 GiB"}, {row: "The viewer's past", figure: "8 GiB"}}

func TestEachStatedLimitHasAnInputPastIt(t *testing.T) {
	all, rows := append(append(unreached, costlyExcesses...), excesses...), 0
	stated := make([]bool, len(all))
	for line := range strings.Lines(readText(t, "../../docs/limits.md")) {
		if strings.HasPrefix(line, "## ") {
			break
		}
		cells := strings.Split(line, "|")
		if len(cells) != 5 {
			continue
		}
		left := cells[3]
		for i, e := range all {
			if strings.HasPrefix(cells[2], " "+e.row) && strings.Contains(cells[3], " "+e.figure) {
				left, stated[i] = strings.Replace(left, " "+e.figure, " ", 1), true
			}
		}
		if rows++; strings.ContainsAny(left, "0123456789") {
			t.Errorf("no input passes this limit of%s:%s", cells[2], left)
		}
	}
	for i, e := range all {
		if !stated[i] {
			t.Errorf("none of the %d rows says %s of %s", rows, e.figure, e.row)
		}
	}
}

func TestWhatIsPastALimitIsRefusedByNameInLittleMemory(t *testing.T) {
	all, bytes := excesses, 512<<20
	if *costly {
		all, bytes = costlyExcesses, 2<<30
	}
	if *memoryCap == 0 {
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.v", fmt.Sprint("-memory-cap=", bytes), fmt.Sprint("-costly=", *costly))
		child.Env = append(os.Environ(), "GOGC=50", "GOMAXPROCS=2")
		if said, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%.20000s", err, said)
		}
		return
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: *memoryCap, Max: *memoryCap}); err != nil {
		t.Fatal(err)
	}
	if _, err := syscall.Mmap(-1, 0, int(*memoryCap), syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON); err == nil {
		t.Fatal("this system does not hold a process to its cap")
	}
	for _, e := range all {
		t.Run(e.row+" "+e.figure, func(t *testing.T) {
			if said := e.try(t); !strings.Contains(said, e.want) {
				t.Errorf("it said %.300q, want %q", said, e.want)
			}
		})
	}
}
