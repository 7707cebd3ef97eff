package shape

import (
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/components/geom"
)

func TestPlaneRunsRowByRowAndFacesUp(t *testing.T) {
	m := must(Plane(4, 2, 2, 1))
	want := []geom.Vec3{v(-2, 0, -1), v(0, 0, -1), v(2, 0, -1), v(-2, 0, 1), v(0, 0, 1), v(2, 0, 1)}
	if !reflect.DeepEqual(m.Vertices, want) || len(m.Faces) != 2 {
		t.Fatalf("got %v", m)
	}
	for _, face := range m.Faces {
		if FaceNormal(m.Vertices, face) != v(0, 1, 0) {
			t.Errorf("face %v does not face up", face)
		}
	}
}

func TestSolidsHaveTheirClosedFormVolumes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cells := func(least int) int { return rapid.IntRange(least, 9).Draw(t, "cells") }
		around, rings := cells(3), cells(3)
		polygon := func(sides int) float64 { return float64(sides) / 2 * math.Sin(2*math.Pi/float64(sides)) }

		box := must(Box(v(1, 2, 3), [3]int{cells(0), cells(0), cells(0)}))
		checkSolid(t, box, 2)
		near(t, "the box's volume", volume(box), 6, 1e-12)

		cylinder := must(Cylinder(2, 3, around, cells(0)))
		checkSolid(t, cylinder, 2)
		near(t, "the cylinder's volume", volume(cylinder), polygon(around)*4*3, 1e-12)

		sphere := must(Sphere(1, around, rings))
		checkSolid(t, sphere, 2)
		near(t, "the sphere's volume", volume(sphere), polygon(around)*2/3*(1+math.Cos(math.Pi/float64(rings))), 1e-12)

		torus := must(Torus(3, 1, around, rings))
		checkSolid(t, torus, 0)
		near(t, "the torus's volume", volume(torus), polygon(rings)*2*3*polygon(around), 1e-11)
	})
}

func TestCurvedFacesLieWithinAFifthOfAPercentByDefault(t *testing.T) {
	torus := func(major float64) func(geom.Vec3) float64 {
		return func(p geom.Vec3) float64 { return math.Hypot(p.Flat().Len()-major, p.Y) }
	}
	for name, c := range map[string]struct {
		mesh   *geom.Mesh
		radius func(geom.Vec3) float64
		reach  geom.Vec3
	}{
		"sphere":     {must(Sphere(1, 0, 0)), geom.Vec3.Len, v(1, 1, 1)},
		"cylinder":   {must(Cylinder(1, 4, 0, 0)), func(p geom.Vec3) float64 { return max(p.Flat().Len(), math.Abs(p.Y)-1) }, v(1, 2, 1)},
		"fat torus":  {must(Torus(1.25, 1, 0, 0)), torus(1.25), v(2.25, 1, 2.25)},
		"thin torus": {must(Torus(40, 1, 0, 0)), torus(40), v(41, 1, 41)},
	} {
		for _, face := range c.mesh.Faces {
			near(t, name+"'s radius", c.radius(mean(c.mesh.Vertices, face)), 1, 0.002)
		}
		if got := c.mesh.Bounds(); got != boxAbout(geom.Vec3{}, c.reach) {
			t.Errorf("%s: bounds %v", name, got)
		}
	}
}

func TestLineCutsEachLeg(t *testing.T) {
	m := must(Line([]geom.Vec3{v(0, 0, 0), v(2, 0, 0), v(2, 0, 0), v(2, 4, 0)}, 2))
	want := &geom.Mesh{
		Vertices: []geom.Vec3{v(0, 0, 0), v(1, 0, 0), v(2, 0, 0), v(2, 2, 0), v(2, 4, 0)},
		Lines:    [][]int32{{0, 1, 2, 3, 4}},
	}
	if !reflect.DeepEqual(m, want) {
		t.Errorf("got %v", m)
	}
}

func TestRefusalsNameTheCauseAndAllocateNothingMuch(t *testing.T) {
	const huge = math.MaxInt
	refused := func(_ *geom.Mesh, err error) error { return err }
	leg, cube := []geom.Vec3{{}, {X: 1}}, must(Box(v(1, 1, 1), [3]int{}))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for cause, errs := range map[string][]error{
		"too many cells": {
			refused(Plane(1, 1, 900000, 900000)), refused(Plane(1, 1, huge, huge)), refused(Plane(1, 1, MaxFaces, 1)),
			refused(Box(v(1, 1, 1), [3]int{huge, 1, huge})), refused(Sphere(1, huge, huge)),
			refused(Cylinder(1, 1, 3, huge)), refused(Torus(2, 1, huge, 4)), refused(Line(leg, huge)),
			refused(Subdivide(cube, 11)), refused(Subdivide(must(Line(leg, 1)), huge)),
		},
		"at least": {
			refused(Plane(1, 1, -1, 1)), refused(Sphere(1, 2, 0)), refused(Sphere(1, 0, 1)), refused(Torus(2, 1, 0, 2)),
			refused(Line(leg, -1)), refused(Line(leg[:1], 1)), refused(Hull(leg)), refused(Subdivide(cube, -1)),
		},
		"finite": {
			refused(Plane(0, 1, 1, 1)), refused(Sphere(math.NaN(), 0, 0)), refused(Cylinder(1, math.Inf(1), 0, 0)),
			refused(Box(v(1, -1, 1), [3]int{})), refused(Hull(append(leg, v(0, 1, 0), v(0, 0, math.NaN())))),
		},
		"thinner": {refused(Torus(1, 1, 0, 0))},
	} {
		for i, err := range errs {
			if err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s %d: got %v", cause, i, err)
			}
		}
	}
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 1<<20 {
		t.Errorf("allocated %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
}
