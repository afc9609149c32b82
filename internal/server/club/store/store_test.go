package store

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"jadewar/internal/server/club/rating"
	"jadewar/internal/server/hall"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t testing.TB) (*Store, string) {
	path := filepath.Join(t.TempDir(), "a club?#%.db")
	s := must(Open(path))
	t.Cleanup(s.Close)
	return s, path
}

func TestANameBelongsToItsMember(t *testing.T) {
	s, _ := open(t)
	for name, alikes := range map[string][]string{
		"Ann":    {"ann", "ANN", "Аnn", "Ａｎｎ", "A n n", "An\u200bn", "Ann\u3164", "𝐀𝐧𝐧"},
		"Bill":   {"BiII", "Bi11", "BILL", "Βill"},
		"Tom":    {"T0m", "Torn", "ТОМ"},
		"张伟":     {"张 伟", "张\ufe00伟"},
		"Alice":  {"Ali\u03f2e", "ALICE", "AIice"},
		"Chen":   {"\u03f9hen"},
		"Иван":   {"ИВАН", "иван"},
		"Straße": {"STRASSE"},
		"Σοφός":  {"ΣΟΦΌΣ"},
		"José":   {"Jose\u0301", "JOSÉ"},
	} {
		must(s.AddMember(name, Key{Digest: name}))
		for _, alike := range alikes {
			if _, err := s.AddMember(alike, Key{Digest: alike}); !errors.Is(err, hall.ErrNameTaken) {
				t.Errorf("%q beside %s: %v", alike, name, err)
			}
		}
	}
	for _, other := range []string{
		"Anna", "Bo", "张炜", "Tim", "Jose", "けん", "げん", "राम", "रामू", "Má", "Mà", "Ali", "All",
	} {
		must(s.AddMember(other, Key{Digest: other}))
	}
	must(0, s.RemoveMember(must(s.MemberByName("Ann")).ID))
	if m, _, _ := s.MemberByKey("Ann"); m.ID != 0 || must(s.AddMember("Ann", Key{Digest: "another"})).ID == 0 {
		t.Error("a removed member keeps their key or their name")
	}
}

func TestAGameIsRatedOnce(t *testing.T) {
	s, _ := open(t)
	ann, bo := must(s.AddMember("Ann", Key{Digest: "a"})), must(s.AddMember("Bo", Key{Digest: "b"}))
	bot := must(s.EnsureBot("hard bot", map[string]rating.Skill{"war": rating.Fixed(1500)}))
	result := Result{
		File:    "1",
		Game:    "war",
		Rated:   true,
		Members: []int{ann.ID, bot.ID, bo.ID, bot.ID},
		Scores:  []float64{1, 0, 0, 0},
	}
	first, second := must(s.AddResult(result)), must(s.AddResult(result))
	if first.Players[0].Change <= 0 || second != nil {
		t.Errorf("it is listed as %+v, and then as %+v", first, second)
	}
	result.File, result.Rated = "2", false
	must(s.AddResult(result))
	got := fmt.Sprint(must(s.Ladder("war")))
	if got != "[{Ann {1579 1 true} false} {hard bot {1500 1 false} true} {Bo {1421 1 true} false}]" {
		t.Errorf("the ladder is %s", got)
	}
	page := must(s.Page(ann))
	if fmt.Sprint(page.History, page.Partners, len(page.Games)) != "map[war:[1579]] [{Bo 2 2}] 2" {
		t.Errorf("Ann's page is %+v", page)
	}
}

func TestABotHasItsFixedRatingAndLeavesAPersonTheirName(t *testing.T) {
	s, _ := open(t)
	person := must(s.AddMember("level 3 bot", Key{Digest: "a"}))
	bot := must(s.EnsureBot("level 3 bot", map[string]rating.Skill{"jade": rating.Fixed(900)}))
	if ladder := must(s.Ladder("jade")); len(ladder) > 0 {
		t.Errorf("before any game the ladder is %v", ladder)
	}
	lost := Result{File: "1", Game: "jade", Rated: true, Members: []int{person.ID, bot.ID}, Scores: []float64{0, 1}}
	must(s.AddResult(lost))
	// A later version may give the bot another rating.
	again := must(s.EnsureBot("level 3 bot", map[string]rating.Skill{"jade": rating.Fixed(2000)}))
	first := fmt.Sprint(must(s.Ladder("jade"))[0])
	if again != bot || first != "{level 3 bot* {2000 1 false} true}" {
		t.Errorf("the bot is %+v, and the ladder starts with %s", again, first)
	}
}

func TestTablesTakeTheLowestFreeNumber(t *testing.T) {
	s, _ := open(t)
	first, second := must(s.AddTable(Table{})), must(s.AddTable(Table{}))
	must(0, s.DeleteTable(first.ID))
	var got [][2]int
	for _, added := range []Table{second, must(s.AddTable(Table{})), must(s.AddTable(Table{}))} {
		got = append(got, [2]int{added.ID, added.Number})
	}
	if fmt.Sprint(got) != "[[2 2] [3 1] [4 3]]" {
		t.Errorf("the IDs and numbers are %v", got)
	}
}

func TestMigrationKeepsMembersWhoseNamesNowLookAlike(t *testing.T) {
	path := filepath.Join(t.TempDir(), "club.db")
	old := must(sql.Open("sqlite", dataSourceName(path)))
	must(old.Exec(string(must(migrations.ReadFile("migrations/001-club.sql"))) + `; PRAGMA user_version = 1;
		INSERT INTO members (name, look) VALUES ('Иван', 'a'), ('ИВАН', 'b'), ('けん', 'けん'), ('Gone', NULL)`))
	must(0, old.Close())

	s := must(Open(path))
	defer s.Close()
	for id, name := range []string{"Иван", "ИВАН", "けん"} {
		if m := must(s.MemberByName(name)); m.ID != id+1 || m.SeatToken != fmt.Sprint("member ", id+1) {
			t.Errorf("%s is found as %+v", name, m)
		}
	}
	must(s.AddMember("げん", Key{Digest: "a"}))
	must(s.AddMember("Gone", Key{Digest: "b"}))
	must(0, s.RemoveMember(1))
	if _, err := s.AddMember("иван", Key{Digest: "c"}); !errors.Is(err, hall.ErrNameTaken) {
		t.Errorf("a third spelling of the name gives %v", err)
	}
}

// A Windows path on a server starts with two slashes, and Unix accepts those too.
func TestAPathMayStartWithTwoSlashes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no server to put the file on")
	}
	must(Open("/" + filepath.Join(t.TempDir(), "club.db"))).Close()
}

func TestANewerDatabaseIsRefusedUntouched(t *testing.T) {
	s, path := open(t)
	must(0, exec(s.db, "PRAGMA user_version = 99"))
	s.Close()
	before := must(os.ReadFile(path))
	_, err := Open(path)
	if err == nil || !strings.Contains(err.Error(), "use a newer jadewar") ||
		!bytes.Equal(before, must(os.ReadFile(path))) {
		t.Errorf("opening it gave %v", err)
	}
}

func TestAFullDatabaseRefusesAndLosesNothing(t *testing.T) {
	s, _ := open(t)
	s.db.SetMaxOpenConns(1)
	must(0, exec(s.db, "PRAGMA max_page_count = 1"))
	var added int
	for ; added < MaxMembers; added++ {
		_, err := s.AddMember(fmt.Sprint("m", strings.Repeat("x", added%20), added/20), Key{Digest: fmt.Sprint(added)})
		if err != nil {
			break
		}
	}
	members := must(s.People())
	if added == MaxMembers || len(members) != added ||
		must(queryValue[int](s.db, "SELECT count(*) FROM keys")) != added {
		t.Errorf("%d were added, and %d are there", added, len(members))
	}
}
