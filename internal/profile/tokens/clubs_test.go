package tokens

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"
)

func TestWhichMembershipIsFound(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := Memberships(filepath.Join(t.TempDir(), "memberships"))
		ann, bo := Membership{Club: "ours", Address: "here", Name: "Ann", Token: "a"}, Membership{Club: "ours", Name: "Bo", Token: "b"}
		err := dir.Keep(ann)
		time.Sleep(time.Second)
		newer := []byte(`{"jadewar":2,"club":"newer","token":"n"}`)
		if err := errors.Join(err, dir.Keep(bo), os.WriteFile(filepath.Join(string(dir), "newer.json"), newer, 0o600)); err != nil {
			t.Fatal(err)
		}
		for _, c := range []struct{ club, name, token string }{
			{"ours", "", "b"}, {"ours", "ANN", "a"}, {"ours", "Eve", ""}, {"another", "Ann", ""}, {"newer", "", ""},
		} {
			if m, found := dir.Find(c.club, c.name); m.Token != c.token || found != (c.token != "") {
				t.Errorf("%+v finds %+v", c, m)
			}
		}
		known := dir.KnownAt("here")
		if dir.Forget(ann); !known || dir.KnownAt("here") {
			t.Errorf("Ann was known: %v, and should be so only until she is forgotten", known)
		}
	})
}
