package study

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"jadewar/internal/engine"
	"jadewar/internal/learning/study"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// botPace is the least time between two moves of the bots, so that they can be followed.
const botPace = 400 * time.Millisecond

var errNotInGame = refusal.New("not-in-game", "people can play on only from a position of the saved game")

// bots play every seat but one, and their moves go into the tree.
type bots struct {
	level table.Display // "" when they do not play
	seat  int           // the player's
	task  boardui.Task
}

func (s *Screen) playOnCommand() boardui.Command {
	return boardui.Bind("b", s.T("play on"), s.playOn).
		Unless(cmp.Or(s.forbidden(), boardui.ErrIf(s.mirror.Over(), table.ErrOver)))
}

// playingOnCommands are all the screen's while the bots play: those of a game.
func (s *Screen) playingOnCommands() []boardui.Command {
	stop := boardui.Bind("b", s.T("stop the bots"), func() {
		s.bots.level, s.notes.Aiming = "", false
		s.bots.task.Stop()
		s.lookAs(s.viewer)
	})
	return slices.Concat([]boardui.Command{
		stop,
		boardui.Bind("u", s.T("undo"), func() { s.visit(s.ownLastMove().Parent) }).
			Unless(boardui.ErrIf(s.ownLastMove() == nil, table.ErrNoUndo)),
		boardui.Bind("h", s.T("hint"), s.hint).Unless(boardui.ErrIf(s.mirror.Over(), table.ErrOver)),
	}, s.board.Commands(), []boardui.Command{
		boardui.Bind("esc", s.T("stop the bots"), s.Click(stop)).HelpOnly(), view.TypeCommand(s.Context.Context, s),
		s.SettingsCommand().Before(s.rest), s.BackCommand(s), s.HelpCommand(s.board.Legend),
	})
}

func (s *Screen) ownLastMove() *study.Node {
	for _, n := range slices.Backward(s.line[1 : s.at+1]) {
		if n.Verb == table.Move && n.Seat == s.bots.seat {
			return n
		}
	}
	return nil
}

func (s *Screen) playersTurn() bool { return s.mirror.View.OnTurn(s.bots.seat) }

func (s *Screen) hint() {
	if !s.playersTurn() {
		return
	}
	position := s.study.Mirror(s.node(), s.bots.seat)
	s.bots.task.Start(s.Context.Context, func(ctx context.Context, _ func(boardui.Then)) boardui.Then {
		move, reason, err := engine.DefaultHint(ctx, position)
		return func() {
			if s.ShowError(err); err == nil {
				s.board.Suggest(move)
				s.Send(ui.StatusMsg{Text: view.Hint(s.Language, s.game, &position.State, move, reason)})
			}
		}
	})
}

// side names a seat by its role, where the game has those.
func (s *Screen) side(seat int) string {
	return boardui.Pick(s.traits.HasSecrets(), s.name(seat), view.Side(s.Language, s.game, &s.mirror.State, seat))
}

func (s *Screen) playOn() {
	s.player.way = 0
	seat := boardui.Pick(s.viewer >= 0, s.viewer, *s.mirror.View.Turn)
	against := func(keys string, level table.Display) boardui.Command {
		return boardui.Bind(keys, view.DisplayName(s.Language, level), func() {
			s.bots.level, s.bots.seat, s.notes.Aiming, s.analysis.on = level, seat, true, false
			s.lookAs(boardui.Pick(s.traits.HasSecrets(), seat, table.Referee))
			s.answer()
		})
	}
	people := boardui.Bind("k", s.T("people at this keyboard, in a new game"), func() {
		players := slices.Clone(s.study.State(s.node(), table.Onlooker).Players)
		for i := range players {
			players[i].Display = table.Here
		}
		s.rest()
		s.PlayOrRefuse(s.replay.PlayOn(s.node().SourceSteps, players))
	})
	answers := []boardui.Command{
		against("e", table.BotEasy),
		against("n b enter", table.BotNormal),
		against("h", table.BotHard),
	}
	if s.replay.PlayOn != nil {
		answers = append(answers, people.Unless(boardui.ErrIf(s.node().SourceSteps < 0, errNotInGame)))
	}
	s.Ask(
		s.T("Play on from here"),
		s.T(
			"You play for %s. Who plays the rest? A game against bots becomes a variation of this study.",
			s.side(seat),
		),
		append(answers, s.Cancel())...)
}

// answer has the bots move, until it is the player's turn.
func (s *Screen) answer() {
	s.bots.task.Stop()
	turn, n, level := s.mirror.View.Turn, s.node(), s.bots.level
	if level == "" || turn == nil || *turn == s.bots.seat {
		return
	}
	position, due := s.study.Mirror(n, *turn), s.Now().Add(botPace)
	s.bots.task.Start(s.Context.Context, func(ctx context.Context, _ func(boardui.Then)) boardui.Then {
		move, err := engine.Move(ctx, position, level, engine.Limits{}, rand.Uint64())
		return func() {
			if s.ShowError(err); err != nil {
				return
			}
			s.After(due.Sub(s.Now()), func() {
				if s.IsOpen(s) && !s.Hidden(s) && s.node() == n && s.bots.level != "" {
					s.play(move)
				}
			})
		}
	})
	s.think()
}
