package net

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"net"
	"slices"
	"testing"
	"unicode"

	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/table/games"
)

// replayConn is a connection that reads from fixed data.
type replayConn struct {
	net.Conn
	data *bytes.Reader
}

func (t replayConn) Read(p []byte) (int, error) { return t.data.Read(p) }

const someActions = `{"id":1,"verb":"layout","text":"73618/2.5.4/B2.13/9.4.5/6M7B2/MFM13"}
{"id":2,"verb":"start"}
{}
{"id":3,"verb":"move","text":"(0,0,4) (2,0,0)","seen":{"number":1,"steps":0}}
{"verb":"say","text":"hi \u001b[2J\u202e"}
{"id":4,"verb":"peace"}
{"id":5,"verb":"no"}
{"verb":"release","text":"2"}
{"verb":"sit","text":"3"}
{"verb":"note","text":"60=9?"}
{"id":6,"verb":"surrender"}
{"id":7,"verb":"new"}
{"id":8,"verb":"quit"}
`

// feedHost plays lines to a table from seat 0, and returns what that seat is sent.
func feedHost(t testing.TB, lines []byte) (sent []byte) {
	config := table.Config{Game: games.War(fourstate.Rules{Two: true})}
	config.Sitting.Places = []table.Place{
		{Player: table.Player{Seat: 2, Ready: true}, Layout: fourstate.DefaultLayout().String()},
	}
	tab, err := table.Open(config)
	check(t, err)
	defer tab.Close()
	seat, w := tab.Here()[0], newWire(replayConn{data: bytes.NewReader(lines)}, maxActionBytes)
	for action, err := receive[table.Action](w); err == nil; action, err = receive[table.Action](w) {
		seat.Send(action)
	}
	for _, u := range seat.Take() {
		if u.State != nil && u.State.Playing() && u.State.View.Layouts[2] != "" {
			t.Fatalf("%q got the enemy's layout", lines)
		}
		line, err := json.Marshal(u)
		check(t, err)
		sent = append(append(sent, line...), '\n')
	}
	return sent
}

// feedGuest plays lines to a guest, whose text must come out plain.
func feedGuest(t testing.TB, lines []byte) {
	var m table.Mirror
	w := newWire(replayConn{data: bytes.NewReader(lines)}, maxUpdateBytes)
	for u, err := receiveUpdate(w); err == nil; u, err = receiveUpdate(w) {
		m.Apply(u)
		_, _ = games.WarOf(&m.State)
		_, _ = games.JadeOf(&m.State)
	}
	var text []rune
	for _, p := range m.Players {
		text = append(text, []rune(p.Name)...)
	}
	for _, line := range append(m.Talk.Lines, m.Talk.Typing[:]...) {
		text = append(text, []rune(line.Name+line.Text)...)
	}
	if slices.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
		t.Fatalf("%q got %q through", lines, string(text))
	}
}

func FuzzHost(f *testing.F) {
	f.Add([]byte(someActions))
	f.Fuzz(func(t *testing.T, lines []byte) { feedHost(t, lines) })
}

func FuzzGuest(f *testing.F) {
	for line := range bytes.Lines(feedHost(f, []byte(someActions))) {
		f.Add(line)
	}
	f.Add([]byte(`{"talk":[{"seat":1,"name":"\u009b","text":"\u001b]0;x\u0007\u202e"}]}` + "\n"))
	f.Fuzz(func(t *testing.T, lines []byte) { feedGuest(t, lines) })
}

func TestMangledLines(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 12))
	mangled := func(lines []byte) []byte {
		lines = slices.Clone(lines)
		for range 1 + rng.IntN(3) {
			if at := rng.IntN(len(lines)); unicode.IsDigit(rune(lines[at])) || rng.IntN(4) == 0 {
				lines = slices.Replace(
					lines,
					at,
					at+1,
					[]byte([]string{"-1", "4", "99", "1e99", "null", `\u001b`, "", "\n"}[rng.IntN(8)])...)
			}
		}
		return lines
	}
	updates := feedHost(t, []byte(someActions))
	for range 300 {
		feedHost(t, mangled([]byte(someActions)))
		feedGuest(t, mangled(updates))
	}
}
