package manual

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

var (
	code    = regexp.MustCompile("(?s)```.*?```")
	link    = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading = regexp.MustCompile(`(?m)^#+ (.*)`)
)

func found(pattern *regexp.Regexp, page []byte) (all []string) {
	for _, match := range pattern.FindAllSubmatch(code.ReplaceAll(page, nil), -1) {
		all = append(all, string(match[1]))
	}
	return all
}

// amiss returns the links that lead nowhere, the pictures that no page shows, and the pages that the README leaves out.
func amiss(root fs.FS) (problems []string) {
	pages, _ := fs.Glob(root, "docs/*.md")
	pictures, _ := fs.Glob(root, "docs/images/*")
	unused := slices.Concat(pages, pictures)
	for _, name := range append(pages, "README.md") {
		page, _ := fs.ReadFile(root, name)
		for _, to := range found(link, page) {
			if strings.Contains(to, "://") {
				continue
			}
			file, anchor, _ := strings.Cut(to, "#")
			target := path.Join(path.Dir(name), file)
			if file == "" {
				target = name
			}
			if name == "README.md" || !slices.Contains(pages, target) {
				unused = slices.DeleteFunc(unused, func(each string) bool { return each == target })
			}
			_, err := fs.Stat(root, target)
			if err == nil && anchor != "" {
				text, _ := fs.ReadFile(root, target)
				if !slices.ContainsFunc(found(heading, text), func(h string) bool { return Anchor(h) == anchor }) {
					err = fs.ErrNotExist
				}
			}
			if err != nil {
				problems = append(problems, name+" has a broken link to "+to)
			}
		}
	}
	for _, name := range unused {
		problems = append(problems, name+" is left out")
	}
	return problems
}

func TestEveryLinkOfTheManualLeadsSomewhere(t *testing.T) {
	if got := amiss(fstest.MapFS{
		"README.md":         {Data: []byte("[](docs/a.md#the-b-key) [](docs/a.md#c) ![](docs/images/b.png)")},
		"docs/a.md":         {Data: []byte("## The `b` key\n[](b.md)\n```\n# c\n```")},
		"docs/b.md":         {},
		"docs/images/a.png": {},
	}); len(got) != 4 {
		t.Fatalf("of four known slips it finds %q", got)
	}
	for _, problem := range amiss(os.DirFS("../..")) {
		t.Error(problem)
	}
}
