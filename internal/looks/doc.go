// Package looks gives walkers, balls and their surfaces their appearance.
//
// The functions that end in Parts, with Tiles and Tray, make plain meshes that
// any renderer or file can take. A Stage puts them in the rasteriser's scenes.
package looks
