//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// These are the layouts in the wars of the club under testdata/v2.
const (
	firstStoredLayout  = "73618/2.5.4/B2.13/9.4.5/6M7B2/MFM13"
	secondStoredLayout = "81637/4.5.2/31.2B/5.4.9/2B7M6/31MFM"
)

// expect sends a line, and checks that the first answer with a JSON key contains all the wanted texts.
func (p *process) expect(line, key string, wanted ...string) {
	p.Helper()
	p.writeLine(line)
	var answer string
	for !strings.HasPrefix(answer, `{"`+key+`":`) {
		answer = p.await(`{"` + key + `":`)
	}
	for _, text := range wanted {
		if !strings.Contains(answer, text) {
			p.Errorf("%s: the answer lacks %s: %s", line, text, answer)
		}
	}
	p.await(`"done":"`)
}

func TestAClubOfVersion2OpensWhole(t *testing.T) {
	t.Parallel()
	admin := releasedUser(t, "v2", "club")
	server := admin.club(append(onLoopback, "-dir=.")...)
	if code := server.join[2]; code != "KJT8Z4GT" {
		t.Fatalf("the club's code has become %s", code)
	}
	// Each member comes with the token that the release stored, and finds their seat.
	seated := func(home, name string, wanted ...string) *process {
		member := start(t, releasedUser(t, "v2", home).command(append(server.join, "-pipe", "-name="+name)...))
		seat := member.await(`{"table":{`)
		for _, text := range wanted {
			if !strings.Contains(seat, text) {
				t.Fatalf("%s's seat lacks %s: %s", name, text, seat)
			}
		}
		return member
	}
	ann := seated("ann", "Ann", `{"seat":1,"number":2,`, `"wins":1`)
	bo := seated("bo", "Bo", `{"seat":0,"number":2,`)
	cy := seated("cy", "Cy", firstStoredLayout)
	di := seated("di", "Di", secondStoredLayout)
	seated("ken", "けん", firstStoredLayout)
	zhang := seated("zhang", "张伟", `{"seat":3,`, secondStoredLayout)

	ann.expect("ladder jade", "ladder", `"name":"Ann","rating":1579,"games":1`, `"name":"Bo","rating":1421`)
	ann.expect("games", "games", `"number":3,`, `"name":"Eve"`)
	ann.expect("record 1", "record", "C3x", "won by seat 0 (Ann)")
	ann.expect("record 2", "record", "player 0 Eve")
	ann.expect("record 3", "record", "A3x", "won by seat 0 (Bo)")
	ann.expect("jade list", "jade", "board 1: against 张伟, move 2, your turn")
	zhang.expect("jade board 1", "jade", "Ann: Good luck", "张伟: 你好")
	ann.expect("jade move 1 E4x", "jade", "after 3 moves")
	ann.expect("jade challenge けん", "jade", `"board 3\n`)

	// The two rated games that were in progress go on, and are rated.
	bo.do("A1x", "resign")
	cy.do("(0,1,1) (0,0,0)", "leave")
	di.await(`"ratings":{"war":{"rating":1579`)
	ann.await(`"games":2`)
	ann.do("new", "A1x")

	// The migrated club can run a tournament, and void a result that the release stored.
	bo.writeLine("tournament jade")
	bo.await(`{"done":"tournament","number":1}`)
	admin.output("club", "void", "1", "-dir=.")
	if results := admin.output("club", "results", "-dir=."); strings.Contains(results, "\n1,") ||
		!strings.Contains(results, "Eve") {
		t.Errorf("the results are\n%s", results)
	}

	members := admin.output("club", "members", "-dir=.")
	if strings.Count(members, "\n") != 6 || strings.Contains(members, "Eve") {
		t.Errorf("the members are\n%s", members)
	}
	for _, file := range []string{
		"ssh/host_ed25519",
		"tls/key.der",
		"members/4/layouts.json",
		"members/4/progress.json",
	} {
		released, err := os.ReadFile(filepath.Join("testdata", "v2", "club", file))
		check(t, err)
		if admin.read(file) != string(released) {
			t.Errorf("%s has changed", file)
		}
	}
}

func TestAStudyOfVersion2OpensWhole(t *testing.T) {
	t.Parallel()
	const study = "studies/2026-12-26-093520-jade.txt"
	learner := releasedUser(t, "v2", "learner")
	if converted := learner.output("convert", study); converted != learner.read(study) {
		t.Errorf("the study reads as\n%s", converted)
	}
	screen := learner.open(100, 30, "replay", study)
	screen.waitFor("the centre", "B4o", "a quieter try")
	// The saved review opens with the study. A new review would find other chances.
	screen.waitFor("20% → 8%, best was D3o")
}

func TestLessonProgressOfVersion2GoesOn(t *testing.T) {
	t.Parallel()
	screen := releasedUser(t, "v2", "learner").open(100, 30)
	screen.press(enter)
	screen.waitFor("tab next page")
	screen.press("\t\t")
	screen.waitFor("2 of 12 lessons", "Study board")
	screen.press(enter)
	screen.waitFor("Lesson 3 of 12: How Parallel wins")
}

func TestAProgramOfVersion2PlaysAtTodaysClub(t *testing.T) {
	t.Parallel()
	released := os.Getenv("JADEWAR_V2")
	if released == "" {
		t.Skip("JADEWAR_V2 names no binary of release 0.2.0")
	}
	admin := newUser(t)
	server := admin.club(onLoopback...)
	command := newUser(t).command(slices.Concat(server.join, []string{"-pipe", "-name=Ann"})...)
	command.Path = released
	ann := start(t, command)
	ann.await(`{"you":`)
	bo := newUser(t).member(append(server.join, "-name=Bo")...)
	ann.do("open jade -rated")
	bo.do("enter 1")
	ann.do("F6o")
	bo.do("A4x", "resign")
	ann.await(`"ratings":{"jade":{"rating":1579`)

	bo.do("tournament jade")
	ann.do("leave", "mute Bo")
	ann.writeLine("signup 1")
	ann.await("update the older jadewar")
	admin.output("club", "say", "Tea is ready")
	ann.await("Tea is ready")
}
