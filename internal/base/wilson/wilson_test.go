package wilson

import "testing"

func TestShare(t *testing.T) {
	for wins, want := range map[int]string{0: "0.0% (0.0 to 1.9)", 197: "98.5% (95.7 to 99.5)", 200: "100.0% (98.1 to 100.0)"} {
		if got := Share(wins, 200); got != want {
			t.Errorf("%d of 200: got %s, want %s", wins, got, want)
		}
	}
}
