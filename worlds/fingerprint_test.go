package worlds

import (
	"encoding/binary"
	"testing"
)

func TestAReleaseMayReadMoreOrFewerFiles(t *testing.T) {
	for _, c := range []struct {
		stored []uint64
		agrees bool
	}{
		{[]uint64{2, 2, 5}, true}, {[]uint64{2, 5}, true}, {[]uint64{1, 2, 2, 4, 5, 6}, true}, {nil, true},
		{[]uint64{2, 5, 5}, false}, {[]uint64{2, 2, 6}, false}, {[]uint64{3}, false}, {[]uint64{1, 2, 5, 6}, false},
	} {
		stored, _ := binary.Append(nil, binary.LittleEndian, c.stored)
		if got := (fingerprint{files: []uint64{2, 2, 5}}).agrees(stored); got != c.agrees {
			t.Errorf("%v against 2, 2 and 5: got %v", c.stored, got)
		}
	}
}
