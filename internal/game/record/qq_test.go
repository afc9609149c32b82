package record

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"

	"jadewar/table"
)

func qqLayoutBytes(rows string) (data []byte) {
	for _, code := range strings.ReplaceAll(rows, "/", "") {
		data = append(data, byte(strings.IndexRune(qqPieceCodes, code)))
	}
	return data
}

// sidewaysReplay builds a .jgs of two players in QQ's seats 1 and 3, with leftovers in the unused bytes.
func sidewaysReplay(events ...string) []byte {
	data := []byte(strings.Repeat("\xcc", jgsEventsOffset))
	copy(data, jgsMagic)
	binary.LittleEndian.PutUint16(data[jgsEventCountOffset:], uint16(len(events)))
	cut, _ := simplifiedchinese.GBK.NewEncoder().String("x一二三四五六七八九十")
	short, _ := simplifiedchinese.GBK.NewEncoder().String("张伟\x00")
	for i, player := range []struct {
		colour byte
		name   string
	}{{jgsNoPlayer, ""}, {1, cut[:20]}, {jgsNoPlayer, ""}, {3, short}} {
		at := data[jgsPlayersOffset+i*jgsPlayerSize:]
		at[0] = player.colour
		copy(at[jgsPlayerNameOffset:], player.name)
		copy(at[jgsPlayerLayoutOffset:], qqLayoutBytes("73618/2.5.4/B2.13/9.4.5/6M7B2/MFM13"))
	}
	for _, event := range events {
		data = append(data, (event + "\xcc\xcc\xcc\xcc\xcc\xcc")[:jgsEventSize]...)
	}
	return append(data, "leftovers"...)
}

var sidewaysEvents = []string{
	"\x5f\xf1\x06\x05\x06\x0b", "\xf5\x02\x01\x01", "\x5f\x00\x08\x05\x08\x08", "\xf5\x05\x00\x01",
}

func TestQQReplay(t *testing.T) {
	r, err := Parse(sidewaysReplay(sidewaysEvents...))
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"rules modern\n", "player 0 张伟\n", "player 2 x一二三四五六七八九\n",
		"\n(0,0,4) (2,0,0) wins\nskip 2\n(0,0,2) (4,1,1)\npeace\n",
	} {
		if !strings.Contains(r.Text(), want) {
			t.Errorf("no %q in:\n%s", want, r.Text())
		}
	}
	for want, data := range map[string][]byte{
		"cut short, before":       sidewaysReplay()[:100],
		"after 1 of its 4":        sidewaysReplay(sidewaysEvents...)[:jgsEventsOffset+15],
		"event 1 of this QQ":      sidewaysReplay("\x5f\x02\x06\x05\x06\x0b"),
		"off the map":             sidewaysReplay("\x5f\x00\x00\x00\x06\x0b"),
		"and the rules do not":    sidewaysReplay("\xf5\x03\x01\x01"),
		"a QQ layout, not a game": []byte(jqlMagic),
	} {
		if _, err := Parse(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

const someLayout = "83417/5.1.6/B2.3B/9.4.7/6M251/MFM23"

func someJQL() []byte { return append([]byte(jqlMagic+"\x00abcd"), qqLayoutBytes(someLayout)...) }

func TestAFledGameIsAbandoned(t *testing.T) {
	for end, want := range map[string]bool{"\x06": true, "\x07": true, "\x01": false} {
		r, err := Parse(sidewaysReplay(sidewaysEvents[0], "\xf5\x05\x00"+end))
		if err != nil {
			t.Fatal(err)
		}
		converted, err := Parse([]byte(r.Text()))
		v := r.State(table.Onlooker).View
		if err != nil || r.Abandoned != want || converted.Abandoned != want || v.Over == want {
			t.Errorf("ending %q, %v:\n%s", end, err, r.Text())
		}
		if playedOn, _ := Parse([]byte(r.Text() + "skip 2\n")); want && playedOn.Abandoned {
			t.Error("a game that went on is still abandoned")
		}
	}
}

// realGames returns real players' replays, and the lines of expected.tsv beside
// them. They are other people's, so they are looked for in JADEWAR_QQ.
func realGames(t testing.TB) (replays [][]byte, expected []string) {
	dir := os.Getenv("JADEWAR_QQ")
	if dir == "" {
		t.Skip("JADEWAR_QQ names no directory of real games")
	}
	index, err := os.ReadFile(filepath.Join(dir, "expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	expected = strings.Split(strings.TrimSpace(string(index)), "\n")[1:]
	for _, line := range expected {
		data, err := os.ReadFile(filepath.Join(dir, "games", strings.Fields(line)[0]))
		if err != nil {
			t.Fatal(err)
		}
		replays = append(replays, data)
	}
	return replays, expected
}

func TestRealGames(t *testing.T) {
	replays, expected := realGames(t)
	for i, data := range replays {
		name, want, _ := strings.Cut(expected[i], "\t")
		for _, how := range []string{"directly", "converted"} {
			r, err := Parse(data)
			if err != nil {
				t.Fatalf("%s %s: %v", name, how, err)
			}
			v := r.Match.View(table.Referee)
			winners := strings.NewReplacer("[]", "-", "[", "", "]", "", " ", ",").Replace(fmt.Sprint(v.Winners))
			got := fmt.Sprintf("%d\t%d\t%s\t%t\t%d", len(r.Players()), v.Moves, winners, v.Over, len(v.Pieces))
			if got != want {
				t.Errorf("%s %s: %s, want %s", name, how, got, want)
			}
			if r.Abandoned == v.Over {
				t.Errorf("%s %s: every game that did not end was abandoned, and no other", name, how)
			}
			data = []byte(r.Text())
		}
	}
}

func BenchmarkRealGames(b *testing.B) {
	replays, _ := realGames(b)
	for b.Loop() {
		for _, data := range replays {
			if _, err := Parse(data); err != nil {
				b.Fatal(err)
			}
		}
	}
}
