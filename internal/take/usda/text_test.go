package usda

import (
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestNumbersAreShortAndNear(t *testing.T) {
	for want, x := range map[string]float64{"0": -0.00004, "1": 0.99996, "-0.05": -0.05, "120": 120, "12.3457": 12.34567, "0.0001": 0.0001, "1e+30": 1e30} {
		if got := string(number(nil, x, 4)); got != want {
			t.Errorf("%v is written as %s, not %s", x, got, want)
		}
	}
	random := rand.New(rand.NewPCG(5, 6))
	for range 10000 {
		x, digits := random.NormFloat64()*math.Pow10(random.IntN(12)-6), random.IntN(10)
		text := string(number(nil, x, digits))
		if got, err := strconv.ParseFloat(text, 64); err != nil || math.Abs(got-x) > 0.5*math.Pow10(-digits)+1e-15*math.Abs(x) {
			t.Fatalf("%v to %d places is written as %s", x, digits, text)
		}
	}
}

var identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// USD's escapes are those of C, which Go's are too.
func FuzzTextStaysText(f *testing.F) {
	for _, text := range []string{"", "9 lives", "a\"] def \"b", "line\n7", `back\`, "épée", "@a@", "\x00\xff"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := strconv.Unquote(string(quoted(nil, text)))
		if err != nil || utf8.ValidString(text) && !strings.Contains(text, "\x00") && got != text {
			t.Errorf("%q reads back as %q: %v", text, got, err)
		}
		names := namespace{}
		if first, second := names.claim(text), names.claim(text); first == second || !identifier.MatchString(first) || !identifier.MatchString(second) {
			t.Errorf("two of %q are named %q and %q", text, first, second)
		}
	})
}
