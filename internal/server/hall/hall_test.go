package hall

import (
	"strings"
	"testing"

	"jadewar/table"
)

func TestNoTextFromAClubCanSteerATerminal(t *testing.T) {
	const bad = "a\x1b[2J\u202eb"
	person := MemberInfo{Name: bad, Ratings: map[string]Rating{bad: {}}}
	sent := News{
		At: &Location{
			Reason: table.ErrQuit.With(bad),
		},
		You:       &You{MemberInfo: person, Boards: []Board{{Opponent: bad}}},
		Onlookers: []string{bad},
		Club: &Hall{
			Name:   bad,
			Online: []MemberInfo{person},
			Tables: []Table{
				{
					Setup:   table.Setup{Options: map[string]string{bad: bad}},
					Players: []table.Player{{Name: bad, Display: bad}},
				},
			},
		},
		Member: &Profile{History: map[string][]int{bad: {1}}, Games: []Game{{Players: []Score{{Name: bad}}}}},
		Word:   bad,
	}
	got, found := ReadNews(sent.Update())
	again := string(got.Update().Club)
	if !found || strings.Contains(again, `\u001b`) || strings.Contains(again, "\u202e") ||
		got.You.Name == "" {
		t.Errorf("it reads as %s", again)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(
		[]byte(
			`{"at":{"why":{"code":"x","args":["y"]}},` +
				`"club":{"tables":[{"setup":{"options":{"a":"b"}}}]},"member":{"history":{"":null}}}`,
		),
	)
	f.Fuzz(func(t *testing.T, data []byte) {
		n, found := ReadNews(table.Update{Club: data})
		if found && n.Talk != nil && strings.ContainsRune(n.Talk.Text, '\x1b') {
			t.Errorf("the talk is %q", n.Talk.Text)
		}
	})
}

func TestLines(t *testing.T) {
	for line, want := range map[string]table.Action{
		"  ＥＮＴＥＲ\u30003  1": {Verb: Enter, Text: "3 1"}, "invite Ann Lee": {Verb: Invite, Text: "Ann Lee"},
		"say open the door": {Verb: table.Say, Text: "open the door"}, "F6o": {Verb: table.Move, Text: "F6o"},
	} {
		if got := ParseAction(line); got != want {
			t.Errorf("%q is %+v", line, got)
		}
	}
	got := OpenText(table.Setup{Game: "war", Options: map[string]string{"rules": "modern", "players": "2"}})
	if got != "war -rules=modern -two" {
		t.Error(got)
	}
}
