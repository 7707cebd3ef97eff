package main

import (
	"strings"
	"testing"
)

func TestPeersEndAlike(t *testing.T) {
	var out strings.Builder
	if err := run(&out, 120); err != nil || strings.Contains(out.String(), " 0 times") {
		t.Errorf("%v\n%s", err, &out)
	}
}
