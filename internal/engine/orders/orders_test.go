package orders

import "testing"

func TestParse(t *testing.T) {
	for line, want := range map[string]Order{
		"attack left": AttackLeft, " Attack  RIGHT, please!": AttackRight, "Please help": Help, "ｄｅｆｅｎｄ": Defend,
		"进攻上家！": AttackLeft, "打下家": AttackRight, "自由发挥。": Free, "that didn't help": None, "": None,
	} {
		if got := Parse(line); got != want {
			t.Errorf("%q is order %d, want %d", line, got, want)
		}
	}
}
