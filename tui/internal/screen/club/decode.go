package club

import (
	"bytes"
	"sync"

	"jadewar/internal/server/hall"
	"jadewar/table"
)

// lastHall remembers the latest view of the hall that any screen in this process has received. The screens of all the
// members on ssh run in the club's process and receive the same view, and decoding it takes much longer than drawing
// it.
var lastHall struct {
	sync.Mutex
	encoded []byte
	decode  func() (hall.News, bool)
}

// decodeNews returns the news in an update, if it has any. A view of the hall is shared, and must not be changed.
func decodeNews(update table.Update) (news hall.News, found bool) {
	// Only a view of the hall starts with this key. Other news is not cached.
	isHallView := bytes.HasPrefix(update.Club, []byte(`{"club":`))
	if !isHallView {
		return hall.ReadNews(update)
	}
	lastHall.Lock()
	if !bytes.Equal(lastHall.encoded, update.Club) {
		lastHall.encoded = update.Club
		lastHall.decode = sync.OnceValues(func() (hall.News, bool) { return hall.ReadNews(update) })
	}
	decode := lastHall.decode
	lastHall.Unlock()
	return decode()
}
