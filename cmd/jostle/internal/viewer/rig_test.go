package viewer

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"io"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

const (
	yard = `
		duration: 2s
		terrain: {plane: [4, 4]}
		agents:
		  people: {spawn: {points: [[0, 0, 0]]}, color: red, behaviour: people.fsm.yaml}`
	people = `
		vars: {fear: 0}
		states:
		  wait: {}
		  stand: {steer: [{seek: {target: [0, 0, 0], weight: 2}}]}
		  jump: {}
		transitions:
		  - {from: wait, to: stand, after: 0.2s}
		  - {from: stand, to: jump, event: boo, do: [{set: {fear: event.size}}]}`
	// patience only ends a test that would hang.
	patience = 3 * time.Minute
)

// rig is a viewer that is being served, with its scene's folder.
type rig struct {
	*Viewer
	t       *testing.T
	ctx     context.Context
	folder  string
	address string
}

func serveScene(t *testing.T) *rig {
	r := &rig{t: t, folder: t.TempDir()}
	r.save("scene.yaml", yard)
	r.save("people.fsm.yaml", people)
	name := filepath.Join(r.folder, "scene.yaml")
	r.serve(Options{Name: name, Load: func() (*worlds.World, error) { return worlds.Load(name, worlds.Threads(1)) }})
	return r
}

func (r *rig) serve(options Options) {
	options.Paused, options.Threads, options.Log = true, 1, io.Discard
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	r.must(err)
	r.Viewer, err = New(options)
	r.must(err)
	ctx, stop := context.WithTimeout(context.Background(), patience)
	served := make(chan error)
	r.ctx, r.address = ctx, listener.Addr().String()
	go func() { served <- r.Serve(ctx, listener) }()
	r.t.Cleanup(func() {
		stop()
		r.must(<-served)
	})
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// save replaces a file, as many editors do.
func (r *rig) save(name, text string) {
	name = filepath.Join(r.folder, name)
	r.must(os.WriteFile(name+"~", scenetest.Files(text)["scene.yaml"].Data, 0o666))
	r.must(os.Rename(name+"~", name))
}

// client is a tab without a browser.
type client struct {
	*rig
	conn *websocket.Conn
}

func (r *rig) dial() client {
	conn, _, err := websocket.Dial(r.ctx, "ws://"+r.address+"/socket", nil)
	r.must(err)
	conn.SetReadLimit(-1)
	r.t.Cleanup(func() { _ = conn.CloseNow() })
	return client{r, conn}
}

func (c client) ask(requests ...request) {
	for _, q := range requests {
		text, _ := json.Marshal(q)
		c.must(c.conn.Write(c.ctx, websocket.MessageText, text))
	}
}

func (c client) forward(ticks int) {
	for range ticks {
		c.ask(request{Do: "forward"})
	}
}

// until returns the first message for which something holds.
func (c client) until(what string, holds func(*message) bool) *message {
	c.t.Helper()
	for last := []byte("none"); ; {
		c.ask(request{Do: "ready"})
		_, data, err := c.conn.Read(c.ctx)
		if err != nil {
			c.t.Fatalf("waiting for %s: %v; the last message was %s", what, err, last)
		}
		m := new(message)
		last = data[4:][:binary.LittleEndian.Uint32(data)]
		if c.must(json.Unmarshal(last, m)); holds(m) {
			return m
		}
	}
}

// explained returns the message that has all of the chosen entity at a frame.
func (c client) explained(frame int64) *message {
	c.t.Helper()
	return c.until("an explanation", func(m *message) bool {
		return m.Frame == frame && m.Chosen != nil && m.Chosen.Complete && !m.Pending
	})
}

var selectFirst = request{Do: "select", ID: new(uint64(0))}
