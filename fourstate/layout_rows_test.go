package fourstate

import (
	"fmt"
	"strings"
	"testing"
)

func TestLayoutsWithNumberedRows(t *testing.T) {
	const chinese = "师连旅兵军/排 团 营/炸排○兵连/司0营0团/旅雷师炸排/雷旗雷兵连"
	for _, layout := range []string{defaultLayout, chinese} {
		for _, numbers := range numberings {
			for _, label := range []string{"%c ", "%c. ", "%c.", "%c) ", "(%c) ", "%c：", "%c、", "Row %c: ", "%c\t"} {
				for _, rowEnd := range []string{"\n", " "} {
					checkNumberedRows(t, layout, numbers, label, rowEnd)
				}
			}
		}
		checkNumberedRows(t, layout, "一二三四五六", "第%c排 ", "\n")
		checkNumberedRows(t, layout, "123456", "第%c行：", " ")
	}
}

func checkNumberedRows(t *testing.T, layout, numbers, label, rowEnd string) {
	t.Helper()
	var written strings.Builder
	for i, row := range strings.Split(layout, "/") {
		written.WriteString(fmt.Sprintf(label, []rune(numbers)[i]) + row + rowEnd)
	}
	if l, err := ParseLayout(written.String()); err != nil || l != DefaultLayout() {
		t.Errorf("%q: got %v, %v", written.String(), l, err)
	}
}

func TestARowNumberIsNeverReadAsAPiece(t *testing.T) {
	for _, written := range []string{
		"1 7361\n2 2.5.4\n3 B2.13\n4 9.4.5\n5 6M7B2\n6 MFM13",
		"1 7361 2 254 3 B213 4 945 5 6M7B2 6 MFM13",
		"1 73618\n3 B2.13\n2 2.5.4\n4 9.4.5\n5 6M7B2\n6 MFM13",
	} {
		l, err := ParseLayout(written)
		if err == nil && (Rules{}).CheckDraft(0, l) == nil {
			t.Errorf("%q is read as %v", written, l)
		}
	}
}
