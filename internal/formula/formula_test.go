package formula_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
)

var closedForms = map[string]float64{
	"250ms + 2s + 1.5 s + 1e3ms": 4.75, "1_000 + 010": 1010, "pi": math.Pi, "True + FALSE": 1,
	"-two ^ 2": -4, "two ^ 3 ^ 2": 512, "two ** -1": 0.5, "-seven % 3": 2, "mod(seven, -3)": -2, "seven / two": 3.5,
	"not two < 1": 1, "not(two) < 1": 1, "(not two) < 2": 1, "(not zero) + 1": 2, "!yes || yes && !zero": 1,
	"not two - 2 < 1": 0, "not 1 < seven < 3": 1, "1 < two < 3": 1, "1 < seven < 3": 0, "zero ? 1 : yes ? 2 : 3": 2,
	"state == 'walk'": 1, "'run' != state": 1, "v == [3, 0, 4]": 1, "nobody == nobody": 1, "nobody ? 1 : 2": 2,

	"abs(-two)": 2, "sign(-seven)": -1, "sign(zero)": 0, "floor(-2.5)": -3, "ceil(2.1)": 3, "round(-2.5)": -3,
	"fract(-0.25)": 0.75, "sqrt(two)": math.Sqrt2, "exp(1)": math.E, "log(two)": math.Ln2, "tanh(log(two))": 0.6,
	"sin(30)": 0.5, "cos(360 * 1e9 + 60)": 0.5, "tan(45)": 1, "asin(0.5)": 30, "acos(0.5)": 60, "atan(1)": 45,
	"atan2(1, -1)": 135, "pow(two, 10)": 1024, "min(seven, two, 3)": 2, "max(1, two, seven)": 7,
	"clamp(seven, 0, 5)": 5, "smoothstep(0, 8, two)": 0.15625, "fit(two, 0, 8, 10, 50)": 20, "fit(seven, 0, 1, 10, 50)": 50,
	"lerp(two, seven, 2)": 12, "length(v)": 5, "dot(v, v)": 25, "angle(v, -v)": 180, "angle([1, 0, 0], [1, 1, 0])": 45,
	"(v * two).z": 8, "host_number * 3 + 1": 7, "host_number / host_number": 1, "host_vector.y": 2,
}

func TestNumbersHaveTheirClosedForms(t *testing.T) {
	for text, want := range closedForms {
		got, fault := read(mustCompile(t, text, nil))
		if fault != nil || !(math.Abs(got.Number()-want) < 1e-12) {
			t.Errorf("%s is %v (%v), want %v", text, got.Number(), fault, want)
		}
	}
}

func TestVectorsHaveTheirClosedForms(t *testing.T) {
	for text, want := range map[string]geom.Vec3{
		"-v + [two, 1, 0]":                   {X: -1, Y: 1, Z: -4},
		"two * v / 4":                        {X: 1.5, Z: 2},
		"v * [1, 2, 3]":                      {X: 3, Z: 12},
		"normalize(v) + normalise(v-v)":      {X: 0.6, Z: 0.8},
		"cross([1, 0, 0], [0, 1, 0])":        {Z: 1},
		"lerp(v, [1, 2, 0], 0.5)":            {X: 2, Y: 1, Z: 2},
		"rotate([0, 90, 0], [0, 0, 1])":      {X: 1},
		"yes ? v : -v":                       {X: 3, Z: 4},
		"host_vector * 2":                    {X: 2, Y: 4, Z: 6},
		"-host_vector / host_number":         {X: -0.5, Y: -1, Z: -1.5},
		"host_number * host_vector + v":      {X: 5, Y: 4, Z: 10},
		"host_vector + host_vector":          {X: 2, Y: 4, Z: 6},
		"lerp(host_vector, -host_vector, 1)": {X: -1, Y: -2, Z: -3},
	} {
		got, fault := read(mustCompile(t, text, nil))
		if fault != nil || !(got.Vector().Sub(want).Len() < 1e-12) {
			t.Errorf("%s is %v (%v), want %v", text, got.Vector(), fault, want)
		}
	}
}

var slips = map[string]string{
	"1 + sevn":                             `f:1:5: unknown name "sevn"; did you mean "seven"?`,
	"250ms + sevn":                         `f:1:9: unknown name`,
	"'é' == sevn":                          `f:1:8: unknown name`,
	"sqr(2)":                               `f:1:1: unknown function "sqr"; did you mean "sqrt"?`,
	"sqrt":                                 `needs its arguments in ( )`,
	"sqrt(1, 2)":                           `sqrt(x) cannot take 2 arguments`,
	"min(1)":                               `cannot take 1 arguments`,
	"random(1)":                            `takes both ends, or neither`,
	"sqrt(v)":                              `f:1:6: argument 1 of sqrt(x) must be a number, not a vector`,
	"v + 1":                                `must be a vector, not a number`,
	"v % v":                                `is for numbers`,
	"v < 1":                                `must be a number, not a vector`,
	"v.w":                                  `no "w"`,
	"v[0]":                                 `there is no indexing`,
	"[1, 2]":                               `not a list of 2`,
	"two = 2":                              `compare with "=="`,
	"two +":                                `it ends too soon`,
	"state == 'wlak'":                      `this is never 'wlak'; did you mean "walk"?`,
	"state == walk":                        `needs quotes here, as in 'walk'`,
	"event.damage":                         `an event is read as event.NAME`,
	"seven // two":                         `f:1:7: it cannot be read: there is no operator "//"`,
	"seven /* x */":                        `a comment begins with #`,
	"2s...5s":                              `a range has two dots`,
	"yes | yes":                            `write "or"`,
	"1min":                                 `"min" is not a unit`,
	"0..1 / 0":                             `a range must be finite`,
	"two in [1, 2, 3]":                     `there is no operator "in"`,
	"let a = 1; a":                         `expressions have only`,
	"0 / 0":                                `NaN`,
	".inf":                                 `must be a finite number`,
	"1" + strings.Repeat("0", 20) + " + 1": `needs an exponent`,
	strings.Repeat("1 + ", 500) + "1":      `longer than the limit of 2000 characters`,
}

func TestASlipGetsOneErrorThatSaysWhy(t *testing.T) {
	for text, want := range slips {
		_, err := compile(text, nil)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%.40s: got %v, want %s", text, err, want)
		}
	}
}

func TestNaNIsReportedWhereverItCouldBeLost(t *testing.T) {
	for text, want := range map[string]string{
		"zero / zero":              "f:1:1: it is NaN",
		"v / zero":                 "f:1:1: it is NaN",
		"host_number * 0 / zero":   "f:1:1: it is NaN",
		"sqrt(-two) < 1":           "f:1:12: a condition is given NaN",
		"two != sqrt(-two)":        "f:1:5: a condition is given NaN",
		"not sqrt(-two)":           "a condition is given NaN",
		"v / zero == v":            "each side of == is NaN",
		"clamp(1, zero / zero, 2)": "f:1:15: argument 2 of clamp(x, low, high) is NaN",
		"normalize(v / zero)":      "argument 1 of normalize(vector) is NaN",
	} {
		got, fault := read(mustCompile(t, text, nil))
		if fault == nil || !strings.Contains(fault.Error(), want) || !got.Vector().Finite() {
			t.Errorf("%s is %v with the fault %v, want %s", text, got, fault, want)
		}
	}
}

func TestDrawsHaveTheirMeanAndDeviation(t *testing.T) {
	const draws = 40_000
	for text, want := range map[string][2]float64{
		"random()":            {0.5, 1 / math.Sqrt(12)},
		"random(two, 8)":      {5, 6 / math.Sqrt(12)},
		"-1..5":               {2, 6 / math.Sqrt(12)},
		"two..8s":             {5, 6 / math.Sqrt(12)},
		"normal(3, two)":      {3, 2},
		"random() - random()": {0, 1 / math.Sqrt(6)},
	} {
		e, sum, squares := mustCompile(t, text, nil), 0.0, 0.0
		for i := range draws {
			moment := uint64(i / 200)
			x := e.Number(&formula.Context{Row: i % 200, Moment: moment, Era: moment})
			sum, squares = sum+x, squares+x*x
		}
		mean := sum / draws
		deviation := math.Sqrt(squares/draws - mean*mean)
		if math.Abs(mean-want[0]) > 0.02*want[1] || math.Abs(deviation/want[1]-1) > 0.02 {
			t.Errorf("%s has mean %v and deviation %v, want %v", text, mean, deviation, want)
		}
	}
}

func TestARangeHoldsForAnEraAndRandomForAMoment(t *testing.T) {
	ranged, random := mustCompile(t, "0..1", nil), mustCompile(t, "random()", nil)
	first, later := &formula.Context{}, &formula.Context{Moment: 1}
	if ranged.Number(first) != ranged.Number(later) || random.Number(first) == random.Number(later) {
		t.Error("a new moment must change random() alone")
	}
}

func TestATriggerHasOneValueWhereverItIsUsed(t *testing.T) {
	triggers := triggersOf("{luck: random() + (0..1), other: random() + (0..1)}")
	if got, _ := read(mustCompile(t, "luck == luck and luck != other", triggers)); got.Number() != 1 {
		t.Error("each use of a trigger drew its own numbers, or two triggers drew the same")
	}
}

func TestTriggersCannotLoopOrExplode(t *testing.T) {
	doubling := "t0: two\n"
	for i := range 60 {
		doubling += fmt.Sprintf("t%d: t%d + t%[2]d\n", i+1, i)
	}
	for triggers, want := range map[string]string{
		"{t60: t1, t1: t60}": "by way of itself",
		doubling:             "more than the limit of 2000 terms",
	} {
		if _, err := compile("t60", triggersOf(triggers)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestReadingAllocatesNothing(t *testing.T) {
	ctx := new(formula.Context)
	for text := range closedForms {
		e := mustCompile(t, text, nil)
		if n := testing.AllocsPerRun(5, func() { e.Value(ctx) }); n != 0 {
			t.Errorf("%s allocates %v times", text, n)
		}
	}
}

// FuzzExpression holds that whatever compiles can be read, and yields no NaN.
func FuzzExpression(f *testing.F) {
	for text := range closedForms {
		f.Add(text)
	}
	for text := range slips {
		f.Add(text)
	}
	triggers := triggersOf("{far: length(v) > 1..9, loop: loop}")
	f.Fuzz(func(t *testing.T, text string) {
		e, err := compile(text, triggers)
		if v, _ := read(e); err == nil && math.IsNaN(v.Vector().Len()) {
			t.Errorf("%s is NaN", text)
		}
	})
}
