package club

import (
	"errors"
	"regexp"
	"strings"
	"testing"
	"time"

	"jadewar/internal/server/hall"
	"jadewar/net"
	"jadewar/table"
)

func (w *fixture) admin() *Admin {
	admin := must(OpenAdmin(w.dir))
	w.Cleanup(admin.Close)
	return admin
}

func TestAWordLetsAMemberBackInOnce(t *testing.T) {
	withFixture(t, func(w *fixture) {
		w.connect("Ann")
		comeWith := func(token, word string) error {
			_, err := w.Admit(net.Arrival{Guest: table.Guest{Token: token}, Word: word})
			return err
		}
		expired := must(w.admin().NewWord("ann"))
		w.crash()
		w.advance(recoveryWordLifetime + time.Second)
		w.start()
		if err := comeWith("late", expired); !errors.Is(err, net.ErrWord) {
			t.Errorf("an expired word gives %v", err)
		}
		word := must(w.admin().NewWord("Ann"))
		must(0, comeWith("new", word))
		if _, name, _ := w.Home("new"); name != "Ann" || !errors.Is(comeWith("another", word), net.ErrWord) {
			t.Errorf("the word let in %q, or works twice", name)
		}
		if _, err := w.admin().NewWord("hard bot"); !errors.Is(err, errNoMember) {
			t.Errorf("a word for a bot gives %v", err)
		}
	})
}

// playRated plays a rated game that the second player loses.
func playRated(winner, loser *person) {
	winner.mustDo("open jade -rated")
	loser.mustDo("enter 1")
	playOpening(winner, loser)
	loser.mustDo("resign", "leave")
	winner.mustDo("leave")
}

func TestVoidingLeavesTheRatingsAsIfTheGameHadNotBeenPlayed(t *testing.T) {
	evening := func(hasVoidGame bool) (ladder string, latest []hall.Score) {
		withFixture(t, func(w *fixture) {
			ann, bo, chen, dee := w.connect("Ann"), w.connect("Bo"), w.connect("Chen"), w.connect("Dee")
			playRated(ann, bo)
			if hasVoidGame {
				playRated(dee, ann)
			}
			playRated(chen, ann)
			if hasVoidGame {
				must(0, w.admin().Void(2))
				if err := w.admin().Void(2); !errors.Is(err, errNoGameToVoid) {
					t.Errorf("voiding it again gives %v", err)
				}
				w.advance(time.Second)
			}
			you := ann.latest(func(n hall.News) bool { return n.You != nil }).You
			if len(ann.games()) != 2 || you.Ratings["jade"].Games != 2 {
				t.Errorf("Ann has %+v, from %+v", you, ann.games())
			}
			ladder, latest = ann.ladder("jade"), ann.games()[0].Players
		})
		return ladder, latest
	}
	got, gotScores := evening(true)
	want, wantScores := evening(false)
	if got != want || gotScores[0] != wantScores[0] {
		t.Errorf("got %s and %v, want %s and %v", got, gotScores, want, wantScores)
	}
}

func TestAnAnnouncementReachesEveryMemberOnce(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo, chen := w.connect("Ann"), w.connect("Bo"), w.connect("Chen")
		ann.mustDo("open war -rated")
		bo.mustDo("jade challenge Ann", "board 1")
		must(0, w.admin().Say("Tea is ready"))
		w.advance(time.Second)
		w.kill()
		for _, p := range []*person{ann, bo, chen} {
			p.state().reconnect()
			w.advance(time.Second)
			if count := strings.Count(p.receivedText(), "Tea is ready"); count != 1 {
				t.Errorf("%s was told %d times", p.name, count)
			}
		}
	})
}

func TestATournamentsResultsAreExportedAndCanBeVoided(t *testing.T) {
	withFixture(t, func(w *fixture) {
		people := w.beginTournament("jade -rounds=1", "安", "=1+1", "Bo, \"B\"")
		resignInTurn(people...)
		csv := regexp.MustCompile(`\d{4}-[^,]*`).ReplaceAllString(string(must(w.admin().ResultsCSV(1))), "TIME")
		const want = "\ufeffnumber,ended,game,tournament,round,kind,rated,moves," +
			"player1,score1,player2,score2,player3,score3,player4,score4\n" +
			"1,TIME,jade,1,1,played,false,0,'=1+1,0,\"Bo, \"\"B\"\"\",1,,,,\n" +
			",,jade,1,1,bye,false,0,安,0,,,,,,\n"
		if csv != want {
			t.Errorf("the results are\n%s", csv)
		}
		must(0, w.admin().Void(1))
		if got := people[0].standings(); strings.Contains(got, "/1") || people[0].tournament().Entrants[0].Points != 0 {
			t.Error(got)
		}
	})
}

func TestANameStaysTextInASpreadsheet(t *testing.T) {
	for name, want := range map[string]string{
		"Ann": "Ann", "P1": "P1", "May": "May", "李明": "李明", "Trueman": "Trueman",
		"=cmd": "'=cmd", "+1": "'+1", "@a": "'@a", "＝1": "'＝1", "007": "'007", "1/2": "'1/2",
		"TRUE": "'TRUE", "March 1": "'March 1", "a;=1": "a;'=1", ";;=1": ";;'=1",
	} {
		if got := asSpreadsheetText(name); got != want {
			t.Errorf("%q becomes %q", name, got)
		}
	}
}
