package club

import (
	"strings"
	"testing"
	"time"

	"jadewar/internal/server/hall"
)

func TestAnInvitationReservesASeatAndReachesAnyPlace(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo, chen, dee := w.connect("Ann"), w.connect("Bo"), w.connect("Chen"), w.connect("Dee")
		bo.mustDo("open war")
		ann.mustDo("open jade -rated", "invite Bo")
		if got := bo.latest(func(n hall.News) bool { return n.Invited != nil }).Invited; got.Table != 2 {
			t.Errorf("Bo was invited to %+v", got)
		}
		if got := chen.tables()[1].Reserved; len(got) != 1 || got[0] != (hall.Reservation{Seat: 1, Name: "Bo"}) {
			t.Errorf("the hall shows %+v", got)
		}
		chen.expect("enter 2", errReserved)
		chen.mustDo("find jade")
		bo.mustDo("leave", "enter 2")

		chen.mustDo("invite Ann")
		w.advance(hall.InvitationLifetime + tableSweepInterval)
		dee.mustDo("enter 3")

		// A member who sits down elsewhere gives up the reservation.
		ann.mustDo("leave", "open jade")
		bo.mustDo("leave")
		ann.mustDo("invite Bo")
		bo.mustDo("open war")
		dee.mustDo("leave", "enter 1")
	})
}

func TestAGameCanBeAbortedUntilBothSidesHavePlayed(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo := w.connect("Ann"), w.connect("Bo")
		ann.expect("abort", errNoGameToAbort)
		ann.mustDo("open jade -rated")
		bo.mustDo("enter 1")
		ann.mustDo("F6o")
		bo.mustDo("abort")
		if len(ann.games()) != 0 || !ann.at.Reason.Is(errAborted) {
			t.Errorf("Ann is at %+v, with %+v", ann.at, ann.games())
		}
		ann.mustDo("open jade")
		bo.mustDo("enter 1")
		playOpening(ann, bo)
		ann.expect("abort", errTooLateToAbort)
	})
}

func TestAChallengeCostsNothingUntilItIsAccepted(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo, chen := w.connect("Ann"), w.connect("Bo"), w.connect("Chen")
		for range maxBoardsPerMember {
			chen.mustDo("jade challenge Bo")
			bo.mustDo("jade challenge Ann")
		}
		chen.expect("jade challenge Ann", errTooManyBoards)
		ann.mustDo("jade challenge Bo")
		chen.mustDo("jade move 1 F6o", "jade move 3 F6o")
		bo.expect("jade move 1 A4x", errTooManyBoards)
		ann.mustDo("jade decline 2")
		bo.mustDo("jade move 1 A4x", "jade decline 3")
		bo.mustDo("jade undo 1")
		bo.expect("jade decline 1", errHasMoved)
		if !chen.hasMessage(msgDeclined) || len(bo.games()) != 0 || len(chen.boardList()) != maxBoardsPerMember-1 {
			t.Errorf("the games are %+v, and Chen has %d boards", bo.games(), len(chen.boardList()))
		}
	})
}

func TestAMutedMemberIsNotHeardAnywhere(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo := w.connect("Ann"), w.connect("Bo")
		ann.expect("mute Ann", errMuteWhom)
		ann.mustDo("mute Bo")
		w.kill()
		ann.reconnect()
		bo.reconnect().mustDo("say nuisance", "jade challenge Ann", "jade say 1 nuisance", "open jade", "invite Ann")
		bo.mustDo("say nuisance")
		if len(ann.boardList()) != 0 {
			t.Errorf("Ann has %+v", ann.boardList())
		}
		ann.mustDo("jade board 1", "board 1", "enter 1")
		bo.mustDo("say nuisance")
		if text := ann.receivedText(); strings.Contains(text, "nuisance") || strings.Contains(text, "invited") {
			t.Errorf("Ann was sent %s", text)
		}
		ann.mustDo("unmute Bo")
		bo.mustDo("say sorry")
		w.advance(time.Second)
		if !strings.Contains(ann.receivedText(), "sorry") || len(ann.boardList()) != 1 {
			t.Error("Bo is still muted")
		}
	})
}
