package table

func (t *Table) deploy(s *seat, a Action) error {
	place := t.sitting.Place(s.number)
	switch {
	case t.match != nil:
		return ErrBegun
	case a.Verb == Redeploy && !place.Ready:
		return ErrNotReady
	case a.Verb != Redeploy && place.Ready:
		return ErrReady
	case a.Verb == Deploy:
		layout, err := t.game.CheckLayout(s.number, a.Text, false)
		if err != nil {
			return err
		}
		return t.amendPrivately(s, func(p *Place) { p.Layout = layout })
	case a.Verb == Start && place.Layout == "":
		return ErrNoLayout
	case a.Verb == Start:
		if _, err := t.game.CheckLayout(s.number, place.Layout, true); err != nil {
			return err
		}
	}
	if err := t.amend(s.number, func(p *Place) { p.Ready = a.Verb == Start }); err != nil {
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
