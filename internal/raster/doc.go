// Package raster draws a scene in the manner of an architect's clay model, with
// no graphics hardware.
//
// A picture is made in tiles, in parallel, from nine samples a pixel, in three
// layers:
//
//  1. The set: the backdrop and the props, with the sun's shadows and the sky's
//     occlusion. It is kept until the props or the camera change.
//  2. The pieces, drawn into a copy of the set by the same code. Props that
//     change shape are drawn with them.
//  3. The figures. Each is a skin as fine as its size calls for, or a capsule or
//     two if it is tiny. Its shadow is that of capsules fitted to its bones, which
//     is soft and has a closed form. Figures take shadow from props and pieces,
//     but not from each other, so that a dense crowd keeps its colours.
//
// Light is linear until a pixel is written. The same scenes in the same order
// give the same pictures on one machine, whatever the number of threads.
package raster
