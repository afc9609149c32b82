package theme

import (
	"fmt"
	"testing"

	"github.com/muesli/termenv"

	"jadewar/tui/internal/canvas"
)

const (
	// markContrast is WCAG's lowest ratio for a graphic. It is used for text that is dimmed on purpose.
	markContrast = 3
	lineContrast = 2
)

// These are differences by CIEDE2000, in which about 2 can just be noticed.
const (
	slightDifference = 4
	clearDifference  = 8
	strongDifference = 16
)

// Jade's board blends these shares for a stone outside the winning chain, a highlighted stone and the best move.
const (
	fadedShare = 0.3
	litShare   = 0.35
	bestShare  = 0.55
)

// A checker measures the colours of one theme.
type checker struct {
	*testing.T
	*Theme
}

func forEachTheme(t *testing.T, check func(checker)) {
	for _, profile := range []termenv.Profile{termenv.TrueColor, termenv.ANSI256} {
		for _, dark := range []bool{true, false} {
			for _, colourBlind := range []bool{false, true} {
				theme := New(Choice{Profile: profile, Dark: dark, ColourBlind: colourBlind, Painted: true})
				name := fmt.Sprintf("%s/dark=%t/colour-blind=%t", profile.Name(), dark, colourBlind)
				t.Run(name, func(t *testing.T) { check(checker{T: t, Theme: theme}) })
			}
		}
	}
}

func (c checker) wantContrast(what string, text, background canvas.Colour, minRatio float64) {
	c.Helper()
	if ratio := contrast(c.rgb(text), c.rgb(background)); ratio < minRatio {
		c.Errorf("%s: the contrast is %.2f, want %.1f", what, ratio, minRatio)
	}
}

func (c checker) wantDifference(what string, a, b canvas.Colour, minDifference float64) {
	c.Helper()
	if difference := 100 * c.rgb(a).DistanceCIEDE2000(c.rgb(b)); difference < minDifference {
		c.Errorf("%s: the difference is %.1f, want %.0f", what, difference, minDifference)
	}
}

func (c checker) faded(ink Ink) canvas.Colour { return c.Blend(0, ink.Face.BG, fadedShare) }

func TestTextIsReadable(t *testing.T) {
	forEachTheme(t, func(c checker) {
		plain := map[string]canvas.Style{"plain": c.Page, "faint": c.Faint, "accent": c.Accent, "warning": c.Warning}
		for name, style := range plain {
			c.wantContrast(name+" text on the page", style.FG, c.Ground, textContrast)
			c.wantContrast(name+" text on a panel", style.FG, c.Panel, textContrast)
		}
		filled := map[string]canvas.Style{
			"a button": c.Button, "the focus": c.Focus, "a target": c.Target, "a danger": c.Danger,
			"a focused button": {FG: c.Seam, BG: c.Accent.FG}, "a blank piece": c.Blank.Face,
		}
		for name, style := range filled {
			c.wantContrast("text on "+name, style.FG, style.BG, textContrast)
		}
		for _, tile := range c.Tiles {
			c.wantContrast("faint text on an empty cell", c.Faint.FG, tile, markContrast)
		}
		for seat, ink := range c.seats {
			c.wantContrast(fmt.Sprint("the name of seat ", seat), ink.Text.FG, c.Ground, textContrast)
			c.wantContrast(fmt.Sprint("a piece of seat ", seat), ink.Face.FG, ink.Face.BG, textContrast)
			c.wantContrast(fmt.Sprint("a hidden piece of seat ", seat), ink.Hidden.FG, ink.Hidden.BG, textContrast)
			c.wantContrast(fmt.Sprint("a dead piece of seat ", seat), ink.Dead.FG, ink.Dead.BG, textContrast)
			c.wantContrast(fmt.Sprint("a shaded piece of seat ", seat), ink.Shade.FG, ink.Shade.BG, markContrast)
		}
	})
}

func TestControlsAndLinesStandOutFromThePage(t *testing.T) {
	forEachTheme(t, func(c checker) {
		c.wantDifference("a button and the page", c.Button.BG, c.Ground, slightDifference)
		c.wantDifference("a focused button and another", c.Accent.FG, c.Button.BG, strongDifference)
		c.wantContrast("the focus and the page", c.Focus.BG, c.Ground, markContrast)
		c.wantContrast("a path and the page", c.Path.FG, c.Ground, lineContrast)
		c.wantDifference("a railway and a path", c.Railway.FG, c.Path.FG, strongDifference)
	})
}

func TestJadesStonesAndSidesCanBeToldApart(t *testing.T) {
	forEachTheme(t, func(c checker) {
		c.wantDifference("the two stones", c.X.Face.BG, c.O.Face.BG, strongDifference)
		c.wantDifference("the two sides", c.X.Dim, c.O.Dim, strongDifference)
		c.wantDifference("the two faded stones", c.faded(c.X), c.faded(c.O), strongDifference)
		for name, ink := range map[string]Ink{"x": c.X, "o": c.O} {
			lit := c.Blend(ink.Face.BG, canvas.RGB(255, 255, 255), litShare)
			c.wantDifference("a lit "+name+" and a plain one", lit, ink.Face.BG, slightDifference)
			c.wantDifference("a faded "+name+" and a winning one", c.faded(ink), ink.Face.BG, clearDifference)
			c.wantDifference("the side of "+name+" and the page", ink.Dim, c.Ground, clearDifference)
			c.wantContrast("the letter on a faded "+name, ink.Text.FG, c.faded(ink), markContrast)
			c.wantContrast("the figure on the best "+name, c.Page.FG, c.Blend(0, ink.Face.BG, bestShare), markContrast)
			for _, tile := range c.Tiles {
				c.wantDifference(name+" and an empty cell", ink.Face.BG, tile, strongDifference)
				c.wantDifference("a faded "+name+" and an empty cell", c.faded(ink), tile, clearDifference)
				c.wantDifference("the side of "+name+" and an empty cell", ink.Dim, tile, clearDifference)
			}
		}
	})
}

func TestTheArmiesCanBeToldApart(t *testing.T) {
	forEachTheme(t, func(c checker) {
		for seat, ink := range c.seats {
			army := fmt.Sprint("army ", seat)
			c.wantDifference(army+" and its field", ink.Face.BG, ink.Tint, strongDifference)
			c.wantDifference(army+" and a target", ink.Face.BG, c.Target.BG, clearDifference)
			c.wantDifference(army+" and a defeated army", ink.Face.BG, c.Blank.Face.BG, strongDifference)
			c.wantDifference(army+" and its shade", ink.Face.BG, ink.Shade.BG, slightDifference/2)
			c.wantDifference(army+" face up and face down", ink.Face.BG, ink.Hidden.BG, clearDifference)
			c.wantDifference(army+" face down and the page", ink.Hidden.BG, c.Ground, clearDifference)
			for otherSeat, other := range c.seats[:seat] {
				pair := fmt.Sprint(army, " and army ", otherSeat)
				c.wantDifference(pair, ink.Face.BG, other.Face.BG, strongDifference)
				c.wantDifference(pair+", face down", ink.Hidden.BG, other.Hidden.BG, clearDifference)
				c.wantDifference(pair+", shaded", ink.Shade.BG, other.Shade.BG, strongDifference)
			}
		}
	})
}

func TestNoVariantOfASeatsColourIsGrey(t *testing.T) {
	forEachTheme(t, func(c checker) {
		for seat, ink := range c.seats {
			for _, variant := range []canvas.Colour{ink.Text.FG, ink.Face.BG, ink.Shade.BG, ink.Dim, c.faded(ink)} {
				if _, chroma, _ := c.rgb(variant).Hcl(); chroma < 0.1 {
					c.Errorf("seat %d has the grey %s", seat, c.rgb(variant).Hex())
				}
			}
		}
	})
}
