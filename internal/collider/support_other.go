//go:build !amd64 || purego

package collider

import "github.com/jostle/jostle/components/geom"

func support(points []geom.Vec3, direction geom.Vec3) int { return supportPlain(points, direction) }
