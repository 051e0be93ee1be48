package gameui

import (
	"image/color"
	"math"
	"strings"

	"spellcast/themes"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const (
	// bubbleLineHeight is the height of a line in a speech bubble, as a multiple of the font size.
	bubbleLineHeight = 1.25
	// bubbleBorder is the width of the outline of a speech bubble.
	bubbleBorder = 2
)

// A SpeechBubble is a line of speech that has been wrapped, and so has a size but no place yet.
type SpeechBubble struct {
	// Width and Height are those of the bubble without its tail.
	Width, Height float64

	lines    []widget.RichText
	fontSize float64
}

// WrapSpeech returns the bubble for a text, no wider than maxWidth.
func WrapSpeech(gui *widget.GUI, text string, fontSize, maxWidth float64) SpeechBubble {
	padding := bubblePadding(fontSize)
	w := speechWrapper{gui: gui, text: text, fontSize: fontSize}
	lines := w.wrapEvenly(maxWidth - 2*padding.X)
	if len(lines) == 2 {
		const tolerance = 1.3 // A break between sentences is worth a somewhat wider bubble.
		room := min(maxWidth-2*padding.X, tolerance*w.widest(lines))
		if bySentence := w.splitBetweenSentences(room); bySentence != nil {
			lines = bySentence
		}
	}
	return SpeechBubble{
		Width:    math.Ceil(w.widest(lines) + 2*padding.X),
		Height:   math.Ceil(float64(len(lines))*fontSize*bubbleLineHeight + 2*padding.Y),
		lines:    lines,
		fontSize: fontSize,
	}
}

// A speechWrapper breaks one text into lines.
type speechWrapper struct {
	gui      *widget.GUI
	text     string
	fontSize float64
}

func (w speechWrapper) widest(lines []widget.RichText) float64 {
	width := 0.0
	for _, line := range lines {
		width = max(width, widget.RichTextWidth(w.gui, line, w.fontSize))
	}
	return width
}

// wrapEvenly returns the fewest lines that fit a width, and makes them about equally long.
func (w speechWrapper) wrapEvenly(maxWidth float64) []widget.RichText {
	longestWord := 0.0
	for word := range strings.FieldsSeq(w.text) {
		longestWord = max(longestWord, w.gui.Width(word, scene.Regular.At(w.fontSize)))
	}
	lines := widget.Wrap(w.gui, widget.Plain(w.text), w.fontSize, maxWidth)
	for width := w.widest(lines) - 1; width > longestWord; width = w.widest(lines) - 1 {
		narrower := widget.Wrap(w.gui, widget.Plain(w.text), w.fontSize, width)
		if len(narrower) > len(lines) {
			break
		}
		lines = narrower
	}
	return lines
}

// splitBetweenSentences returns the narrowest two lines of whole sentences that fit a width, or nil if none do.
func (w speechWrapper) splitBetweenSentences(maxWidth float64) []widget.RichText {
	var best []widget.RichText
	for i := 1; i < len(w.text); i++ {
		if w.text[i] != ' ' || !strings.ContainsRune(".!?", rune(w.text[i-1])) {
			continue
		}
		lines := []widget.RichText{widget.Plain(w.text[:i]), widget.Plain(w.text[i+1:])}
		if width := w.widest(lines); width <= maxWidth {
			best, maxWidth = lines, width
		}
	}
	return best
}

// bubblePadding returns the space between the edge of a bubble and its text.
func bubblePadding(fontSize float64) scene.Point {
	return scene.Point{X: math.Round(fontSize * 0.8), Y: math.Round(fontSize * 0.5)}
}

// DrawSpeechBubble draws a text in a bubble that lies inside room, as near as it can to the speaker's mouth. The
// bubble's tail points at the mouth, which should lie outside room. An empty text draws nothing.
func DrawSpeechBubble(gui *widget.GUI, room scene.Rect, text string, fontSize float64, mouth scene.Point) {
	if text == "" {
		return
	}
	const minFontSize = 11
	bubble := WrapSpeech(gui, text, fontSize, room.W)
	for bubble.Height > room.H && bubble.fontSize > minFontSize {
		bubble = WrapSpeech(gui, text, bubble.fontSize-1, room.W)
	}
	bubble.Draw(gui, mouth.Around(bubble.Width, bubble.Height).Within(room), mouth)
}

// Draw draws the bubble in a box of its own size, with a tail that points at the speaker's mouth.
func (b SpeechBubble) Draw(gui *widget.GUI, box scene.Rect, mouth scene.Point) {
	paper, ink := gui.Colours.Text, gui.Colours.Background
	if themes.Contrast(paper, scene.White) > themes.Contrast(ink, scene.White) {
		paper, ink = gui.Colours.Popup, gui.Colours.Text
	}
	box.X, box.Y = math.Round(box.X), math.Round(box.Y)
	radius := math.Round(b.fontSize * 0.55)
	tail := newBubbleTail(box, mouth, b.fontSize)

	gui.Fill(box.Add(0, 3), radius, scene.Fade(gui.Colours.Shadow, 0.35))
	gui.Line(2*bubbleBorder+1, ink, tail.corners[0], tail.tip, tail.corners[1])
	gui.Fill(box.Inset(-bubbleBorder, -bubbleBorder), radius+bubbleBorder, ink)
	gui.Fill(box, radius, paper)
	tail.fill(gui, paper)

	padding := bubblePadding(b.fontSize)
	inside := box.Inset(padding.X, padding.Y)
	for _, line := range b.lines {
		widget.DrawRichText(gui, inside.CutTop(b.fontSize*bubbleLineHeight), line, b.fontSize, ink, widget.Centre)
	}
}

// A bubbleTail is the triangle that leads from a speech bubble towards the speaker.
type bubbleTail struct {
	// corners lie just inside the bubble.
	corners [2]scene.Point
	tip     scene.Point
}

// newBubbleTail returns a tail on the side of the box that faces the mouth. It stops short of a distant mouth.
func newBubbleTail(box scene.Rect, mouth scene.Point, fontSize float64) bubbleTail {
	halfBase, maxLength := fontSize*0.42, fontSize*2.2
	beside := max(box.X-mouth.X, mouth.X-box.Right())
	aboveOrBelow := max(box.Y-mouth.Y, mouth.Y-box.Bottom())
	along, rootArea := scene.Point{X: halfBase}, box.Inset(fontSize*1.2, 2)
	if beside > 2*aboveOrBelow {
		along, rootArea = scene.Point{Y: halfBase}, box.Inset(2, min(fontSize*1.1, box.H/2))
	}
	root := mouth.Square(0).Within(rootArea).Centre()
	distance := max(1, math.Hypot(mouth.X-root.X, mouth.Y-root.Y))
	return bubbleTail{
		corners: [2]scene.Point{root.Add(-along.X, -along.Y), root.Add(along.X, along.Y)},
		tip:     root.Towards(mouth, min(1, maxLength/distance)),
	}
}

// fill paints the tail as a fan of thin lines, since a scene has no mark for a triangle of any shape.
func (t bubbleTail) fill(gui *widget.GUI, colour color.NRGBA) {
	const lines, lineWidth = 16, 1.5
	for i := range lines + 1 {
		gui.Line(lineWidth, colour, t.corners[0].Towards(t.corners[1], float64(i)/lines), t.tip)
	}
}
