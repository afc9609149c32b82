package crash

import (
	"strings"
	"testing"
)

func TestCatchNamesThePlaceAndNotTheValue(t *testing.T) {
	err := Catch(func() { panic("MARSHAL") })
	if err == nil || !strings.Contains(err.Error(), "at crash_test.go:9") || strings.Contains(err.Error(), "MARSHAL") {
		t.Errorf("got %v", err)
	}
	if err := Catch(func() {}); err != nil {
		t.Errorf("with no panic, got %v", err)
	}
}
