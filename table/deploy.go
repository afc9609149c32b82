package table

func (t *Table) deploy(s *seat, draft string) error {
	layout, err := t.game.CheckLayout(s.number, draft, false)
	if err != nil {
		return err
	}
	return t.amendPrivately(s, func(p *Place) { p.Layout = layout })
}

func (t *Table) setReady(seat int, ready bool) error {
	if err := t.amend(seat, func(p *Place) { p.Ready = ready }); err != nil {
		return err
	}
	t.publish(Update{})
	return nil
}

// amendPrivately makes a change of which nobody else hears, not even that it happened.
func (t *Table) amendPrivately(s *seat, edit func(*Place)) error {
	if err := t.amend(s.number, edit); err != nil {
		return err
	}
	if !s.gone {
		s.push(Update{State: t.state(s.number)})
	}
	return nil
}
