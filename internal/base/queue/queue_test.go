package queue

import (
	"slices"
	"testing"
	"testing/synctest"
)

func TestAWriterNeverWaitsAndTheReaderIsWokenOnce(t *testing.T) {
	q := New[int]()
	q.Push(1)
	if length := q.Push(2, 3); length != 3 || len(q.Ready()) != 1 {
		t.Errorf("the length is %d, and %d signals are waiting", length, len(q.Ready()))
	}
	if items := q.Take(); !slices.Equal(items, []int{1, 2, 3}) || q.Len() != 0 {
		t.Errorf("Take returned %v, and left %d", items, q.Len())
	}
}

func TestWakeOnFollowsItsSourceUntilItIsStopped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := New[int]()
		source := make(chan struct{}, 1)
		stop := q.WakeOn(source)
		<-q.Ready()
		source <- struct{}{}
		<-q.Ready()
		stop()
		synctest.Wait()
		source <- struct{}{}
		synctest.Wait()
		if len(q.Ready()) != 0 {
			t.Error("the reader was woken after stop")
		}
	})
}
