// Package roadmap finds the cheapest ways for discs over the ground.
//
// A shortest way is a string pulled tight round corners. So a [Map] has a node
// one radius out from each corner, and an edge for each straight walk between
// two that grazes both (Lozano-Pérez and Wesley 1979). Nothing is rasterised: a
// door is as wide as the mesh makes it, and open ground costs nothing. Zones,
// barricades and the cost grid add corners of their own.
//
// All pairs of many corners would be too many, so a level that has them is cut
// into tiles, which meet at nodes on their borders, and edges stay within a
// tile. A change remakes the tiles that it touches.
//
// A [Finder] searches backward from a [Goal]: as far as one walker by A*, or
// everywhere, which leaves a [Field] that any number can share.
//
// Everything here is a cache. It follows from the ground and the [Conditions],
// whatever changes led up to them.
package roadmap
