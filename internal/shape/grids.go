package shape

import (
	"cmp"

	"github.com/jostle/jostle/components/geom"
)

// Plane returns nx by nz quads that face +Y, centred on the origin. Vertices and
// faces run row by row, x fastest. A count of 0 means 1.
func Plane(x, z float64, nx, nz int) (*geom.Mesh, error) {
	if err := cmp.Or(
		checkLengths("a plane", x, z),
		settleCells("along x", &nx, 1, 1),
		settleCells("along z", &nz, 1, 1),
	); err != nil {
		return nil, err
	}
	fx, fz := float64(nx), float64(nz)
	if err := checkCounts("the plane", gridArea(fx+1, fz+1), gridArea(fx, fz)); err != nil {
		return nil, err
	}
	vertices := make([]geom.Vec3, 0, (nx+1)*(nz+1))
	for k := range nz + 1 {
		for i := range nx + 1 {
			vertices = append(vertices, geom.Vec3{X: gridLine(x, i, nx), Z: gridLine(z, k, nz)})
		}
	}
	faces := withRoomFor(nx * nz)
	faces.addGrid(nx, nz, func(i, k int) int { return k*(nx+1) + i })
	return &geom.Mesh{Vertices: vertices, Faces: faces.List}, nil
}

// Box returns a box of quads, centred on the origin. A count of 0 means 1.
func Box(size geom.Vec3, cells [3]int) (*geom.Mesh, error) {
	nx, ny, nz := cells[0], cells[1], cells[2]
	if err := cmp.Or(
		checkLengths("a box", size.X, size.Y, size.Z),
		settleCells("along x", &nx, 1, 1),
		settleCells("along y", &ny, 1, 1),
		settleCells("along z", &nz, 1, 1),
	); err != nil {
		return nil, err
	}
	fx, fy, fz := float64(nx), float64(ny), float64(nz)
	quads := gridArea(2*fx, fz) + gridArea(2*fy, fx+fz)
	if err := checkCounts("the box", quads+2, quads); err != nil {
		return nil, err
	}

	vertices := make([]geom.Vec3, int(quads)+2) // by Euler's formula
	faces := withRoomFor(int(quads))
	vertex := func(i, j, k int) int {
		n := boxVertex(i, j, k, nx, ny, nz)
		vertices[n] = geom.Vec3{X: gridLine(size.X, i, nx), Y: gridLine(size.Y, j, ny), Z: gridLine(size.Z, k, nz)}
		return n
	}
	faces.addGrid(ny, nz, func(j, k int) int { return vertex(0, j, k) })
	faces.addGrid(nz, ny, func(k, j int) int { return vertex(nx, j, k) })
	faces.addGrid(nz, nx, func(k, i int) int { return vertex(i, 0, k) })
	faces.addGrid(nx, nz, func(i, k int) int { return vertex(i, ny, k) })
	faces.addGrid(nx, ny, func(i, j int) int { return vertex(i, j, 0) })
	faces.addGrid(ny, nx, func(j, i int) int { return vertex(i, j, nz) })
	return &geom.Mesh{Vertices: vertices, Faces: faces.List}, nil
}

// boxVertex numbers the lattice points on a box: the floor, the lid, then each ring between them.
func boxVertex(i, j, k, nx, ny, nz int) int {
	floor, row := (nx+1)*(nz+1), nx+1
	ring := 2*floor + (j-1)*2*(nx+nz)
	switch {
	case j == 0:
		return k*row + i
	case j == ny:
		return floor + k*row + i
	case k == 0:
		return ring + i
	case k == nz:
		return ring + row + i
	}
	return ring + 2*row + 2*(k-1) + i/nx
}

// addGrid adds nu by nv quads, u fastest. They face the way of v × u.
func (p *Paths) addGrid(nu, nv int, vertex func(u, v int) int) {
	for v := range nv {
		for u := range nu {
			p.Add(int32(vertex(u, v)), int32(vertex(u, v+1)), int32(vertex(u+1, v+1)), int32(vertex(u+1, v)))
		}
	}
}

// gridLine places line i of a centred length cut into n, with exact ends and exact symmetry.
func gridLine(length float64, i, n int) float64 {
	return float64(length * (float64(2*i-n) / float64(2*n)))
}
