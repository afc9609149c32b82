package warview

import (
	"image"
	"slices"

	"jadewar/tui/internal/boardui"
)

// A page is one of the panels that share a place on a small screen. The # key shows each in turn.
type page uint8

const (
	ownRIPPage page = iota
	othersRIPPage
	counterPage
	hiddenCounterPage // The messages take the counter's room.
)

// cornerPages returns the pages of the nearest corner. An onlooker has no RIP, and may have the counter elsewhere.
func (b *board) cornerPages(hasTalk bool) []page {
	switch {
	case b.me() < 0 && hasTalk:
		return []page{othersRIPPage, counterPage}
	case b.me() < 0:
		return []page{othersRIPPage}
	case !hasTalk:
		// The other players' RIP has a corner of its own.
		return []page{ownRIPPage, counterPage}
	}
	return []page{ownRIPPage, othersRIPPage, counterPage}
}

// currentPage returns the page that the viewer chose, or the first one if that is no longer offered.
func (b *board) currentPage() page {
	if len(b.pages) == 0 || slices.Contains(b.pages, b.page) {
		return b.page
	}
	return b.pages[0]
}

func (b *board) nextPage() page {
	if len(b.pages) == 0 {
		return counterPage
	}
	return b.pages[(slices.Index(b.pages, b.currentPage())+1)%len(b.pages)]
}

func (b *board) turnPage() { b.page = b.nextPage() }

func (b *board) nextPageName() string {
	switch b.nextPage() {
	case ownRIPPage:
		return b.T("RIP|the dead")
	case othersRIPPage:
		return b.T("others' RIP")
	case hiddenCounterPage:
		return b.T("hide counter")
	default:
		return b.T("counter")
	}
}

// nextPageHint names the key that turns the page, or is "" if there is no other page.
func (b *board) nextPageHint() string {
	if len(b.pages) < 2 {
		return ""
	}
	return "# " + b.nextPageName()
}

func (b *board) pageCommand() boardui.Command {
	return boardui.Bind("#", b.nextPageName(), b.turnPage).Unless(boardui.ErrIf(len(b.pages) < 2, errCounterShown))
}

func (b *board) drawPage(f *boardui.Frame, r image.Rectangle) {
	hint := b.nextPageHint()
	switch b.currentPage() {
	case ownRIPPage:
		panel := f.NewAdaptivePanel(r, b.T("RIP|the dead"), hint)
		panel.Draw(f, b.lossesLines(f.Theme, panel.Inside(), b.me(), filled)...)
	case othersRIPPage:
		heading := b.T("Others' RIP")
		if b.me() < 0 {
			heading = b.T("RIP|the dead")
		}
		b.drawOthersLosses(f, f.NewAdaptivePanel(r, heading, hint))
	default:
		b.drawCounter(f, r, hint)
	}
	if hint != "" {
		f.OnClick(boardui.Row(r.Min.X, r.Min.Y, r.Dx()), b.turnPage)
	}
}
