package club

import (
	"slices"
	"strconv"

	"jadewar/internal/refusal"
	"jadewar/table"
)

const maxMutes = 200

var (
	errMuteWhom     = refusal.New("mute-whom", "you can mute only another member, who is a person")
	errTooManyMutes = refusal.New("most-mutes", "you have muted %s members already, which is the most")
)

// setMuted hides another member's talk, invitations and challenges from a member, or shows them again.
func (c *Club) setMuted(m *member, name string, isMuted bool) error {
	other, err := c.findMember(name)
	switch {
	case err != nil:
		return err
	case other.ID == m.ID || other.Bot:
		return errMuteWhom
	case isMuted && len(m.conn.mutedNames()) >= maxMutes:
		return errTooManyMutes.With(strconv.Itoa(maxMutes))
	}
	if err := c.store.SetMuted(m.ID, other.ID, isMuted); err != nil {
		return err
	}
	c.loadMutes(m)
	c.sendProfile(m)
	return nil
}

// loadMutes tells a member's connection whom they have muted.
func (c *Club) loadMutes(m *member) {
	names, err := c.store.MutedBy(m.ID)
	if err != nil {
		c.logFailure(err)
		return
	}
	m.conn.mu.Lock()
	defer m.conn.mu.Unlock()
	m.conn.muted = names
}

func (conn *connection) mutedNames() []string {
	conn.mu.Lock()
	defer conn.mu.Unlock()
	return conn.muted
}

// pushFrom sends an update that another member has caused, unless they are muted. The name is "" for the club itself.
func (conn *connection) pushFrom(name string, u table.Update) {
	if !slices.Contains(conn.mutedNames(), name) {
		conn.push(u)
	}
}

// withoutMuted returns some talk without the lines of some members. Several seats share the talk, so it makes a copy.
func withoutMuted(talk []table.Talk, muted []string) []table.Talk {
	if len(muted) == 0 {
		return talk
	}
	return slices.DeleteFunc(
		slices.Clone(talk),
		func(line table.Talk) bool { return slices.Contains(muted, line.Name) },
	)
}
