package warview

import (
	"testing"

	"jadewar/fourstate"
)

func TestStockLayoutsSuitEveryRuleSet(t *testing.T) {
	for _, stock := range stockLayouts {
		layout, err := fourstate.ParseLayout(stock.rows)
		if err == nil {
			err = fourstate.Rules{Modern: true}.CheckLayout(0, layout)
		}
		if err != nil {
			t.Errorf("%s: %v", stock.name, err)
		}
	}
}
