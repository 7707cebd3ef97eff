package main

import "github.com/jostle/jostle/worlds"

// section is one table of the page.
type section struct {
	name, heading string
	rows          []row
}

type row struct {
	benchmark string // without "Benchmark", and after its package and a colon if that is not bench
	label     string
	figures   string // its other cells, with each metric's unit in braces. That of a sub-benchmark is {NAME:unit}
}

func sections() []section {
	peer := func(name string) string {
		return "{ms} ms | " + name + ", {peer-ms} ms | **{x-peer}** | {x-least} to {x-most}"
	}
	const scaling = "{ms/tick} ms | {x-on-two} | {MB} MB | {x-time} | {x-memory}"
	const tick = "{ms/tick} ms a tick, and {ms/worst-tick} ms at worst"
	var builtIn []row
	for _, scene := range worlds.BuiltIns() {
		builtIn = append(builtIn, row{"BuiltIn/" + scene.Name, "`" + scene.Name + "`", "{ms/length} ms | {ms/tick} ms | {ms/worst-tick} ms | {late-ticks} of {ticks}"})
	}
	return []section{
		{"peers", "Scene | Jostle | Peer | Times as fast | In one round", []row{
			{"BesideRVO2/crowd", "100,000 agents at 1 per m²", peer("RVO2")},
			{"BesideRVO2/dense", "25,000 agents at 4 per m²", peer("RVO2")},
			{"BesideJolt/hulls", "2,000 hulls that fall into a bin", peer("Jolt")},
			{"BesideJolt/cloth", "A hung cloth of 128 × 128 points, without collision", peer("Jolt")},
			{"BesideJolt/solid", "A solid of 20,250 tetrahedra, without collision", peer("Jolt")},
			{"BesideRecast", "Making a level ready to navigate", peer("Recast")},
		}},
		{"scaling", "Scene | A tick | Times as fast on two threads | Memory | Time at ten times the size | Memory at ten times the size", []row{
			{"Scaling/crowd", "100,000 agents at 1 per m²", scaling},
			{"Scaling/level", "2,000 agents that navigate `nav_test.obj`, each to its own goal", scaling},
			{"Scaling/walkers", "100,000 walkers on 250,000 faces", scaling},
			{"Scaling/sand", "1,000 balls on 250,000 vertices of sand", scaling},
			{"Scaling/hulls", "2,000 hulls that fall into a bin", scaling},
			{"Scaling/cloth", "A hung cloth of 128 × 128 points, without collision", scaling},
			{"Scaling/solid", "A solid of 20,250 tetrahedra, without collision", scaling},
			{"Scaling/drape", "A cloth of 49 × 49 points that falls over a ball, with collision", scaling},
		}},
		{"scenes", "Scene | A tick stands for | Mean tick | Worst tick | Ticks that overran", builtIn},
		{"others", "Case | Figure", []row{
			{"ecs:Query/churn=500000", "A query over two components of 100,000 entities, after churn; one thread", "{x-slices} times the cost of plain slices"},
			{"systems/behave:FiveTransitions", "A behaviour with five transitions that search for nobody; one thread", "{ns/agent} ns for each agent"},
			{"SharedExits", "100,000 agents that `navigate` to shared exits", "{x-seek} times the cost of `seek`, and {x-seek-setting-out} as they set out"},
			{"PrivateGoals", "10,000 agents with goals of their own in a 512 × 512 maze; one thread", tick + ". All have set out after {s-until-all-walk} s"},
			{"Characters", "5,000 characters with foot IK", "{ms/tick} ms a tick, and {ms/pose} ms to pose them all"},
			{"Walkers/random", "100,000 walkers on 500,000 faces, at random", tick},
			{"Walkers/fleeing", "100,000 walkers on 500,000 faces, all fleeing", tick},
			{"Sand/1000_on_1000000", "1,000 balls on a million vertices of sand", tick},
			{"Fracture", "Loading a slab that is cut into 5,000 fragments; one thread", "{ms} ms"},
			{"Carried", "50,000 fragments on moving chunks", tick},
			{"Recording/two_threads", "Recording 100,000 agents", "Adds {%-added}% to a tick, and takes {bytes/agent/tick} bytes for each agent and tick"},
			{"Rollback", "A snapshot, a restore and a hash of 10,000 agents; one thread", "{snapshot:ms}, {restore:ms} and {hash:ms} ms"},
		}},
	}
}
