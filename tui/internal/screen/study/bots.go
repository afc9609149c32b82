package study

import (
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

// minBotInterval is the least time between two moves of the bots, so that they can be followed.
const minBotInterval = 400 * time.Millisecond

var errNotInGame = refusal.New("not-in-game", "people can play on only from a position of the saved game")

// bots play every seat but one, and their moves go into the tree.
type bots struct {
	level table.Display // "" when they do not play
	seat  int           // the seat that the user plays
	task  boardui.Task
}

func (s *Screen) playOnCommand() boardui.Command {
	return boardui.Bind("b", s.T("play on"), s.playOn).
		Unless(s.orGameOver(s.engineRefusal()))
}

// dismissBots ends the game against the bots. Its moves stay in the study.
func (s *Screen) dismissBots() {
	s.bots.level = ""
	s.bots.task.Stop()
	s.annotations.Aiming = false
}

// playingOnCommands returns the commands of a game, which replace the study's while the bots play.
func (s *Screen) playingOnCommands() []boardui.Command {
	stop := boardui.Bind("b", s.T("stop the bots"), func() {
		s.dismissBots()
		s.setViewer(s.viewer)
	})
	return slices.Concat([]boardui.Command{
		stop,
		boardui.Bind("u", s.T("undo"), func() { s.visit(s.ownLastMove().Parent) }).
			Unless(boardui.ErrIf(s.ownLastMove() == nil, table.ErrNoUndo)),
		boardui.Bind("h", s.T("hint"), s.hint).Unless(boardui.ErrIf(s.mirror.Over(), table.ErrOver)),
	}, s.board.Commands(), []boardui.Command{
		boardui.Bind("esc", s.T("stop the bots"), s.Click(stop)).HelpOnly(), view.TypeCommand(s.Context.Context, s),
		s.SettingsCommand().Before(s.pause), s.BackCommand(s), s.HelpCommand(s.board.Legend),
	})
}

func (s *Screen) ownLastMove() *study.Node {
	for _, n := range slices.Backward(s.line[1 : s.index+1]) {
		if n.Verb == table.Move && n.Seat == s.bots.seat {
			return n
		}
	}
	return nil
}

func (s *Screen) isPlayersTurn() bool { return s.mirror.View.OnTurn(s.bots.seat) }

func (s *Screen) hint() {
	if !s.isPlayersTurn() {
		return
	}
	position := s.mirrorWithNames(s.node(), s.bots.seat)
	s.bots.task.Start(s.Context.Context, func(ctx context.Context, _ func(boardui.Then)) boardui.Then {
		move, outlook, err := engine.DefaultHint(ctx, position)
		return func() {
			if err != nil {
				s.ShowError(err)
				return
			}
			s.board.Suggest(move)
			s.Send(ui.StatusMsg{Text: view.Hint(s.Language, s.game, position, move, outlook)})
		}
	})
}

// sideName returns a seat's role if the game has roles, and otherwise its player's name.
func (s *Screen) sideName(seat int) string {
	if s.traits.HasSecrets() {
		return s.name(seat)
	}
	return view.Side(s.Language, s.game, &s.mirror.State, seat)
}

// playOn asks who should play the other seats from the position that is shown.
func (s *Screen) playOn() {
	s.playback.direction = 0
	seat := s.viewer
	if seat < 0 {
		seat = *s.mirror.View.Turn
	}
	against := func(keys string, level table.Display) boardui.Command {
		return boardui.Bind(keys, view.DisplayName(s.Language, level), func() { s.playAgainstBots(seat, level) })
	}
	answers := []boardui.Command{
		against("e", table.BotEasy),
		against("n b enter", table.BotNormal),
		against("h", table.BotHard),
	}
	if s.replay.PlayOn != nil {
		people := boardui.Bind("k", s.T("people at this keyboard, in a new game"), s.playAgainstPeople)
		answers = append(answers, people.Unless(boardui.ErrIf(s.node().SourceSteps < 0, errNotInGame)))
	}
	question := s.T("You play for %s. Who plays the rest? A game against bots becomes a variation of this study.",
		s.sideName(seat))
	s.Ask(s.T("Play on from here"), question, append(answers, s.Cancel())...)
}

func (s *Screen) playAgainstBots(seat int, level table.Display) {
	s.bots.level = level
	s.bots.seat = seat
	s.annotations.Aiming = true
	s.analysis.on = false
	if s.traits.HasSecrets() {
		s.setViewer(seat)
	} else {
		s.setViewer(table.Referee)
	}
	s.startBotMove()
}

func (s *Screen) playAgainstPeople() {
	players := slices.Clone(s.study.State(s.node(), table.Onlooker).Players)
	for i := range players {
		players[i].Display = table.Here
	}
	s.pause()
	s.PlayOrRefuse(s.replay.PlayOn(s.node().SourceSteps, players))
}

// startBotMove has a bot choose a move, if one is on turn. Playing that move starts the next.
func (s *Screen) startBotMove() {
	s.bots.task.Stop()
	turn := s.mirror.View.Turn
	level := s.bots.level
	if level == "" || turn == nil || *turn == s.bots.seat {
		return
	}
	n := s.node()
	position := s.study.Mirror(n, *turn)
	due := s.Now().Add(minBotInterval)
	s.bots.task.Start(s.Context.Context, func(ctx context.Context, _ func(boardui.Then)) boardui.Then {
		move, err := engine.Move(ctx, position, level, engine.Limits{}, rand.Uint64())
		return func() {
			if err != nil {
				s.ShowError(err)
				return
			}
			s.After(due.Sub(s.Now()), func() {
				if s.IsOpen(s) && !s.Hidden(s) && s.node() == n && s.bots.level != "" {
					s.play(move)
				}
			})
		}
	})
	s.restartAnalysis()
}
