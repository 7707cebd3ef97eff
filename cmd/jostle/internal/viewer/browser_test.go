package viewer

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// browser is a tab of a headless Chromium, in which anything on the console fails the test.
type browser struct {
	*rig
	tab context.Context
}

// findChromium returns the program that JOSTLE_CHROMIUM names, or else one on the path. Only without that variable does a test skip.
func findChromium(t *testing.T) string {
	if named := os.Getenv("JOSTLE_CHROMIUM"); named != "" {
		return named
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("there is no Chromium")
	return ""
}

func (r *rig) browse(program string) browser {
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(program), chromedp.Headless, chromedp.NoFirstRun, chromedp.WSURLReadTimeout(patience), chromedp.Flag("use-angle", "swiftshader"),
	}
	for flag := range strings.FieldsSeq("enable-unsafe-swiftshader disable-quic disable-background-networking disable-component-update disable-sync disable-dev-shm-usage") {
		options = append(options, chromedp.Flag(flag, true))
	}
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, release := chromedp.NewExecAllocator(r.ctx, options...)
	tab, closeTab := chromedp.NewContext(allocator)
	r.must(chromedp.Do(tab, chromedp.EmulateViewport(900, 400)))
	console, ended := chromedp.Console(tab), make(chan struct{})
	go func() {
		defer close(ended)
		for m, err := range console {
			if text := fmt.Sprint(m); err == nil && !strings.Contains(text, "GPU stall due to ReadPixels") { // which picking means to do
				r.t.Errorf("the console has %s", text)
			}
		}
	}()
	r.t.Cleanup(func() {
		closeTab()
		release()
		<-ended
	})
	return browser{r, tab}
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	b.must(chromedp.Do(b.tab, steps...))
}

// shows waits until an element has some text.
func (b browser) shows(selector, text string) {
	b.t.Helper()
	for had := ""; !strings.Contains(had, text); time.Sleep(30 * time.Millisecond) {
		now, err := chromedp.Run(b.tab, chromedp.Evaluate[string](fmt.Sprintf("document.querySelector(%q)?.textContent ?? ''", selector)))
		if err != nil {
			b.t.Fatalf("%s has %q, and not %q: %v", selector, had, text, err)
		}
		had = now
	}
}

// click clicks an element half way down, at a share of its width.
func (b browser) click(selector string, across float64) {
	b.t.Helper()
	at, err := chromedp.Run(b.tab, chromedp.Evaluate[[]float64](fmt.Sprintf(
		"{const r = document.querySelector(%q).getBoundingClientRect(); [r.x + r.width * %g, r.y + r.height / 2]}", selector, across)))
	b.must(err)
	b.do(chromedp.MouseClickXY(at[0], at[1]))
}

// red waits until the picture has something red in it, and returns the middle of that.
func (b browser) red() (x, y float64) {
	for {
		file, err := chromedp.Run(b.tab, chromedp.CaptureScreenshot())
		b.must(err)
		picture, err := png.Decode(bytes.NewReader(file))
		b.must(err)
		count := 0.0
		x, y = 0, 0
		for row := range picture.Bounds().Dy() {
			for column := 240; column < picture.Bounds().Dx(); column++ { // right of the panels
				if r, g, b, _ := picture.At(column, row).RGBA(); r > 0x6000 && r > 2*max(g, b) {
					x, y, count = x+float64(column), y+float64(row), count+1
				}
			}
		}
		if count > 100 {
			return x / count, y / count
		}
	}
}

func TestThePageInABrowser(t *testing.T) {
	program := findChromium(t)
	b := serveScene(t).browse(program)
	c := b.dial()
	c.forward(30)
	b.do(chromedp.Navigate("http://" + b.address))
	b.shows("#clock", "tick 30")

	b.do(chromedp.MouseClickXY(b.red()))
	b.shows("#inspector .lit text", "stand")
	b.shows("#inspector .entry", "wait → standafter 0.2s")
	b.shows("#inspector", "seek × 2")

	b.click("#event", 0.5)
	b.do(chromedp.KeyEvent("boo size=7\r"))
	b.shows("#notice", "Sent")
	b.click("[data-do=forward]", 0.5)
	b.shows("#inspector", "fear7")

	b.click("#timeline", 0.07)
	b.shows("#inspector .lit text", "wait")
	b.shows("#inspector .trigger", "of 0.2 s")
	b.shows("#badge", "Past")
	for _, overlay := range []string{"ground", "thickness"} {
		b.click("label:has([value="+overlay+"])", 0.5)
	}

	const markup = "<img src=x onerror=alert(1)>"
	b.save("people.fsm.yaml", strings.Replace(people, "to: jump", "to: '"+markup+"'", 1))
	b.shows("#problems pre", markup)
	b.shows("#problems", "people.fsm.yaml:8:")
	b.save("people.fsm.yaml", strings.ReplaceAll(people, "wait", "linger"))
	b.shows("#notice", "Reloaded")
	b.click("[data-do=forward]", 0.5)
	b.shows("#groups", "linger")

	b.do(chromedp.Reload())
	b.shows("#clock", "tick 32")
	b.red()
	b.click("[data-do=start]", 0.5)
	b.shows("#badge", "Past")
	b.click("#play", 0.5)
	b.shows("#badge", "Live")
}
