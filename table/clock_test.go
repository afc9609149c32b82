package table_test

import (
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"jadewar/table"
)

func TestTheClockCountsOnlyAWorkingLink(t *testing.T) {
	const limit, beat = 5 * time.Second, 2 * time.Second
	for name, c := range map[string]struct {
		link func(ann table.RemoteSeat, now table.Moment)
		left time.Duration // 0 if Ann has lost
	}{
		"works": {link: func(ann table.RemoteSeat, now table.Moment) {
			for range 2 {
				time.Sleep(beat)
				ann.Heard(now)
			}
		}},
		"stalls and recovers": {left: limit - beat, link: func(ann table.RemoteSeat, now table.Moment) {
			time.Sleep(6 * time.Second)
			ann.Heard(now)
		}},
		"dies": {left: limit - beat, link: func(ann table.RemoteSeat, _ table.Moment) {
			time.Sleep(7 * time.Second)
			ann.Close()
		}},
		"brings no news": {left: limit - beat, link: func(ann table.RemoteSeat, _ table.Moment) {
			for range 3 {
				time.Sleep(beat)
				ann.Heard(table.Moment{Number: 1, Steps: 1})
			}
			ann.Close()
		}},
	} {
		synctest.Test(t, func(t *testing.T) {
			_, p := openWithGuests(t, table.Config{Game: smallJade, Sitting: table.Sitting{Clock: limit}})
			p[0].mustDo("A1x")
			p[1].mustDo("B1x")
			ann := p[0].seat.(table.RemoteSeat)
			time.Sleep(beat)
			ann.Heard(p[0].state().Moment)
			c.link(ann, p[0].Moment)
			if bo := p[1].state(); bo.Over() != (c.left == 0) || !bo.Over() && bo.Clock.Left() != c.left {
				t.Errorf("a link that %s: over %v, with the clock at %+v, want %v", name, bo.Over(), bo.Clock, c.left)
			}
		})
	}
}

// A disk that hangs holds up the clock's ticks just as stopping the program does.
type hangingDisk struct{ hang time.Duration }

func (d *hangingDisk) Keep(table.Sitting) error { time.Sleep(d.hang); return nil }
func (*hangingDisk) Append([]table.Step) error  { return nil }

func TestTheClockCountsNothingWhileTheHostIsStopped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk := new(hangingDisk)
		_, p := openWithGuests(
			t,
			table.Config{Game: smallJade, Keeper: disk, Sitting: table.Sitting{Clock: 10 * time.Second}},
		)
		disk.hang = time.Hour
		p[1].seat.Send(table.Action{Verb: table.Note, Text: "slow"})
		synctest.Wait()
		p[0].mustDo("A1x")
	})
}

type lastSitting struct{ table.Sitting }

func (k *lastSitting) Keep(s table.Sitting) error { k.Sitting = s; return nil }
func (*lastSitting) Append([]table.Step) error    { return nil }

func TestAPauseOutlastsTheHost(t *testing.T) {
	kept := new(lastSitting)
	_, p := openWithGuests(t, table.Config{Game: smallJade, Keeper: kept, Sitting: table.Sitting{Clock: time.Minute}})
	p[0].mustDo("pause")
	p[1].mustDo("yes")
	tab, err := table.Open(table.Config{Game: smallJade, Sitting: kept.Sitting})
	if err != nil {
		t.Fatal(err)
	}
	defer tab.Close()
	join(t, tab, "Ann")
	if bo := join(t, tab, "Bo"); !bo.Clock.Paused || bo.Clock.Running {
		t.Errorf("the clock is %+v", bo.Clock)
	}
}

type panickingDisk struct{}

func (panickingDisk) Keep(table.Sitting) error  { return nil }
func (panickingDisk) Append([]table.Step) error { panic("MARSHAL") }

func TestAPanicEndsOnlyItsTable(t *testing.T) {
	for _, line := range []string{"A1x", "say the clock will skip me"} {
		synctest.Test(t, func(t *testing.T) {
			tab, p := openWithGuests(
				t,
				table.Config{Game: smallJade, Keeper: panickingDisk{}, Sitting: table.Sitting{Clock: time.Second}},
			)
			p[0].mustDo(line)
			<-tab.Ended()
			if end := p[1].state().End; !errors.Is(end, table.ErrBroken) || strings.Contains(end.Error(), "MARSHAL") {
				t.Errorf("the table ended with %v", end)
			}
		})
	}
}

func TestALateTickLosesNoTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk := new(hangingDisk)
		_, p := openWithGuests(
			t,
			table.Config{Game: smallJade, Keeper: disk, Sitting: table.Sitting{Clock: time.Minute}},
		)
		// Each note holds the table's lock past the time at which a tick is due.
		disk.hang = 400 * time.Millisecond
		for range 50 {
			p[0].seat.Send(table.Action{Verb: table.Note, Text: "gaining time"})
			synctest.Wait()
		}
		if left := p[0].state().Clock.Left(); left != 40*time.Second {
			t.Errorf("after 20 seconds the clock has %v", left)
		}
	})
}

// A failingDisk refuses the kinds of write that it is told to.
type failingDisk struct{ keepFails, appendFails atomic.Bool }

func failIf(fails *atomic.Bool) error {
	if fails.Load() {
		return errors.New("disk full")
	}
	return nil
}

func (d *failingDisk) Keep(table.Sitting) error  { return failIf(&d.keepFails) }
func (d *failingDisk) Append([]table.Step) error { return failIf(&d.appendFails) }

func TestTimeLostToTheDiskIsNotCharged(t *testing.T) {
	for _, onlyMovesFail := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			disk := new(failingDisk)
			config := on(table.Terms{GameMillis: 20_000, Forfeit: true})
			config.Keeper = disk
			_, p := openWithGuests(t, config)
			sleep(5 * time.Second)
			disk.appendFails.Store(true)
			disk.keepFails.Store(!onlyMovesFail)
			p[0].expect("A1x", table.ErrNotSaved)
			sleep(time.Hour)
			p[0].expect("A1x", table.ErrNotSaved)
			p[0].hasLeft(15*time.Second, 20*time.Second)

			disk.appendFails.Store(false)
			disk.keepFails.Store(false)
			sleep(19 * time.Second)
			if p[1].state().Over() {
				t.Fatal("Ann was charged for the time in which the disk failed")
			}
			sleep(time.Second)
			if !p[1].state().Over() {
				t.Error("the clock did not start again when the disk worked")
			}
		})
	}
}

func TestAnUndoRestoresTheClocks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		kept := &memoryKeeper{table.Config{Game: smallJade}}
		config := on(table.Terms{GameMillis: 20_000, IncrementMillis: 10_000})
		config.Keeper = kept
		_, p := openWithGuests(t, config)
		p[0].mustDo("A1x")
		p[1].mustDo("B1x")
		for range 3 {
			sleep(time.Second)
			p[0].mustDo("C1x")
			sleep(time.Second)
			p[1].mustDo("D1x")
			p[0].mustDo("undo")
			p[1].mustDo("yes")
			p[0].hasLeft(30*time.Second, 30*time.Second)
		}
		reopened, err := table.Open(kept.Config)
		if err != nil {
			t.Fatal(err)
		}
		defer reopened.Close()
		join(t, reopened, "Ann").hasLeft(30*time.Second, 30*time.Second)
	})
}

func TestAnUndoRestoresTheRightToSwap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, p := openWithGuests(t, on(table.Terms{GameMillis: 20_000, IncrementMillis: 10_000, Swap: true}))
		p[0].mustDo("A1x", "undo")
		p[1].mustDo("yes")
		p[0].mustDo("C3x")
		p[1].mustDo("B1x", "undo")
		p[0].mustDo("yes")
		p[1].mustDo("swap")
		p[1].expect("undo", table.ErrNoUndo)
		p[0].mustDo("B2o")
		p[1].expect("undo", table.ErrNoUndo)
		p[0].mustDo("undo")
		p[1].mustDo("yes")
		p[0].hasLeft(20*time.Second, 30*time.Second)
	})
}

func TestAServerWaitsForItsBots(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config, bots := withBots(t)
		config.Game = smallJade
		config.WaitForBots = true
		config.Sitting.Clock = time.Second
		config.Sitting.Places = []table.Place{{Player: table.Player{Seat: 0, Display: table.BotHard}}}
		tab, err := table.Open(config)
		if err != nil {
			t.Fatal(err)
		}
		defer tab.Close()
		tab.Here()
		sleep(time.Minute)
		bot := (*bots)[0]
		bot.mustDo("A1x")
		sleep(time.Second)
		if winners := bot.state().View.Winners; len(winners) != 1 || winners[0] != 0 {
			t.Errorf("the person should have run out of time, and the winners are %v", winners)
		}
	})
}
