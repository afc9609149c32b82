package search

import (
	"context"
	"fmt"
	"strings"
	"testing"
)

func TestPanicComesBackToTheCaller(t *testing.T) {
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.HasPrefix(cause, "broken") {
			t.Errorf("recovered %s", cause)
		}
	}()
	runWorkers(t.Context(), 3, func(ctx context.Context, worker int) {
		if worker == 1 {
			panic("broken")
		}
		<-ctx.Done()
	})
}
