// Package shape makes meshes, reworks them, and answers questions about a mesh
// that has been placed in the world: what is inside it, nearest on it or hit by a ray.
//
// Every result has the same bits on every architecture. Meshes must have finite
// vertices and indices in range, as those from the generators and file readers do.
package shape
