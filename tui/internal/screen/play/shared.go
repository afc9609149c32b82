package play

// SharesKeyboard implements [view.Stage].
func (p *Screen) SharesKeyboard() bool { return len(p.seats) > 1 || p.sitting.FaceDown }
