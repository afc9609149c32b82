package colour

import "testing"

func TestParse(t *testing.T) {
	for in, want := range map[string]string{
		"red": "#ff0000", "Navy Blue": "#000080", "gray50": "#7f7f7f", "AliceBlue": "#f0f8ff",
		"#A0b1C2": "#a0b1c2", "196": "#ff0000", "256": "", "#12345g": "", "reddish": "", "": "",
	} {
		c, err := Parse(in)
		if (err != nil) != (want == "") || err == nil && c.Hex() != want {
			t.Errorf("Parse(%q) = %s, %v; want %q", in, c.Hex(), err, want)
		}
	}
}
