package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	"github.com/jostle/jostle/internal/manual"
)

// runner runs each benchmark in a process of its own, so that none inherits another's heap.
type runner struct {
	folder string // of the test binaries
	tiny   bool
}

func newRunner(tiny bool) (runner, error) {
	folder, err := os.MkdirTemp("", "jostle-bench")
	return runner{folder, tiny}, err
}

func (r runner) close() { _ = os.RemoveAll(r.folder) }

// cells runs a row's benchmark, and returns its figures.
func (r runner) cells(of row) ([]string, error) {
	pkg, name, length := "bench", of.benchmark, "1x" // these choose their own rounds
	if other, within, ok := strings.Cut(name, ":"); ok {
		pkg, name, length = other, within, "2s"
	}
	binary := filepath.Join(r.folder, filepath.Base(pkg)+".exe")
	if _, err := os.Stat(binary); err != nil {
		if said, err := exec.Command("go", "test", "-c", "-o", binary, "./"+pkg).CombinedOutput(); err != nil {
			return nil, fmt.Errorf("%w\n%s", err, said)
		}
	}
	test := exec.Command(binary, "-test.run=^$", "-test.v", "-test.benchtime="+length, fmt.Sprint("-test.short=", r.tiny),
		"-test.bench=^Benchmark"+strings.ReplaceAll(name, "/", "$/^")+"$")
	test.Dir = pkg
	said, err := test.CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("%w\n%s", err, said)
	}
	return cellsFrom(string(said), name, of.figures)
}

var (
	skipped     = regexp.MustCompile(`\.go:\d+: (.*)\n\s*--- SKIP`)
	placeholder = regexp.MustCompile(`\{[^}]+\}`)
)

// cellsFrom fills in a row's figures from what its benchmark printed.
func cellsFrom(said, name, figures string) (cells []string, err error) {
	if why := skipped.FindStringSubmatch(said); why != nil {
		return unmeasured(why[1]), nil
	}
	metrics := map[string]float64{}
	results := regexp.MustCompile(`(?m)^Benchmark` + regexp.QuoteMeta(name) + `(?:/(\w+))?(?:-\d+)?[ \t]+\d+[ \t]+(.*)`)
	for _, result := range results.FindAllStringSubmatch(said, -1) {
		for words := strings.Fields(result[2]); len(words) >= 2; words = words[2:] {
			if x, err := strconv.ParseFloat(words[0], 64); err == nil {
				metrics[strings.TrimPrefix(result[1]+":"+words[1], ":")] = x
			}
		}
	}
	filled := placeholder.ReplaceAllStringFunc(figures, func(unit string) string {
		x, ok := metrics[strings.Trim(unit, "{}")]
		if !ok {
			err = errors.Join(err, fmt.Errorf("it gave no %s", unit))
		}
		return rounded(x, strings.HasSuffix(unit, "ticks}"))
	})
	return strings.Split(filled, " | "), err
}

// rounded keeps two digits of a figure, or all before its point. More would be noise.
func rounded(x float64, whole bool) string {
	if whole || x <= 0 || x >= 9.95 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'f', 1-int(math.Floor(math.Log10(x))), 64)
}

// machine describes the one that this runs on.
func machine() manual.Table {
	var processor string
	if info, err := os.ReadFile("/proc/cpuinfo"); err == nil {
		if match := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); match != nil {
			processor = string(match[1])
		}
	} else if said, err := exec.Command("sysctl", "-n", "machdep.cpu.brand_string").Output(); err == nil {
		processor = string(said)
	}
	processor = strings.Join(strings.Fields(cmp.Or(processor, os.Getenv("PROCESSOR_IDENTIFIER"), "Unknown")), " ")
	t := manual.NewTable("machine", "Processor | Cores | System | Go")
	t.Add("%s | %d | %s/%s | %s", processor, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, strings.TrimPrefix(runtime.Version(), "go"))
	return t
}
