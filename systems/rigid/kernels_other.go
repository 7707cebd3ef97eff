//go:build !amd64 || purego

package rigid

func kernels() (warm, solve, advance kernel) { return warmPlain, solvePlain, advancePlain }
