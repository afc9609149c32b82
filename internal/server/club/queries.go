package club

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/text"
	"jadewar/internal/game/record"
	"jadewar/internal/refusal"
	"jadewar/internal/server/club/store"
	"jadewar/internal/server/hall"
	"jadewar/table"
)

var (
	errNoGame      = refusal.New("no-such-game", "there is no finished game %s")
	errGameDamaged = refusal.New("game-damaged",
		"the file of game %s is missing or damaged: tell the club's administrator")
	errOtherGame = errors.New("the file does not hold the finished game that the database lists")
)

// isQuery reports whether a verb only reads. A query needs no lock, and may be answered any number of times.
func isQuery(verb table.Verb) bool {
	queries := []table.Verb{hall.Ladder, hall.Members, hall.Member, hall.Games, hall.Record, hall.Standings}
	return slices.Contains(queries, verb)
}

func (c *Club) answerQuery(m *member, a table.Action) (hall.News, error) {
	var news hall.News
	var err error
	switch a.Verb {
	case hall.Ladder:
		news.Ladder, err = c.ladder(a.Text)
	case hall.Members:
		news.Members, err = c.people()
	case hall.Member:
		news.Member, err = c.page(m, a.Text)
	case hall.Games:
		news.Games, err = c.gamesBefore(a.Text)
	case hall.Record:
		news.Record, err = c.finishedGameText(a.Text)
	case hall.Standings:
		news, err = c.standings(a.Text)
	}
	return news, err
}

func (c *Club) ladder(typedGame string) ([]hall.Standing, error) {
	game, err := parseGameName(typedGame)
	if err != nil {
		return nil, err
	}
	return c.store.Ladder(game)
}

func (c *Club) people() ([]hall.MemberInfo, error) {
	members, err := c.store.People()
	if err != nil {
		return nil, err
	}
	return c.store.WithRatings(members...)
}

// page returns the page of the member with a name, or the reader's own page if the name is empty.
func (c *Club) page(reader *member, name string) (*hall.Profile, error) {
	if name == "" {
		return c.store.Page(reader.Member)
	}
	m, err := c.findMember(name)
	if err != nil {
		return nil, err
	}
	return c.store.Page(m)
}

func (c *Club) gamesBefore(typedNumber string) ([]hall.Game, error) {
	before, err := parseNumber(cmp.Or(typedNumber, "0"))
	if err != nil {
		return nil, err
	}
	return c.store.Games(before)
}

// finishedGameText returns the contents of a finished game's file.
func (c *Club) finishedGameText(typedNumber string) (string, error) {
	number, err := parseNumber(typedNumber)
	if err != nil {
		return "", err
	}
	file, err := c.store.GameFile(number)
	if err != nil {
		return "", err
	}
	if file.Path == "" {
		return "", errNoGame.With(strconv.Itoa(number))
	}
	contents, err := c.config.Dir.readFinishedGame(file)
	if err != nil {
		c.log.Error("game not sent", "game", number, "file", file.Path, "reason", redact(err))
		return "", errGameDamaged.With(strconv.Itoa(number))
	}
	return contents, nil
}

// readFinishedGame returns the text of a game file, after checking that it holds the finished game that is listed.
// The name alone is not trusted, because the file of an unfinished war shows every rank.
func (d Dir) readFinishedGame(file store.GameFile) (string, error) {
	data, err := disk.Read(d.path(file.Path))
	if err != nil {
		return "", err
	}
	game, contents, err := record.ParseText(text.Decode(data))
	if err != nil {
		return "", err
	}
	if !isOver(game) {
		return "", errOtherGame
	}
	if view := game.Match.View(table.Onlooker); view.Game != file.Game || view.Moves != file.Moves {
		return "", errOtherGame
	}
	return contents, nil
}
