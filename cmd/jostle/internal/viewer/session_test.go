package viewer

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/jostle/jostle/cmd/jostle/internal/stream"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
	"github.com/jostle/jostle/worlds/record"
)

func TestThePastIsInspectedAsItWas(t *testing.T) {
	c := serveScene(t).dial()
	c.forward(300)
	c.ask(request{Do: "send", Text: "boo", With: map[string]float64{"size": 7}}, selectFirst)
	c.forward(5)
	now := c.explained(305)
	if got := fmt.Sprint(now.Chosen.Why.Variables, now.Chosen.History, now.Timeline.Marks); got != "[{fear [7]}] "+
		"[{7 7 transitioned people wait stand after 0.2s} {301 301 transitioned people stand jump event boo}] [{301 sent boo}]" {
		t.Error(got)
	}
	for _, frame := range []int64{280, 3, 4, 301} {
		c.ask(request{Do: "seek", Frame: frame})
		in := c.explained(frame).Chosen
		want := map[int64]string{280: "stand 0 9.1333", 3: "wait 0 0.1", 4: "wait 0 0.1333", 301: "jump 7"}[frame]
		got := in.State + " " + in.Why.Variables[0].Value[0]
		for _, trigger := range in.Why.Triggers {
			got += fmt.Sprint(" ", trigger.Elapsed)
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("at frame %d it is %s, not %s", frame, got, want)
		}
	}
}

func (r *rig) download() *record.Recording {
	response, err := http.Get("http://" + r.address + "/recording.jrec")
	r.must(err)
	defer response.Body.Close()
	file, err := io.ReadAll(response.Body)
	r.must(err)
	recording, err := record.Open(bytes.NewReader(file), int64(len(file)))
	r.must(err)
	return recording
}

func (c client) reloaded() {
	c.until("a reload", func(m *message) bool { return m.Notice != nil && m.Problems == nil })
}

func TestSavedFilesTakeEffectAndAreRecorded(t *testing.T) {
	c := serveScene(t).dial()
	c.ask(selectFirst)
	c.forward(10)
	c.explained(10)
	c.save("people.fsm.yaml", strings.Replace(people, "to: jump", "to: jmup", 1))
	if p := c.until("an error", func(m *message) bool { return m.Problems != nil }).Problems[0]; p.Pos.Line != 8 || !strings.Contains(p.Source, "jmup") {
		t.Errorf("the error is %v", p)
	}
	c.forward(1)
	c.explained(11)
	c.save("people.fsm.yaml", strings.Replace(people, "event: boo, do: [{set: {fear: event.size}}]", "after: 0.1s", 1))
	c.reloaded()
	c.forward(1)
	if in := c.explained(12).Chosen; in.State != "jump" {
		t.Errorf("after the reload it is in %s", in.State)
	}

	recording := c.download()
	replay, err := recording.Replay()
	c.must(err)
	defer replay.World.Close()
	if c.must(replay.Goto(12)); recording.CutShort || recording.Frames() != 13 {
		t.Errorf("the recording has %d frames", recording.Frames())
	}

	c.save("scene.yaml", yard+"\n  others: {spawn: {points: missing.csv}}")
	if m := c.until("an error", func(m *message) bool { return m.Problems != nil }); m.Last != 12 {
		t.Errorf("a bad scene has left %d frames", m.Last)
	}
	c.save("missing.csv", "x,z\n1,1")
	c.until("a restart", func(m *message) bool { return m.Last == 0 && len(m.Groups) == 2 && m.Problems == nil })
}

func TestAFaultStopsTheRunUntilItIsMended(t *testing.T) {
	c := serveScene(t).dial()
	c.forward(3)
	c.until("three ticks", func(m *message) bool { return m.Frame == 3 })
	c.save("people.fsm.yaml", strings.Replace(people, "after: 0.2s", "when: sqrt(0.19 - time) > 9", 1))
	c.reloaded()
	c.ask(request{Do: "play"})
	if m := c.until("a fault", func(m *message) bool { return m.Halted }); m.Tick != 6 || m.Playing || m.Picture == nil || m.Problems[0].Pos.Line != 7 {
		t.Errorf("it has stopped as %+v, with %v", m.Status, m.Problems)
	}
	c.save("people.fsm.yaml", people)
	c.until("more ticks", func(m *message) bool { return m.Tick > 8 && m.Problems == nil && m.Groups[0].States[1].Count == 1 })
}

func TestARecordingIsShownFromItsTrackIfItCannotBeReplayed(t *testing.T) {
	live := serveScene(t).dial()
	live.forward(10)
	live.until("ten ticks", func(m *message) bool { return m.Frame == 10 })
	r := &rig{t: t}
	r.serve(Options{Name: "yard.jrec", Recording: live.download()})
	c := r.dial()
	c.ask(request{Do: "seek", Frame: 99}, selectFirst)
	if in := c.explained(10).Chosen; in.Why == nil || in.Why.Forces[0].Weight != 2 {
		t.Errorf("with a replay it is %+v", in)
	}
	r.session.ask(r.ctx, func(s *session) { s.tape.unsure = record.ErrOtherSimulation })
	c.ask(request{Do: "back"}, request{Do: "send", Text: "boo"})
	m := c.until("a refusal", func(m *message) bool { return m.Notice != nil })
	if in := m.Chosen; m.TrackOnly == "" || m.Pending || in.Why != nil || in.State != "stand" || len(in.History) != 1 {
		t.Errorf("without one it is %+v, %+v", m.Status, in)
	}
}

func TestATabThatShowsNothingStallsNothing(t *testing.T) {
	r := serveScene(t)
	deaf, gone, c := r.dial(), r.dial(), r.dial()
	for range 50 {
		deaf.ask(request{Do: "ready"}, request{Do: "fit"})
	}
	gone.ask(selectFirst, request{Do: "ready"})
	r.must(gone.conn.CloseNow())
	c.ask(request{Do: "speed", Speed: 100}, request{Do: "play"})
	c.until("many ticks", func(m *message) bool { return m.Tick > 600 })
}

func TestColoursHaveLegendsAndBadRequestsAnswers(t *testing.T) {
	c := serveScene(t).dial()
	for expression, want := range map[string]string{"fear + 2": "[] 2 2 ", "clip": "[idle] 0 0 ", "faer": "[] 0 0 the field"} {
		c.ask(request{Do: "colour", Text: expression})
		l := c.until("a legend", func(m *message) bool { return m.Legends != nil && m.Legends[0].Title == expression }).Legends[0]
		if got := fmt.Sprintln(l.Names, l.Low, l.High, l.Problem); !strings.HasPrefix(got, want) {
			t.Errorf("%s has the legend %s", expression, got)
		}
	}
	for _, text := range []string{`{`, `{"Do": "dance"}`, `{"Do": "send"}`, `{"Do": "send", "Text": "boo", "ID": 9}`, `{"Do": "seek", "Frame": 1e99}`} {
		c.must(c.conn.Write(c.ctx, websocket.MessageText, []byte(text)))
		c.until("a complaint of "+text, func(m *message) bool { return m.Notice != nil && m.Notice.Bad })
	}
}

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	r := serveScene(t)
	for _, c := range []struct {
		path, header, value string
		want                int
	}{
		{"/", "", "", 200},
		{"/main.js", "Origin", "http://" + r.address, 200},
		{"/", "Host", "localhost:80", 200},
		{"/", "Sec-Fetch-Site", "cross-site", 200}, // a link to it
		{"/", "Host", "elsewhere.example", 403},
		{"/socket", "Origin", "http://elsewhere.example", 403},
		{"/socket", "Origin", "null", 403},
		{"/recording.jrec", "Origin", "http://127.0.0.1:1", 403},
		{"/recording.jrec", "Sec-Fetch-Site", "same-site", 403},
		{"/scene.yaml", "", "", 404},
		{"/../viewer.go", "", "", 404},
	} {
		q, err := http.NewRequest("GET", "http://"+r.address+c.path, nil)
		if r.must(err); c.header == "Host" {
			q.Host = c.value
		} else if c.header != "" {
			q.Header.Set(c.header, c.value)
		}
		response, err := http.DefaultClient.Do(q)
		if r.must(err); response.Body.Close() != nil || response.StatusCode != c.want {
			t.Errorf("%+v gets %s", c, response.Status)
		}
	}
}

func TestALongRunKeepsFewMarksAndAllItsCounts(t *testing.T) {
	const frames = 10_000
	c, total := chronicle{quiet: 5}, 0
	for frame := range int64(frames) {
		var events []worlds.Event
		if frame%10 == 0 {
			events = append(events, worlds.Event{Kind: worlds.Transitioned, Cause: "after 1s, event alarm"})
		}
		c.read(happening{frame: frame, events: slices.Values(events)})
	}
	for _, bin := range c.Bins {
		total += bin[0]
	}
	if len(c.Bins) != frames>>5+1 || total != frames/10 || len(c.Marks) != mostMarks || c.Marks[0] != (mark{0, "heard", "alarm"}) {
		t.Errorf("it has %d bins of %d transitions, and %d marks", len(c.Bins), total, len(c.Marks))
	}
}

// BenchmarkMessage makes what a tab is sent for a tick of 100,000 agents, from within the crowd.
func BenchmarkMessage(b *testing.B) {
	files := scenetest.Files("agents: {people: {spawn: {formation: [400, 250]}, steer: [{wander: {}}]}}")
	s, err := newSession(Options{Load: func() (*worlds.World, error) { return worlds.Load("scene.yaml", worlds.FS(files)) }})
	if err != nil {
		b.Fatal(err)
	}
	defer s.tape.close()
	t, size := newTab(), 0
	t.stream.Camera = stream.Camera{Eye: geom.Vec3{Y: 15}, Forward: geom.Vec3{Y: -0.6, Z: 0.8}, Focal: 1800}
	for b.Loop() {
		b.StopTimer()
		s.forward()
		b.StartTimer()
		size = len(s.message(t))
	}
	b.ReportMetric(float64(size)/1e6, "MB")
}
