package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jadewar/internal/hall"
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
		"Ann":  {"ann", "ANN", "Аnn", "Ａｎｎ", "A n n", "An\u200bn", "Ánn", "Ann\u3164", "𝐀𝐧𝐧"},
		"Bill": {"BiII", "Bi11", "BILL", "Βill"},
		"Tom":  {"T0m", "Torn", "ТОМ"},
		"张伟":   {"张 伟"},
	} {
		must(s.Add(name, Key{Digest: name}))
		for _, alike := range alikes {
			if _, err := s.Add(alike, Key{Digest: alike}); !errors.Is(err, hall.ErrNameTaken) {
				t.Errorf("%q beside %s: %v", alike, name, err)
			}
		}
	}
	for _, other := range []string{"Anna", "Bo", "张炜", "Tim"} {
		must(s.Add(other, Key{Digest: other}))
	}
	must(0, s.Remove(must(s.ByName("Ann")).ID))
	if m, _, _ := s.ByKey("Ann"); m.ID != 0 || must(s.Add("Ann", Key{Digest: "another"})).ID == 0 {
		t.Error("a removed member keeps their key or their name")
	}
}

func TestAGameIsRatedOnce(t *testing.T) {
	s, _ := open(t)
	ann, bo := must(s.Add("Ann", Key{Digest: "a"})), must(s.Add("Bo", Key{Digest: "b"}))
	must(0, s.AddBot("hard bot"))
	bot := must(s.ByName("hard bot"))
	result := Result{File: "1", Game: "war", Rated: true, Members: []int{ann.ID, bot.ID, bo.ID, bot.ID}, Scores: []float64{1, 0, 0, 0}}
	if first, second := must(s.Finish(result)), must(s.Finish(result)); first.Players[0].Change <= 0 || second != nil {
		t.Errorf("it is listed as %+v, and then as %+v", first, second)
	}
	result.File, result.Rated = "2", false
	must(s.Finish(result))
	if got := fmt.Sprint(must(s.Ladder("war"))); got != "[{Ann {1559 1 true} false} {Bo {1441 1 true} false} {hard bot {1382 1 true} true}]" {
		t.Errorf("the ladder is %s", got)
	}
	if page := must(s.Page(ann)); fmt.Sprint(page.History, page.Partners, len(page.Games)) != "map[war:[1559]] [{Bo 2 2}] 2" {
		t.Errorf("Ann's page is %+v", page)
	}
}

func TestTablesTakeTheLowestFreeNumber(t *testing.T) {
	s, _ := open(t)
	first, second := must(s.AddTable(false)), must(s.AddTable(true))
	must(0, s.DropTable(first.ID))
	if got := fmt.Sprint(second, must(s.AddTable(false)), must(s.AddTable(false))); got != "{2 2 true false} {3 1 false false} {4 3 false false}" {
		t.Error(got)
	}
}

func TestANewerDatabaseIsRefusedUntouched(t *testing.T) {
	s, path := open(t)
	must(0, s.exec("PRAGMA user_version = 99"))
	s.Close()
	before := must(os.ReadFile(path))
	if _, err := Open(path); err == nil || !strings.Contains(err.Error(), "use a newer jadewar") || !bytes.Equal(before, must(os.ReadFile(path))) {
		t.Errorf("opening it gave %v", err)
	}
}

func TestAFullDatabaseRefusesAndLosesNothing(t *testing.T) {
	s, _ := open(t)
	s.db.SetMaxOpenConns(1)
	must(0, s.exec("PRAGMA max_page_count = 1"))
	var added int
	for ; added < MostMembers; added++ {
		if _, err := s.Add(fmt.Sprint("m", strings.Repeat("x", added%20), added/20), Key{Digest: fmt.Sprint(added)}); err != nil {
			break
		}
	}
	if members := must(s.Members()); added == MostMembers || len(members) != added || must(one[int](s.db, "SELECT count(*) FROM keys")) != added {
		t.Errorf("%d were added, and %d are there", added, len(members))
	}
}
