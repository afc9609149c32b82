package opponents

import (
	"testing"

	"jadewar/table"
)

func TestSuggest(t *testing.T) {
	for name, c := range map[string]struct {
		results []Result
		want    Suggestion
	}{
		"a newcomer":                {nil, Suggestion{}},
		"one win":                   {[]Result{{3, Won}, {3, Lost}}, Suggestion{3, 0}},
		"two wins":                  {[]Result{{3, Won}, {3, Won}, {3, Lost}}, Suggestion{4, 1}},
		"two wins at two levels":    {[]Result{{4, Won}, {3, Won}, {3, Won}}, Suggestion{4, 0}},
		"two losses":                {[]Result{{3, Lost}, {3, Lost}}, Suggestion{2, -1}},
		"two draws":                 {[]Result{{3, Drawn}, {3, Drawn}}, Suggestion{3, 0}},
		"two wins at the top":       {[]Result{{8, Won}, {8, Won}}, Suggestion{8, 0}},
		"two losses at the bottom":  {[]Result{{1, Lost}, {1, Lost}}, Suggestion{1, 0}},
		"a level of their own pick": {[]Result{{7, Lost}, {1, Won}}, Suggestion{7, 0}},
	} {
		if got := Suggest(c.results); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestOnlyAGameAgainstBotsOfOneLevelHasAResult(t *testing.T) {
	for _, c := range []struct {
		displays []table.Display
		winners  []int
		want     Result
	}{
		{[]table.Display{table.Here, "bot:3", table.BotHard, "bot:3"}, []int{0, 2}, Result{3, Won}},
		{[]table.Display{table.Here, table.BotEasy}, []int{1}, Result{2, Lost}},
		{[]table.Display{table.Here, table.BotHard}, nil, Result{8, Drawn}},
		{[]table.Display{table.Here, "bot:3", table.BotHard, "bot:4"}, []int{0, 2}, Result{}},
		{[]table.Display{table.Here, table.LAN}, []int{0}, Result{}},
	} {
		state := &table.State{View: new(table.View)}
		state.View.Over = true
		state.View.Winners = c.winners
		for seat, display := range c.displays {
			state.Players = append(state.Players, table.Player{Seat: seat, Display: display})
		}
		if got, counts := ResultOf(state, 0); got != c.want || counts != (c.want != Result{}) {
			t.Errorf("%v: got %+v and %v, want %+v", c.displays, got, counts, c.want)
		}
	}
}
