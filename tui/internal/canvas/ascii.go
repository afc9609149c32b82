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

// plain returns the ASCII stand-in for one of the symbols that the screens draw with.
func plain(r rune) rune {
	if ascii, found := asciiFor[r]; found {
		return ascii
	}
	if r >= 0x2500 && r <= 0x257f {
		return '+'
	}
	return r
}

func questionMarks(row []cell) {
	for x := range row {
		row[x].marks = 0
		if row[x].char == 0 || row[x].char > '~' {
			row[x].char = '?'
		}
	}
}
