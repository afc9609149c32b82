package canvas

var asciiFor = func() map[rune]rune {
	table := map[rune]rune{}
	for ascii, symbols := range map[rune]string{
		'-': "─–—↔", '|': "│▏▕▌↕", '=': "━═", '#': "┃█■▆", '/': "╱↗↙", '\\': "╲↖↘", '.': "·…░", '*': "•★●◆",
		'<': "←◀◁‹«≤", '>': "→▶▷›»≥", '^': "↑▲△", 'v': "↓▼", 'V': "▽", 'x': "×", '+': "√", 'o': "○□",
	} {
		for _, symbol := range symbols {
			table[symbol] = ascii
		}
	}
	return table
}()

// toASCII returns the ASCII replacement for one of the symbols that the screens draw with.
func toASCII(r rune) rune {
	if ascii, found := asciiFor[r]; found {
		return ascii
	}
	const firstBoxDrawing, lastBoxDrawing = 0x2500, 0x257f
	if r >= firstBoxDrawing && r <= lastBoxDrawing {
		return '+'
	}
	return r
}

// replaceNonASCII replaces every character that is not ASCII with a question mark.
func replaceNonASCII(row []cell) {
	for x := range row {
		row[x].marks = 0
		if row[x].char == 0 || row[x].char > '~' {
			row[x].char = '?'
		}
	}
}
