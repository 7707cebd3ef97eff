// Validation runs the scenes of docs/validation.md, and writes that page's tables and picture anew.
// Run it from the root of the repository, as "make validation" does.
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/jostle/jostle/internal/manual"
)

const (
	page    = "docs/validation.md"
	picture = "docs/images/validation.png"
)

func main() {
	if err := validate(); err != nil {
		log.Fatal(err)
	}
}

func validate() error {
	file, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	s, text := new(study), string(file)
	for _, t := range []manual.Table{s.speeds(), s.singleFile(), s.doors(), s.rimea()} {
		if s.err != nil {
			return s.err
		}
		fmt.Println(t)
		if text, err = t.Into(text); err != nil {
			return fmt.Errorf("%s: %w", page, err)
		}
	}
	if err := s.draw(picture); err != nil {
		return err
	}
	return os.WriteFile(page, []byte(text), 0o666)
}
