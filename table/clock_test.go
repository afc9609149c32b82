package table_test

import (
	"errors"
	"strings"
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
			_, p := guests(t, table.Config{Game: smallJade, Sitting: table.Sitting{Clock: limit}})
			p[0].does("A1x")
			p[1].does("B1x")
			ann := p[0].seat.(table.RemoteSeat)
			time.Sleep(beat)
			ann.Heard(p[0].now().Moment)
			c.link(ann, p[0].Moment)
			if bo := p[1].now(); bo.Over() != (c.left == 0) || !bo.Over() && bo.Clock.Left() != c.left {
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
		_, p := guests(t, table.Config{Game: smallJade, Keeper: disk, Sitting: table.Sitting{Clock: 10 * time.Second}})
		disk.hang = time.Hour
		p[1].seat.Send(table.Action{Verb: table.Note, Text: "slow"})
		synctest.Wait()
		p[0].does("A1x")
	})
}

type lastSitting struct{ table.Sitting }

func (k *lastSitting) Keep(s table.Sitting) error { k.Sitting = s; return nil }
func (*lastSitting) Append([]table.Step) error    { return nil }

func TestAPauseOutlastsTheHost(t *testing.T) {
	kept := new(lastSitting)
	_, p := guests(t, table.Config{Game: smallJade, Keeper: kept, Sitting: table.Sitting{Clock: time.Minute}})
	p[0].does("pause")
	p[1].does("yes")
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
			tab, p := guests(t, table.Config{Game: smallJade, Keeper: panickingDisk{}, Sitting: table.Sitting{Clock: time.Second}})
			p[0].does(line)
			<-tab.Ended()
			if end := p[1].now().End; !errors.Is(end, table.ErrBroken) || strings.Contains(end.Error(), "MARSHAL") {
				t.Errorf("the table ended with %v", end)
			}
		})
	}
}
