package club

import (
	"cmp"
	"strconv"
	"strings"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/text"
	"jadewar/internal/catalog"
	"jadewar/internal/hall"
	"jadewar/internal/refusal"
	"jadewar/table"
)

// actionsASecond bounds what one member asks of the club itself, in bursts of five times as many.
const actionsASecond = 20

var (
	errInHall  = refusal.New("in-hall", "that is for a table, and you are in the hall: open, enter or watch one")
	errTooFast = refusal.New("too-fast", "that is too much at once: wait a moment")
	errNumber  = refusal.New("number", "%s is not a number")
	errNoGame  = refusal.New("no-such-game", "there is no finished game %s")
)

func number(typed string) (int, error) {
	n, err := strconv.Atoi(text.Fold(typed))
	if err != nil || n < 0 {
		return 0, errNumber.With(text.Quote(typed))
	}
	return n, nil
}

// gameNamed returns the name of a game, as it was typed.
func gameNamed(typed string) (string, error) {
	name := text.Fold(strings.TrimSpace(typed))
	_, err := catalog.Open(table.Setup{Game: name})
	return name, err
}

// act carries out whatever a member sends that is not for a table at which they play.
func (c *Club) act(v *visit, a table.Action) error {
	if a.Verb == table.Type {
		return nil
	}
	if !v.member.actions.Allow() {
		return errTooFast
	}
	if a.Verb == hall.Bring {
		return c.config.TakeIn(c.config.Dir.home(v.member.ID), a.Text)
	}
	if news, asked, err := c.lookUp(v.member, a); asked {
		if err == nil {
			v.tell(news)
		}
		return c.notSaved(err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	m := v.member
	switch {
	case m.visit != v:
		return table.ErrClosed
	case a.ID != 0 && a.ID == m.last.ID && m.last.Refusal != nil:
		return m.last.Refusal
	case a.ID != 0 && a.ID <= m.last.ID:
		return nil
	}
	err := c.notSaved(c.change(m, a))
	if m.last = (table.Answer{ID: max(a.ID, m.last.ID)}); err != nil {
		m.last.Refusal = refusal.From(err)
	}
	return err
}

// lookUp answers an action that changes nothing, and so needs no lock.
func (c *Club) lookUp(m *member, a table.Action) (news hall.News, asked bool, err error) {
	switch a.Verb {
	case hall.Ladder:
		var game string
		if game, err = gameNamed(a.Text); err == nil {
			news.Ladder, err = c.store.Ladder(game)
		}
	case hall.Members:
		news.Members, err = c.people()
	case hall.Member:
		news.Member, err = c.page(cmp.Or(a.Text, m.Name))
	case hall.Games:
		var before int
		if before, err = number(cmp.Or(a.Text, "0")); err == nil {
			news.Games, err = c.store.Games(before)
		}
	case hall.Record:
		news.Record, err = c.record(a.Text)
	default:
		return news, false, nil
	}
	return news, true, err
}

func (c *Club) people() ([]hall.Person, error) {
	members, err := c.store.Members()
	if err != nil {
		return nil, err
	}
	return c.store.People(members...)
}

func (c *Club) page(name string) (*hall.Page, error) {
	m, err := c.find(name)
	if err != nil {
		return nil, err
	}
	page, err := c.store.Page(m)
	return &page, err
}

// record returns the file of a game. Only finished ones are listed, so it hides nothing.
func (c *Club) record(typed string) (string, error) {
	game, err := number(typed)
	if err != nil {
		return "", err
	}
	file, err := c.store.File(game)
	if err != nil {
		return "", err
	}
	data, err := disk.Read(c.config.Dir.path(file))
	if file == "" || err != nil {
		return "", errNoGame.With(strconv.Itoa(game))
	}
	return text.Decode(data), nil
}

func (c *Club) change(m *member, a table.Action) error {
	switch inHall := m.place == (hall.Place{}); {
	case a.Verb == hall.Open:
		return c.open(m, a.Text)
	case a.Verb == hall.Enter:
		return c.enterTyped(m, a.Text)
	case a.Verb == hall.Watch:
		return c.watch(m, a.Text)
	case a.Verb == hall.Find:
		return c.findGame(m, a.Text)
	case a.Verb == hall.Invite:
		return c.invite(m, a.Text)
	case a.Verb == hall.Visit:
		return c.visitBoard(m, a.Text)
	case a.Verb == hall.Word:
		m.visit.tell(hall.News{Word: c.newWord(m)})
		return nil
	case a.Verb == hall.Jade:
		said, err := c.correspond(m.Member, a.Text)
		if err == nil {
			m.visit.tell(hall.News{Jade: said})
		}
		return err
	case a.Verb == table.Quit && inHall:
		c.end(m.visit, table.ErrLeft)
		return nil
	case a.Verb == hall.Leave, a.Verb == table.Quit:
		return c.leave(m)
	case m.place.Board != 0:
		return c.actAtBoard(m, a)
	case a.Verb == table.Say:
		return c.speak(m, a.Text)
	case inHall:
		return errInHall
	case a.Verb == table.Sit:
		return c.enterTyped(m, strconv.Itoa(m.place.Table)+" "+a.Text)
	}
	return table.ErrOnlooker
}
