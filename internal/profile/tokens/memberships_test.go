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
		dir := MembershipStore(filepath.Join(t.TempDir(), "memberships"))
		ann := Membership{Club: "ours", Address: "here", Name: "Ann", Token: "a"}
		bo := Membership{Club: "ours", Name: "Bo", Token: "b"}
		err := dir.Save(ann)
		time.Sleep(time.Second)
		newer := []byte(`{"jadewar":2,"club":"newer","token":"n"}`)
		newerPath := filepath.Join(string(dir), "newer.json")
		if err := errors.Join(err, dir.Save(bo), os.WriteFile(newerPath, newer, 0o600)); err != nil {
			t.Fatal(err)
		}
		for _, c := range []struct{ club, name, token string }{
			{"ours", "", "b"}, {"ours", "ANN", "a"}, {"ours", "Eve", ""}, {"another", "Ann", ""}, {"newer", "", ""},
		} {
			if m, found := dir.Find(c.club, c.name); m.Token != c.token || found != (c.token != "") {
				t.Errorf("%+v finds %+v", c, m)
			}
		}
		known := dir.HasAddress("here")
		if dir.Delete(ann); !known || dir.HasAddress("here") {
			t.Errorf("Ann was known: %v, and should be so only until she is forgotten", known)
		}
	})
}
