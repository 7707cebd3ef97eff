// Package ground keeps upright discs on a terrain mesh and out of its walls.
//
// New sorts the terrain's triangles into floors, which can be walked on, and
// barriers, which cannot. It then finds the walls: one-sided segments that lie
// on the floors wherever a walker must stop, for a drop, a rise of more than a
// step, a low ceiling or an obstacle. That takes four passes:
//
//  1. survey.go reads each mesh: its floors, its outlines and its solid parts.
//  2. marks.go draws on every floor the lines where the going may change.
//  3. classify.go cuts the marks where they meet, and keeps as walls the pieces
//     that have standing room on one side and no way across.
//  4. merge.go joins the pieces that are in line.
//
// Nothing is rasterised, so walls are where the mesh puts them and one Ground
// serves every radius. Moving is then a sweep of a disc in plan against the
// walls of its storey, and a look-up of the floor where it ends.
//
// A Ground never changes. Its queries are safe to call concurrently and, but
// for Area, allocate nothing. Those that take off leave out each obstacle i for
// which off[i] is true; nil leaves out none. A radius under 1 cm counts as 1 cm.
package ground
