package join

import (
	"context"
	"errors"
	"testing"

	"jadewar/internal/profile/settings"
	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/rig"
	"jadewar/tui/internal/screen"
)

const address = "127.0.0.1:9"

// A host records the latest invitation, and accepts it unless refuse returns an error.
type host struct {
	dialled backend.Invitation
	refuse  func(backend.Invitation) error
}

func (h *host) desk() backend.Desk {
	return backend.Desk{
		Join: func(_ context.Context, in backend.Invitation) (*backend.Sitting, error) {
			h.dialled = in
			if h.refuse != nil && h.refuse(in) != nil {
				return nil, h.refuse(in)
			}
			return new(backend.Sitting), nil
		},
		Find: func(context.Context) []backend.Found {
			return []backend.Found{{Address: address, Game: "club", Host: "Friday"}}
		},
	}
}

func (h *host) expect(r *rig.Alone, want backend.Invitation) {
	r.Helper()
	r.Await("!Join code")
	if h.dialled != want || r.Play.Sitting == nil {
		r.Errorf("dialled %+v, and went to %v", h.dialled, r.Play.Sitting)
	}
}

func open(t *testing.T, name string, desk backend.Desk, in backend.Invitation) *rig.Alone {
	return rig.NewAlone(t, settings.Settings{Name: name}, func(c screen.Context) {
		c.Desk = desk
		c.Login = "login"
		Open(c, in)
	})
}

func TestAGuestWhoPickedATableTypesOnlyTheCode(t *testing.T) {
	for chosen, want := range map[string]string{"Ann": "Ann", "": "login"} {
		h := new(host)
		r := open(t, chosen, h.desk(), backend.Invitation{Address: address})
		r.Shows("You join as "+want, "!Your name", "!Address")
		r.Press("CODE\r")
		h.expect(r, backend.Invitation{Address: address, Code: "CODE", Name: want})
	}
}

func TestAGuestCanWatchUnderAnotherName(t *testing.T) {
	h := new(host)
	r := open(t, "Ann", h.desk(), backend.Invitation{Address: address})
	r.Press("CODE")
	r.ClickOn("More…")
	r.Press("e")
	r.ClickOn("Watch")
	h.expect(r, backend.Invitation{Address: address, Code: "CODE", Name: "Anne", Watch: true})
}

func TestAPastedInvitationFillsTheForm(t *testing.T) {
	h := new(host)
	r := open(t, "Ann", h.desk(), backend.Invitation{})
	r.Paste("jadewar join \"[::1]:9\" K7QM3XWD\n")
	r.Press("\r")
	h.expect(r, backend.Invitation{Address: "[::1]:9", Code: "K7QM3XWD", Name: "Ann"})
}

func TestTheLastClubNeedsNoCode(t *testing.T) {
	h := new(host)
	desk := h.desk()
	desk.LastClub = func() string { return address }
	h.expect(
		open(t, "Ann", desk, backend.Invitation{Address: address}),
		backend.Invitation{Address: address, Name: "Ann"},
	)
}

func TestAWrongCodeCanBeCorrected(t *testing.T) {
	h := &host{refuse: func(in backend.Invitation) error {
		if in.Code != "CODE" {
			return errors.New("wrong code")
		}
		return nil
	}}
	r := open(t, "Ann", h.desk(), backend.Invitation{Address: address})
	r.Press("CODA\r")
	r.Await("rong code")
	r.Press("\bE\r")
	h.expect(r, backend.Invitation{Address: address, Code: "CODE", Name: "Ann"})
}

func TestAMemberWhoseNameIsTakenIsAskedForTheirWord(t *testing.T) {
	h := &host{refuse: func(in backend.Invitation) error {
		if in.Word == "" {
			return hall.ErrNameTaken.With(in.Name)
		}
		return nil
	}}
	r := open(t, "Ann", h.desk(), backend.Invitation{Seat: table.AnySeat})
	r.Await("Club  Friday")
	r.Shows("!Your word")
	r.Press("\rCODE\r")
	r.Await("the member Ann")
	r.Press("↓secret\r")
	h.expect(r, backend.Invitation{Address: address, Code: "CODE", Name: "Ann", Word: "secret", Seat: table.AnySeat})
}

func TestASeatThatComesAfterTheScreenHasClosedIsLetGoOf(t *testing.T) {
	left := make(chan struct{})
	join := func(context.Context, backend.Invitation) (*backend.Sitting, error) {
		return &backend.Sitting{Close: func() { close(left) }}, nil
	}
	r := open(t, "", backend.Desk{Join: join}, backend.Invitation{})
	r.Press("\r\r")
	r.Shows("Joining")
	r.Press("\x1b")
	r.Waiting[0]()
	<-left
	if r.Play.Sitting != nil {
		t.Error("the board was opened")
	}
}
