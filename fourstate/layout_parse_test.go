package fourstate

import (
	"errors"
	"strings"
	"testing"
)

func TestLayoutsAsPeopleWriteThem(t *testing.T) {
	const (
		short = "师连旅兵军/排.团.营/炸排.兵连/司.营.团/旅雷师炸排/雷旗雷兵连"
		full  = "师长 连长 旅长 工兵 军长/排长 . 团长 . 营长/炸弹 排长 . 工兵 连长/司令 . 营长 . 团长/旅长 地雷 师长 炸弹 排长/地雷 军旗 地雷 工兵 连长"
	)
	traditional := strings.NewReplacer("师", "師", "连", "連", "军", "軍", "团", "團", "营", "營", "长", "長", "弹", "彈")
	for _, pieces := range []string{
		defaultLayout, short, full, strings.ReplaceAll(full, " ", ""), strings.ReplaceAll(full, " ", "，"),
	} {
		for _, blank := range []string{
			".", "", " ", "\u3000\u3000", "\t", "○", "□□", "口", "空", "行营", "0", "X", "——", "( )", "。",
		} {
			for _, rowEnd := range []string{"/", "\n", "\r\n\r\n", " ", "", "；"} {
				written := strings.NewReplacer(".", blank, "/", rowEnd).Replace(pieces)
				for _, s := range []string{written, traditional.Replace(written)} {
					if l, err := ParseLayout(s); err != nil || l != DefaultLayout() {
						t.Errorf("%q: got %v, %v", s, l, err)
					}
				}
			}
		}
	}
}

func TestTheGeneralBesideTheColours(t *testing.T) {
	const want = "7361M/2.5.4/B2.13/9.4.5/6M7B2/8FM13"
	for _, s := range []string{
		"师连旅兵雷 排团营 炸排兵连 司营团 旅雷师炸排 军旗雷兵连",
		"师连旅兵雷 排团营 炸排兵连 司营团 旅雷师炸排 军军旗雷兵连",
	} {
		if l, err := ParseLayout(s); err != nil || l.String() != want {
			t.Errorf("%q: got %v, %v", s, l, err)
		}
	}
}

func TestLayoutsThatAreNotGuessedAt(t *testing.T) {
	for s, want := range map[string]error{
		"师连旅兵军/排团营/炸排兵连/司营团/旅雷师炸排/雷旗雷兵":  ErrLayout,
		"连兵雷旗雷/排炸师雷旅/团营司/连兵排炸/营团排/军兵旅连师": ErrLayout,
		"师连旅兵军/排团营/炸排兵连/司营团/旅雷师炸排/雷旗雷兵车": ErrPieceCode,
		"73618/2.5.4/B2.13/9.4.5/6M7B2":         ErrLayout,
		"7361/82.5.4/B2.13/9.4.5/6M7B2/MFM13":   ErrLayout,
		"73618/2.5.4/B2.13/9.4.5/6M7B2/MFM13/1": ErrLayout,
		"?3618/2.5.4/B2.13/9.4.5/6M7B2/MFM13":   ErrPieceCode,
	} {
		if l, err := ParseLayout(s); !errors.Is(err, want) {
			t.Errorf("%q: got %v and %v, want %v", s, l, err, want)
		}
	}
}
