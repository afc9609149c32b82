package join

import (
	"context"
	"testing"

	"jadewar/internal/profile/settings"
	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/rig"
	"jadewar/tui/internal/screen"
)

func TestAMemberWhoseNameIsTakenIsAskedForTheirWord(t *testing.T) {
	var dialled backend.Invitation
	dial := func(_ context.Context, in backend.Invitation) (*backend.Sitting, error) {
		if dialled = in; in.Word == "" {
			return nil, hall.ErrNameTaken.With(in.Name)
		}
		return new(backend.Sitting), nil
	}
	find := func(context.Context) []backend.Found {
		return []backend.Found{{Address: "127.0.0.1:9", Game: "club", Host: "Friday"}}
	}
	r := rig.NewAlone(t, settings.Settings{}, func(c screen.Context) { c.Push(New(c, dial, find, backend.Invitation{Seat: table.AnySeat})) })
	r.Await("CLUB  Friday")
	r.Shows("!Your word")
	r.Press("CODE\rAnn\r\r")
	r.Await("the member Ann")
	r.Press("\rsecret\r\r")
	r.Await("!JOIN")
	if want := (backend.Invitation{Address: "127.0.0.1:9", Code: "CODE", Name: "Ann", Word: "secret", Seat: table.AnySeat}); dialled != want || r.Play.Sitting == nil {
		t.Errorf("dialled %+v, and went to %v", dialled, r.Play.Sitting)
	}
}

func TestASeatThatComesAfterTheScreenHasClosedIsLetGoOf(t *testing.T) {
	left := make(chan struct{})
	dial := func(context.Context, backend.Invitation) (*backend.Sitting, error) {
		return &backend.Sitting{Close: func() { close(left) }}, nil
	}
	r := rig.NewAlone(t, settings.Settings{}, func(c screen.Context) { c.Push(New(c, dial, nil, backend.Invitation{})) })
	r.Press("\r\r\r\r")
	r.Shows("Joining")
	r.Press("\x1b")
	r.Waiting[0]()
	if <-left; r.Play.Sitting != nil {
		t.Error("the board was opened")
	}
}
