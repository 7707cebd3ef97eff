// Tables runs the benchmarks, and writes their figures into docs/performance.md and the README.
// Run it from the root of the repository, as "make bench" does.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"slices"
	"time"

	"github.com/jostle/jostle/internal/manual"
)

const page, readme = "docs/performance.md", "README.md"

func main() {
	only := flag.String("rows", "", "retake only the rows whose benchmark matches this `regexp`")
	try := flag.Bool("try", false, "run at tiny sizes and write nothing, to see that the benchmarks work")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*only, *try); err != nil {
		log.Fatal(err)
	}
}

func run(only string, try bool) error {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	text, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	old, here := manual.Tables(string(text)), machine()
	if only != "" && !try && !slices.ContainsFunc(old, func(t manual.Table) bool { return t.String() == here.String() }) {
		return fmt.Errorf("the other rows are not from this machine, so retake them all:\n%v", here)
	}
	r, err := newRunner(try)
	if err != nil {
		return err
	}
	defer r.close()

	var failures []error
	taken := 0
	tables := retake(sections(), old, wanted, func(of row) []string {
		start := time.Now()
		cells, err := r.cells(of)
		if taken++; err != nil {
			failures, cells = append(failures, fmt.Errorf("%s: %w", of.benchmark, err)), unmeasured("it failed")
		}
		log.Printf("%-26s %3.0f s  %q", of.benchmark, time.Since(start).Seconds(), cells)
		return cells
	})
	if taken == 0 {
		return fmt.Errorf("no row's benchmark matches %q", only)
	}
	if !try {
		failures = append(failures, rewrite(page, append(tables, here)...), rewrite(readme, headline(tables[0])))
	}
	return errors.Join(failures...)
}

// retake returns the tables with the wanted rows measured anew, and the others as they were.
func retake(all []section, old []manual.Table, wanted *regexp.Regexp, measure func(of row) []string) (tables []manual.Table) {
	kept := map[string][]string{}
	for _, t := range old {
		for _, cells := range t.Rows {
			kept[cells[len(cells)-1]] = cells
		}
	}
	for _, s := range all {
		t := manual.NewTable(s.name, s.heading+" | Benchmark")
		for _, r := range s.rows {
			key, figures := "`"+r.benchmark+"`", unmeasured("it is new")
			if wanted.MatchString(r.benchmark) {
				figures = measure(r)
			} else if was := kept[key]; len(was) == len(t.Heading) {
				figures = was[1 : len(was)-1]
			}
			cells := make([]string, len(t.Heading))
			copy(cells[1:], figures)
			cells[0], cells[len(cells)-1] = r.label, key
			t.Rows = append(t.Rows, cells)
		}
		tables = append(tables, t)
	}
	return tables
}

func unmeasured(why string) []string { return []string{"Not measured: " + why} }

// headline is the table of peers, without the columns of its method.
func headline(peers manual.Table) manual.Table {
	const columns = 4
	peers.Heading, peers.Rows = peers.Heading[:columns], slices.Clone(peers.Rows)
	for i, cells := range peers.Rows {
		peers.Rows[i] = cells[:columns]
	}
	return peers
}

func rewrite(name string, tables ...manual.Table) error {
	file, err := os.ReadFile(name)
	text := string(file)
	for i := 0; i < len(tables) && err == nil; i++ {
		text, err = tables[i].Into(text)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return os.WriteFile(name, []byte(text), 0o666)
}
