package widget

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// In these tests a capital from A to Z stands for a Hebrew letter, so that an editor shows the strings as they are.
func toHebrew(text string) string   { return shiftLetters(text, 'A', '\u05d0') }
func fromHebrew(text string) string { return shiftLetters(text, '\u05d0', 'A') }

func shiftLetters(text string, from, to rune) string {
	return strings.Map(func(char rune) rune {
		if char >= from && char < from+26 {
			return char - from + to
		}
		return char
	}, text)
}

// shownLines returns the characters of each line on the screen from left to right, with spaces for the gaps.
func shownLines(gui *GUI) []string {
	marks := slices.DeleteFunc(slices.Clone(gui.Marks), func(m scene.Mark) bool { return m.Kind != scene.Text })
	slices.SortStableFunc(marks, func(a, b scene.Mark) int {
		return cmp.Or(cmp.Compare(a.Rect.Y, b.Rect.Y), cmp.Compare(a.Rect.X, b.Rect.X))
	})
	var lines []string
	for i, mark := range marks {
		if i == 0 || mark.Rect.Y != marks[i-1].Rect.Y {
			lines = append(lines, "")
		}
		runes := []rune(fromHebrew(mark.Text))
		if mark.RightToLeft {
			slices.Reverse(runes)
		}
		line := &lines[len(lines)-1]
		gap := int(mark.Rect.X/charWidth) - len([]rune(*line))
		*line += strings.Repeat(" ", max(0, gap)) + string(runes)
	}
	return lines
}

func TestALabelShowsRightToLeftWordsInOrder(t *testing.T) {
	for text, want := range map[string]string{
		"AB CDE":                  "EDC BA",
		"AB CDE!":                 "!EDC BA",
		"AB 12":                   "12 BA",
		"AB CD wins.":             "DC BA wins.",
		"waiting for AB CD":       "waiting for DC BA",
		"AB 1.5% of CD":           "1.5% BA of DC",
		"at \u0661\u0662 AB":      "at BA \u0661\u0662",
		"ABCD EFGH IJKL MNOP QRS": "…PONM LKJI HGFE DCBA",
	} {
		gui, _ := show(func(gui *GUI) {
			gui.Text(scene.Rect{W: 20 * charWidth, H: 20}, toHebrew(text), fieldFont, gui.Colours.Text, Left)
		})
		if got := shownLines(gui); !slices.Equal(got, []string{want}) {
			t.Errorf("%q is shown as %q, not %q", text, got, want)
		}
	}
}

func TestAWrappedMessageKeepsItsDirection(t *testing.T) {
	message := RichText{{Text: "ann: "}, {Text: toHebrew("AB CD EFG good luck HI go!"), RightToLeft: true}}
	gui, _ := show(func(gui *GUI) {
		area := scene.Rect{W: 15 * charWidth, H: 100}
		DrawLines(gui, &area, Wrap(gui, message, 14, area.W), 14, gui.Colours.Text, Left)
	})
	want := []string{
		"ann:  GFE DC BA",
		"   IH good luck",
		"            !go",
	}
	if got := shownLines(gui); !slices.Equal(got, want) {
		t.Errorf("got %q, not %q", got, want)
	}
}

// showField shows a field that has the focus. Its text begins at 0, and has room for ten characters.
func showField(field *TextField) (gui *GUI, send func(input.Event)) {
	return show(func(gui *GUI) {
		gui.FocusFirst(field.ID)
		DrawTextField(gui, scene.Rect{X: -12, W: 10*charWidth + 24, H: 36}, field)
	})
}

// expectField fails unless a field shows that line, with its caret that many characters from the left.
func expectField(t *testing.T, gui *GUI, line string, caret float64) {
	t.Helper()
	i := slices.IndexFunc(gui.Marks, func(m scene.Mark) bool { return m.Rect.W == 1.5 })
	gotLines, gotCaret := shownLines(gui), gui.Marks[i].Rect.Centre().X/charWidth
	if !slices.Equal(gotLines, []string{line}) || gotCaret != caret {
		t.Errorf("the field shows %q with the caret at %v, not %q and %v", gotLines, gotCaret, line, caret)
	}
}

func TestTheCaretFollowsRightToLeftText(t *testing.T) {
	field := NewTextField("chat", toHebrew("AB ok CD"), "", 20)
	gui, send := showField(&field)
	expectField(t, gui, "  DC ok BA", 2)
	send(input.Event{Kind: input.Right})
	expectField(t, gui, "  DC ok BA", 3)
	send(input.Event{Kind: input.Home})
	expectField(t, gui, "  DC ok BA", 10)
}

func TestAFieldShowsACompositionWithoutKeepingIt(t *testing.T) {
	field := NewTextField("name", "ab", "", 20)
	gui, send := showField(&field)
	compose := func(text string, caret int) {
		composition := input.Composition{Text: text, SelectionStart: caret, SelectionEnd: caret}
		send(input.Event{Kind: input.Compose, Composition: composition})
	}
	send(input.Event{Kind: input.Left})
	compose("まほう", len("まほ"))
	expectField(t, gui, "aまほうb", 3)
	if !slices.ContainsFunc(gui.Marks, func(m scene.Mark) bool { return m.Rect.H == 1 && m.Rect.W == 3*charWidth }) {
		t.Error("the composition is not underlined")
	}
	compose("ま", -1)
	expectField(t, gui, "aまb", 1)
	compose("", 0)
	expectField(t, gui, "ab", 1)

	send(input.Event{Kind: input.SelectAll})
	compose("ま", len("ま"))
	expectField(t, gui, "ま", 1)
	field.Secret = true
	compose("まほ", len("まほ"))
	expectField(t, gui, "••", 2)
}

func TestAFieldKeepsThePersianNonJoiner(t *testing.T) {
	const word = "\u0645\u06cc\u200c\u0631\u0648\u0645"
	field := NewTextField("chat", "", "", 20)
	field.Key(input.Event{Kind: input.Pasted, Text: word})
	if field.Text() != word {
		t.Errorf("the field holds %+q", field.Text())
	}
}
