package record

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
)

// chineseLayout is someLayout, written with the pieces' Chinese names.
const chineseLayout = "军连营兵师\n团  兵  旅\n炸排  连炸\n司  营  师\n旅雷排团兵\n雷旗雷排连\n"

func TestLayoutFiles(t *testing.T) {
	for _, data := range []string{
		string(someJQL()), "\ufeffLayout " + someLayout + " # mine\r\n", strings.ReplaceAll(someLayout, "/", "\n"),
		"My best\n\nlayout: " + someLayout + "\nGood luck\n", strings.ReplaceAll(chineseLayout, "\n", "\r"),
		encoded(simplifiedchinese.GBK)("四国军棋布局：\n" + chineseLayout),
		"Bo wrote:\n> " + strings.ReplaceAll(chineseLayout, "\n", "\n> "),
	} {
		if l, err := ParseLayout([]byte(data)); err != nil || l.String() != someLayout {
			t.Errorf("%q: got %v, %v", data, l, err)
		}
		if _, err := Parse([]byte(data)); !errors.Is(err, ErrIsLayout) {
			t.Errorf("%q as a game: got %v", data, err)
		}
	}
}

func TestFaultsInALayoutFile(t *testing.T) {
	for data, cause := range map[string]string{
		"Mine\n" + strings.Replace(chineseLayout, "司", "车", 1):  `"车" is not a piece`,
		strings.Replace(chineseLayout, "司", "", 1):              "six rows of five",
		chineseLayout + "73618/2.5.4/B2.13/9.4.5/6M7B2/MFM13\n": "more than one",
	} {
		if _, err := Parse([]byte(data)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", data, err, cause)
		}
	}
}
