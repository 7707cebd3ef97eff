// Package ecs stores entities in archetype tables, and knows no simulation.
//
// Components and resources are plain data without pointers. That is what lets a
// [World] be copied, hashed and restored as bytes, with its rows in their order.
//
// A World belongs to one goroutine. Others that it waits for may read it and write
// distinct rows, but not spawn, despawn, add or remove.
package ecs
