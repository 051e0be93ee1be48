package server

import (
	"cmp"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"golang.org/x/time/rate"

	"spellcast/duel"
	"spellcast/internal/net/wire"
	"spellcast/internal/sys/safetext"
)

// keptLines is how much of each audience's chat a latecomer is sent.
const keptLines = 50

// newChatter returns the allowance of one seat, or of all a table's spectators together.
func newChatter() *rate.Limiter { return rate.NewLimiter(1, 10) }

// chat is what has lately been said at a table.
type chat struct {
	// aside is what spectators said during a duel, which no player ever hears.
	aloud, aside []duel.Chat
	latest       int64
	gallery      *rate.Limiter
}

func (t *table) say(c *client, text string) {
	allowance := &t.chat.gallery
	if s := t.seatOf(c); s != nil {
		allowance = &s.chatter
	} else if c.wizard != duel.Nobody {
		return // his seat has been taken back
	}
	if *allowance == nil {
		*allowance = newChatter()
	}
	switch text = safetext.Line(text); {
	case text == "":
	case utf8.RuneCountInString(text) > duel.MaxChat:
		c.send(wire.Notice{Text: fmt.Sprintf("That was not passed on: a line may have at most %d characters.", duel.MaxChat)})
	case !(*allowance).Allow():
		c.send(wire.Notice{Text: "That was not passed on: there is too much talk at once."})
	default:
		aside := c.wizard == duel.Nobody && t.stage() == duel.Duelling
		line := t.chat.add(duel.Chat{Wizard: c.wizard, Name: c.name, Text: text}, aside)
		for hearer := range t.viewers {
			if !aside || hearer.wizard == duel.Nobody {
				hearer.send(wire.Chat(line))
			}
		}
	}
}

func (ch *chat) add(line duel.Chat, aside bool) duel.Chat {
	line.Time = max(time.Now().UnixMilli(), ch.latest+1)
	kept := &ch.aloud
	if aside {
		kept = &ch.aside
	}
	*kept, ch.latest = append((*kept)[max(0, len(*kept)-keptLines+1):], line), line.Time
	return line
}

// replay sends a client what he may hear that was said after a time.
func (ch *chat) replay(c *client, after int64) {
	lines := ch.aloud
	if c.wizard == duel.Nobody {
		lines = slices.Concat(ch.aloud, ch.aside)
		slices.SortFunc(lines, func(a, b duel.Chat) int { return cmp.Compare(a.Time, b.Time) })
	}
	for _, line := range lines {
		if line.Time > after {
			c.send(wire.Chat(line))
		}
	}
}
