package browser

import (
	"slices"

	"spellcast/duel"
	"spellcast/netclient"
	"spellcast/ui/internal/backend"
)

// maxQueuedUpdates is how many updates may wait for a hidden tab. Past that the client stops reading, as on a desktop.
const maxQueuedUpdates = 100_000

// readyUpdates is how many updates the window can take without waiting. A page has one thread, so nothing refills the
// channel during a tick, and with no buffer the past of a duel would arrive at one event a tick.
const readyUpdates = 1024

// A tabConn is a connection that outlasts what a browser does to a page. It saves each reply, and sends it again if the
// question is still open after a reload. It also goes on reading while the tab is hidden, when the window gets no
// frames in which to take the updates.
type tabConn struct {
	backend.TableConn
	tab     *tab
	updates chan netclient.Update
	// closed is closed by Close.
	closed chan struct{}
	// earlierReplies holds the replies from before the reload that have not been sent again. Only relayUpdates uses it.
	earlierReplies []netclient.Reply
	// isRematchDue is true if a request for a rematch from before the reload has yet to be sent again. A table forgets
	// the request of a player whose connection ends. Only relayUpdates uses it.
	isRematchDue bool
}

func (c *tabConn) Updates() <-chan netclient.Update { return c.updates }

func (c *tabConn) Reply(reply netclient.Reply) {
	c.tab.change(c, func(state *tableState) {
		replies := append(withoutReply(state.Replies, reply.ID), reply)
		state.Replies = replies[max(0, len(replies)-maxSavedReplies):]
		state.Plan = nil
	})
	c.TableConn.Reply(reply)
}

func (c *tabConn) TakeBack() {
	c.forgetReplies()
	c.TableConn.TakeBack()
}

func (c *tabConn) Rematch() {
	c.tab.change(c, func(state *tableState) { state.WantsRematch = true })
	c.TableConn.Rematch()
}

func (c *tabConn) Close(view *duel.View, resigned bool) {
	c.tab.change(c, func(state *tableState) { *state = tableState{} })
	close(c.closed)
	c.TableConn.Close(view, resigned)
}

func (c *tabConn) forgetReplies() {
	c.tab.change(c, func(state *tableState) {
		state.Replies = nil
		state.Plan = nil
	})
}

func withoutReply(replies []netclient.Reply, id int) []netclient.Reply {
	return slices.DeleteFunc(replies, func(reply netclient.Reply) bool { return reply.ID == id })
}

// relayUpdates takes the client's updates as they come, and hands them to the window as it asks for them.
func (c *tabConn) relayUpdates() {
	defer close(c.updates)
	source := c.TableConn.Updates()
	var queue []netclient.Update
	for source != nil || len(queue) > 0 {
		// A select never chooses a channel that is nil.
		var in <-chan netclient.Update
		var out chan<- netclient.Update
		var next netclient.Update
		if len(queue) < maxQueuedUpdates {
			in = source
		}
		if len(queue) > 0 {
			out, next = c.updates, queue[0]
		}
		select {
		case update, isOpen := <-in:
			if !isOpen {
				source = nil
			} else if shown := c.observe(update); shown != nil {
				queue = append(queue, shown)
			}
		case out <- next:
			queue = queue[1:]
		case <-c.closed:
			return
		}
	}
}

// observe brings the tab's state into line with an update. It returns the update that the window is to get, or nil.
func (c *tabConn) observe(update netclient.Update) netclient.Update {
	switch u := update.(type) {
	case netclient.Seated:
		c.tab.change(c, func(state *tableState) {
			if state.Watched != nil {
				state.Watched.Table = u.Table
			}
		})
	case netclient.Happened:
		if _, hasEnded := u.Event.(duel.Ended); hasEnded { // A rematch uses the same IDs for its questions.
			c.earlierReplies = nil
			c.forgetReplies()
		}
	case netclient.Standing:
		if u.Table.Stage != duel.Finished {
			c.tab.change(c, func(state *tableState) { state.WantsRematch = false })
		} else if c.isRematchDue {
			c.TableConn.Rematch()
		}
		c.isRematchDue = false
	case netclient.Asked:
		return c.answerAgain(u)
	}
	return update
}

// answerAgain sends the reply that the player gave to a question before the reload. The window then gets a reminder of
// his gestures in place of the question, or nil for another kind of question. With no such reply, it gets the question.
func (c *tabConn) answerAgain(asked netclient.Asked) netclient.Update {
	q := asked.Question
	i := slices.IndexFunc(c.earlierReplies, func(reply netclient.Reply) bool { return reply.ID == q.ID })
	if i < 0 {
		return asked
	}
	reply := c.earlierReplies[i]
	c.earlierReplies = withoutReply(c.earlierReplies, q.ID)
	if q.Ask.Check(reply.Answer) != nil {
		return asked
	}
	c.TableConn.Reply(reply)
	if _, isGestures := q.Ask.(duel.AskGestures); !isGestures {
		return nil
	}
	submitted := netclient.Submitted{Gestures: reply.Answer.Gestures, Orders: reply.Answer.Orders}
	if reply.Plan != nil {
		submitted.Plan = *reply.Plan
	}
	return submitted
}
