//go:build !amd64 || purego

package track

func advance(values, past, slopes []int32, strays []uint32, halves, fars []byte) (strayed, moved bool) {
	return advancePlain(values, past, slopes, strays, halves, fars)
}
