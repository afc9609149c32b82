package warview

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"jadewar/fourstate"
	"jadewar/internal/profile/layouts"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/view"
)

// This file starts a deployment from the layout with which the player last went to war.

// A layoutMemory belongs to the board and not to one viewer, so it lasts while the keyboard is passed round.
type layoutMemory struct {
	// offered has the deployments that have been given a layout to start from. Each gets one only once.
	offered map[deployment]bool
	// drafts has the draft of each player who is deploying at this terminal. The key is the player's account.
	drafts map[string]seatDraft
	// last has each account's last layout, for a terminal that cannot store any.
	last map[string]fourstate.Layout
}

// A deployment is one seat's preparation for one game of a sitting.
type deployment struct {
	game int
	seat fourstate.Seat
}

type seatDraft struct {
	seat   fourstate.Seat
	layout fourstate.Layout
}

func newLayoutMemory() *layoutMemory {
	return &layoutMemory{
		offered: map[deployment]bool{},
		drafts:  map[string]seatDraft{},
		last:    map[string]fourstate.Layout{},
	}
}

// followDeployment saves the players' layouts, and fills the viewer's field if it is new. A layout is saved only when
// it is no longer a secret from any person, because whoever starts the next war at this terminal may be shown it.
func (b *board) followDeployment() {
	if b.memory == nil {
		return
	}
	for account, draft := range b.memory.drafts {
		isDeployed := b.mirror.View != nil || b.player(draft.seat).Ready
		if b.mirror.Over() || isDeployed && !b.hasOtherPeople(draft.seat) {
			delete(b.memory.drafts, account)
			b.saveLastLayout(account, draft)
		}
	}
	if !b.deploying() {
		return
	}
	if account, known := b.ownAccount(); known {
		b.memory.drafts[account] = seatDraft{seat: b.me(), layout: b.draft}
	}
	if b.needsFirstLayout() {
		// The table answers an action at once, and that calls Sync, which is running now.
		b.Send(boardui.Then(b.deployFirstLayout))
	}
}

func (b *board) hasOtherPeople(own fourstate.Seat) bool {
	return slices.ContainsFunc(b.mirror.Players, func(p table.Player) bool {
		return p.Seat != int(own) && (!p.Display.IsBot() || p.StandIn)
	})
}

// ownAccount returns the name under which the viewer's last layout is stored. It reports false if that name might also
// be somebody else's, because two players would then know each other's layout.
func (b *board) ownAccount() (account string, known bool) {
	account = b.stage.Account()
	_, isDefault := view.DefaultNumber(account)
	switch {
	case isDefault:
		return table.DefaultName(0), !b.hasOtherPeople(b.me())
	case b.stage.SharesKeyboard():
		hasNamesake := slices.ContainsFunc(b.mirror.Players, func(p table.Player) bool {
			return p.Seat != int(b.me()) && strings.EqualFold(p.Name, account)
		})
		return account, !hasNamesake
	}
	// A remote host chooses the names at its table, and must not be able to ask for the layout of another user.
	return account, account == cmp.Or(b.Chosen.Name, b.Login)
}

func (b *board) currentDeployment() deployment {
	return deployment{game: b.mirror.Moment.Number, seat: b.me()}
}

func (b *board) needsFirstLayout() bool {
	isNew := b.mirror.Layout == "" && b.draft == fourstate.Layout{} && !b.memory.offered[b.currentDeployment()]
	return isNew && b.deploying() && b.stage.Settled()
}

func (b *board) deployFirstLayout() {
	// The keyboard may have changed hands since this was asked for.
	if !b.needsFirstLayout() {
		return
	}
	b.memory.offered[b.currentDeployment()] = true
	layout := b.lastLayout()
	if b.view.Rules().CheckLayout(b.me(), layout) != nil {
		layout = randomStockLayout()
	}
	b.deploy(layout, nil)
}

// lastLayout returns the viewer's last layout, or an empty one.
func (b *board) lastLayout() fourstate.Layout {
	account, known := b.ownAccount()
	if !known {
		return fourstate.Layout{}
	}
	if layout, found := b.memory.last[account]; found || b.game.Layouts == nil {
		return layout
	}
	// A store that cannot be read must not stop a game. The list of layouts reports the error.
	saved, _ := b.game.Layouts.List(account)
	for _, named := range saved {
		if named.Name == layouts.LastUsed {
			return named.Layout
		}
	}
	return fourstate.Layout{}
}

func (b *board) saveLastLayout(account string, draft seatDraft) {
	// Everyone knows the default layout, which is the one that -debug deploys.
	if draft.layout == fourstate.DefaultLayout() || b.view.Rules().CheckLayout(draft.seat, draft.layout) != nil {
		return
	}
	b.memory.last[account] = draft.layout
	if b.game.Layouts != nil {
		// The player did not ask for this, so a failure is not worth a warning at the start of a war.
		_ = b.game.Layouts.Save(account, layouts.NamedLayout{Name: layouts.LastUsed, Layout: draft.layout})
	}
}

// randomStockLayout chooses at random, so that an enemy does not know a newcomer's layout.
func randomStockLayout() fourstate.Layout {
	layout, _ := fourstate.ParseLayout(stockLayouts[rand.IntN(len(stockLayouts))].rows)
	if rand.IntN(2) == 0 {
		return layout.Mirror()
	}
	return layout
}
