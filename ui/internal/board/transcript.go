package board

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

// maxKeptChat is how many lines of chat stay in the transcript when a new duel begins.
const maxKeptChat = 50

// A transcript is the duel in sentences, with the chat and the server's notices in between.
type transcript struct {
	items []transcriptItem
	// setStarts holds the start of each set of gestures.
	setStarts []setStart
	// pendingHeading is the current turn until its first sentence is added, and then nil.
	pendingHeading *duel.TurnBegan
	// turn is the current turn, or nil before the first.
	turn *duel.TurnBegan
	// endsInEarlierChat is true if the latest heading is that of the chat whose turn is not known.
	endsInEarlierChat bool
	// isSetEmpty is true until an event of the current set of gestures has added a sentence.
	isSetEmpty bool
}

// A setStart is the state of a transcript once a set of gestures has been announced, and before anyone gestures.
type setStart struct {
	items int
	// isAnnounced is true if the set has its heading and a sentence by then.
	isAnnounced bool
}

// A transcriptItem is a sentence, or a heading.
type transcriptItem struct {
	text      narrate.Phrase
	isHeading bool
	// speaker is the name of whoever has said a line of chat. It is empty for any other item.
	speaker string
}

func (item transcriptItem) isChat() bool { return item.speaker != "" }

// reset drops everything but the latest lines of chat.
func (t *transcript) reset() {
	chat := slices.DeleteFunc(t.items, func(item transcriptItem) bool { return !item.isChat() })
	*t = transcript{items: chat[max(0, len(chat)-maxKeptChat):]}
}

// addEvent adds the sentence for an event, if it has one. The view must be as it was just before the event.
func (t *transcript) addEvent(event duel.Event, view *duel.View) {
	narrator := narrate.Narrator{View: view}
	sentence := narrator.Describe(event)
	switch event := event.(type) {
	case duel.TurnBegan:
		t.turn = &event
		t.pendingHeading = &event
		t.isSetEmpty = true
		t.setStarts = append(t.setStarts, setStart{items: len(t.items)})
	case duel.TurnEnded:
		if sentence == nil && t.isSetEmpty {
			sentence = narrator.QuietSet()
		}
	}
	if sentence == nil {
		return
	}
	t.addNote(sentence)
	switch event.(type) {
	case duel.TurnBegan, duel.CarriedOver:
		if sets := len(t.setStarts); sets > 0 {
			t.setStarts[sets-1] = setStart{items: len(t.items), isAnnounced: true}
		}
	}
	t.isSetEmpty = false
}

// addNote adds a sentence under the heading of the current turn.
func (t *transcript) addNote(sentence narrate.Phrase) {
	t.addPendingHeading()
	t.items = append(t.items, transcriptItem{text: sentence})
}

// addPendingHeading adds the heading of the current turn, unless that is the latest heading already.
func (t *transcript) addPendingHeading() {
	if t.pendingHeading == nil {
		return
	}
	heading := narrate.Text(narrate.TurnName(*t.pendingHeading))
	t.items = append(t.items, transcriptItem{text: heading, isHeading: true})
	t.pendingHeading = nil
	t.endsInEarlierChat = false
}

// addChat adds a line of chat.
func (t *transcript) addChat(chat duel.Chat) {
	if t.endsInEarlierChat {
		t.addPendingHeading()
	}
	t.items = append(t.items, newChatItem(chat))
}

// addEarlierChat adds a line of chat whose turn is not known. Whatever follows such lines gets the current turn's
// heading again.
func (t *transcript) addEarlierChat(chat duel.Chat) {
	if !t.endsInEarlierChat {
		t.items = append(t.items, transcriptItem{text: narrate.Text("Earlier chat"), isHeading: true})
		t.endsInEarlierChat = true
		t.pendingHeading = t.turn
	}
	t.items = append(t.items, newChatItem(chat))
}

func newChatItem(chat duel.Chat) transcriptItem {
	return transcriptItem{text: narrate.ChatLine(chat), speaker: chat.Name}
}

// rewind drops everything that was added since the view's current set of gestures began.
func (t *transcript) rewind(view *duel.View) {
	sets := len(view.Turns)
	t.setStarts = t.setStarts[:sets]
	start := t.setStarts[sets-1]
	t.items = t.items[:start.items]
	t.isSetEmpty = !start.isAnnounced
	t.pendingHeading = nil
	if !start.isAnnounced {
		t.pendingHeading = new(view.Now())
	}
}
