package record

import "github.com/jostle/jostle/worlds"

// tracked is the events that a track holds. Blows are too many, and a replay gives them again.
var tracked = []worlds.EventKind{
	worlds.Spawned, worlds.Despawned, worlds.Joined, worlds.Transitioned, worlds.Restored,
	worlds.Broke, worlds.Reloaded, worlds.Activated, worlds.Refused,
}
