package duel

// A Gesture is what one hand does in one turn.
type Gesture uint8

// The gestures. No wizard makes Unseen: it stands for a gesture that is hidden from the viewer.
const (
	Nothing Gesture = iota
	Fingers
	Palm
	Snap
	Wave
	Digit
	Clap
	Knife
	Unseen
)

var gestureNames = []string{"-", "F", "P", "S", "W", "D", "C", "K", "?"}

// String returns the gesture's letter: one of F P S W D C K, "-" for Nothing or "?" for Unseen.
func (g Gesture) String() string { return formatEnum(gestureNames, g) }

// MarshalText returns the same text as String.
func (g Gesture) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// UnmarshalText parses the text that String returns, in any letter case.
func (g *Gesture) UnmarshalText(text []byte) error {
	return parseEnum(gestureNames, "a gesture", text, g)
}

// A Hand names one of a wizard's hands, both or neither.
type Hand uint8

// The hands. They are bit flags: BothHands is Left|Right.
const (
	NoHand Hand = iota
	Left
	Right
	BothHands
)

var handNames = []string{"none", "left", "right", "both"}

// String returns "none", "left", "right" or "both".
func (h Hand) String() string { return formatEnum(handNames, h) }

// MarshalText returns the same text as String.
func (h Hand) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// UnmarshalText parses the text that String returns, in any letter case.
func (h *Hand) UnmarshalText(text []byte) error { return parseEnum(handNames, "a hand", text, h) }

// Other returns Right for Left, and Left for Right.
func (h Hand) Other() Hand { return h ^ BothHands }

// Includes reports whether h and hand have a hand in common. BothHands includes Left and Right.
func (h Hand) Includes(hand Hand) bool { return h&hand != 0 }

// A Pair holds one value for each hand.
type Pair[T comparable] struct {
	Left  T `json:"left"`
	Right T `json:"right"`
}

// Of returns the right hand's value for Right, and otherwise the left's.
func (p Pair[T]) Of(h Hand) T {
	if h == Right {
		return p.Right
	}
	return p.Left
}

// With returns a copy of the pair with v as the value of every hand that h includes.
func (p Pair[T]) With(h Hand, v T) Pair[T] {
	if h.Includes(Left) {
		p.Left = v
	}
	if h.Includes(Right) {
		p.Right = v
	}
	return p
}

// Gestures is what a wizard's two hands do at once.
type Gestures = Pair[Gesture]

// A Phase distinguishes a normal turn from the extra sets of gestures that share its turn number.
type Phase uint8

// The phases. Stopped turns come after the normal turn. A haste turn comes before it under the classic rules, and after
// it under the Warlocks rules.
const (
	NormalTurn Phase = iota
	HasteTurn
	StoppedTurn
)

var phaseNames = []string{"normal", "haste", "stopped"}

// String returns "normal", "haste" or "stopped".
func (p Phase) String() string { return formatEnum(phaseNames, p) }

// MarshalText returns the same text as String.
func (p Phase) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText parses the text that String returns, in any letter case.
func (p *Phase) UnmarshalText(text []byte) error { return parseEnum(phaseNames, "a phase", text, p) }
