package desk

import (
	"errors"
	"strconv"
	"testing"

	"jadewar/fourstate"
	"jadewar/internal/profile/home"
	"jadewar/internal/profile/layouts"
	"jadewar/table"
	"jadewar/tui"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAMemberAtTheLimitCanReplaceALayout(t *testing.T) {
	member, _ := ForMember(t.TempDir())
	save := func(name string, layout fourstate.Layout) error {
		return member.Layouts.Save("Ann", tui.NamedLayout{Name: name, Layout: layout})
	}
	original := fourstate.DefaultLayout()
	// The last-used layout does not count, because the member cannot see it or delete it.
	check(t, save(layouts.LastUsed, original))
	for i := range maxLayouts {
		check(t, save(strconv.Itoa(i), original))
	}
	if err := save("one more", original); !errors.Is(err, errQuotaExceeded) {
		t.Errorf("a layout past the limit gave %v", err)
	}
	check(t, member.Layouts.Delete("Ann", layouts.LastUsed))
	check(t, save(layouts.LastUsed, original))
	check(t, save("7", original.Mirror()))
	list, err := member.Layouts.List("Ann")
	check(t, err)
	if len(list) != maxLayouts+1 || list[0] != (tui.NamedLayout{Name: "7", Layout: original.Mirror()}) {
		t.Errorf("there are %d layouts, and the latest is %v", len(list), list[0])
	}
}

// An uploadRecorder is a seat at a club that records the text of each action.
type uploadRecorder struct {
	table.Seat
	uploads []string
}

func (r *uploadRecorder) Send(action table.Action) { r.uploads = append(r.uploads, action.Text) }

func TestTheLastUsedLayoutIsNotUploaded(t *testing.T) {
	h := home.At(t.TempDir())
	file := layouts.File{Path: h.LayoutsFile()}
	secret := fourstate.DefaultLayout().Mirror()
	check(t, file.Save("Ann", layouts.NamedLayout{Name: "Wall", Layout: fourstate.DefaultLayout()}))
	check(t, file.Save("Ann", layouts.NamedLayout{Name: layouts.LastUsed, Layout: secret}))

	var club uploadRecorder
	uploadProfile(h, &club, "Ann")
	want := `{"layouts":{"Wall":"` + fourstate.DefaultLayout().String() + `"}}`
	if len(club.uploads) != 1 || club.uploads[0] != want {
		t.Errorf("the club was sent %q, want only %s", club.uploads, want)
	}
}
