package track

//go:generate go run ./internal/gen -out advance_amd64.s

// advancePlain moves past values and their slopes on to new values. It writes each row's stray,
// its half byte, and a bit for whether that is far. It reports whether any stray, and any slope, is not 0.
func advancePlain(values, past, slopes []int32, strays []uint32, halves, fars []byte) (strayed, moved bool) {
	var anyStray, anySlope uint32
	past, slopes, strays = past[:len(values)], slopes[:len(values)], strays[:len(values)]
	for i, value := range values {
		slope := value - past[i]
		stray := zigzag(slope - slopes[i])
		past[i], slopes[i], strays[i] = value, slope, stray
		anyStray, anySlope = anyStray|stray, anySlope|uint32(slope)
	}
	for start := 0; start < len(strays); start += 8 {
		eight := strays[start:min(start+8, len(strays))]
		var packed, marks uint32
		for i, stray := range eight {
			half := min(stray, far)
			packed, marks = packed|half<<(4*i&31), marks|(half+1)>>4<<(i&7)
		}
		for i := range (len(eight) + 1) / 2 {
			halves[start/2+i] = byte(packed >> (8 * i & 31))
		}
		fars[start/8] = byte(marks)
	}
	return anyStray != 0, anySlope != 0
}
