package play

import "strings"

// glyphs is a dot-matrix font for the characters of a join code. Each glyph is seven rows of five dots, from the top.
var glyphs = map[rune]string{
	'2': ".###. #...# ....# ...#. ..#.. .#... #####",
	'3': "####. ....# ....# .###. ....# ....# ####.",
	'4': "...#. ..##. .#.#. #..#. ##### ...#. ...#.",
	'5': "##### #.... ####. ....# ....# #...# .###.",
	'6': "..##. .#... #.... ####. #...# #...# .###.",
	'7': "##### ....# ...#. ..#.. .#... .#... .#...",
	'8': ".###. #...# #...# .###. #...# #...# .###.",
	'9': ".###. #...# #...# .#### ....# ...#. .##..",
	'A': ".###. #...# #...# ##### #...# #...# #...#",
	'B': "####. #...# #...# ####. #...# #...# ####.",
	'C': ".###. #...# #.... #.... #.... #...# .###.",
	'D': "###.. #..#. #...# #...# #...# #..#. ###..",
	'E': "##### #.... #.... ####. #.... #.... #####",
	'F': "##### #.... #.... ####. #.... #.... #....",
	'G': ".###. #...# #.... #.### #...# #...# .####",
	'H': "#...# #...# #...# ##### #...# #...# #...#",
	'J': "..### ...#. ...#. ...#. ...#. #..#. .##..",
	'K': "#...# #..#. #.#.. ##... #.#.. #..#. #...#",
	'M': "#...# ##.## #.#.# #.#.# #...# #...# #...#",
	'N': "#...# #...# ##..# #.#.# #..## #...# #...#",
	'P': "####. #...# #...# ####. #.... #.... #....",
	'Q': ".###. #...# #...# #...# #.#.# #..#. .##.#",
	'R': "####. #...# #...# ####. #.#.. #..#. #...#",
	'S': ".#### #.... #.... .###. ....# ....# ####.",
	'T': "##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#..",
	'U': "#...# #...# #...# #...# #...# #...# .###.",
	'V': "#...# #...# #...# #...# #...# .#.#. ..#..",
	'W': "#...# #...# #...# #.#.# #.#.# ##.## #...#",
	'X': "#...# #...# .#.#. ..#.. .#.#. #...# #...#",
	'Y': "#...# #...# .#.#. ..#.. ..#.. ..#.. ..#..",
	'Z': "##### ....# ...#. ..#.. .#... #.... #####",
}

// largeCode draws a join code so that it can be read from across a room. Each line of text holds two rows of dots.
// It reports false if the text is not a join code.
func largeCode(code string) (string, bool) {
	const codeLength, groupLength, height = 8, 4, 4
	if len(code) != codeLength {
		return "", false
	}
	lines := make([]string, height)
	for i, char := range code {
		glyph, found := glyphs[char]
		if !found {
			return "", false
		}
		gap := "  "
		switch i {
		case 0:
			gap = ""
		case groupLength:
			gap = "     "
		}
		rows := append(strings.Fields(glyph), ".....")
		for y := range lines {
			lines[y] += gap + halfBlocks(rows[2*y], rows[2*y+1])
		}
	}
	return strings.Join(lines, "\n"), true
}

// halfBlocks draws two rows of dots as one line of text.
func halfBlocks(upper, lower string) string {
	var line strings.Builder
	for x := range len(upper) {
		switch {
		case upper[x] == '#' && lower[x] == '#':
			line.WriteRune('█')
		case upper[x] == '#':
			line.WriteRune('▀')
		case lower[x] == '#':
			line.WriteRune('▄')
		default:
			line.WriteRune(' ')
		}
	}
	return line.String()
}
