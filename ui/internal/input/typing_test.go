package input

import (
	"slices"
	"testing"
	"time"
)

func TestTypingGivesEachShortcutOnce(t *testing.T) {
	s, w, keyT := KeyPress{"s", 'S'}, KeyPress{"w", 'W'}, KeyPress{"t", 'T'}
	latin := func(text string, keys ...KeyPress) Typing { return Typing{Text: []rune(text), Keys: keys} }
	nonLatin := func(text string, keys ...KeyPress) Typing {
		return Typing{Text: []rune(text), Keys: keys, NonLatin: true}
	}
	shifted := func(typing Typing) Typing {
		typing.Shift = true
		return typing
	}
	inField := func(typing Typing) Typing {
		typing.InTextField = true
		return typing
	}
	pause := make([]Typing, 2*overdueTimeout/charTimeout)
	for name, test := range map[string]struct {
		frames []Typing
		want   string
	}{
		"US":                        {[]Typing{latin("wss", s, w)}, "WSS"},
		"Dvorak, in W's place":      {[]Typing{latin(",", KeyPress{",", 'W'})}, ","},
		"French, Shift and -":       {[]Typing{shifted(latin("6", KeyPress{"-", '6'}))}, "6"},
		"Neo, a third level":        {[]Typing{latin("-", KeyPress{"d", ';'})}, "-"},
		"Hebrew, in W's place":      {[]Typing{nonLatin("'", KeyPress{"'", 'W'})}, "W"},
		"Hebrew, a Latin capital":   {[]Typing{shifted(nonLatin("W", KeyPress{"'", 'W'}))}, "W"},
		"Greek, two keys at once":   {[]Typing{nonLatin("ςσ", KeyPress{"σ", 'S'}, KeyPress{"ς", 'W'})}, "WS"},
		"Russian, with Caps Lock":   {[]Typing{nonLatin("Ы", KeyPress{"ы", 'S'})}, "S"},
		"Russian, Shift and 7":      {[]Typing{shifted(nonLatin("?", KeyPress{"7", '7'}))}, "?"},
		"Persian digit":             {[]Typing{nonLatin("۲", KeyPress{"۲", '2'})}, "2"},
		"Arabic question mark":      {[]Typing{shifted(nonLatin("؟", KeyPress{"ظ", '/'}))}, "?"},
		"Thai, in the minus's spot": {[]Typing{nonLatin("ข", KeyPress{"ข", '-'})}, "-"},

		"withheld for good":       {[]Typing{latin("", w), latin("", s), latin("", s)}, "WSS"},
		"withheld, in a field":    {[]Typing{inField(latin("", s)), inField(latin("さ"))}, "さ"},
		"late, in its own order":  {[]Typing{latin("", s, w), latin("ws")}, "WS"},
		"late, one by one":        {[]Typing{latin("", s, keyT, w), {}, latin("w"), latin("t"), latin("s")}, "WTS"},
		"late, twice":             {[]Typing{latin("", s), latin("s", s), latin("s")}, "SS"},
		"late, Russian":           {[]Typing{nonLatin("", KeyPress{"ы", 'S'}), latin("ы")}, "S"},
		"overdue":                 {[]Typing{latin("", s), {}, {}, latin("s")}, "S"},
		"overdue, shifted":        {[]Typing{shifted(latin("", KeyPress{"-", '6'})), {}, {}, latin("6")}, "6"},
		"overdue, in a new field": {[]Typing{latin("", keyT), {}, {}, inField(latin("ts", s))}, "TS"},
		"committed much later":    {slices.Concat([]Typing{latin("", s)}, pause, []Typing{inField(latin("s"))}), "SS"},
		"typed again in a field":  {[]Typing{latin("", keyT), {}, {}, inField(latin("t", keyT))}, "TT"},
	} {
		var decoder CharDecoder
		var got []rune
		for i, frame := range append(test.frames, Typing{}, Typing{}) {
			frame.Now = time.Time{}.Add(time.Duration(i) * charTimeout) // A key is overdue after two more frames.
			events, _ := decoder.Decode(frame)
			for _, event := range events {
				got = append(got, event.Key)
			}
		}
		if string(got) != test.want {
			t.Errorf("%s: got %q, not %q", name, string(got), test.want)
		}
	}
}

func TestAWithheldKeyComesBeforeEnter(t *testing.T) {
	var decoder CharDecoder
	if events, _ := decoder.Decode(Typing{Keys: []KeyPress{{"s", 'S'}}}); len(events) > 0 {
		t.Errorf("the decoder did not wait for the character, but gave %v", events)
	}
	if events, withheld := decoder.Decode(Typing{Flush: true}); len(events) != 1 || !withheld {
		t.Errorf("got %v, and withheld is %v", events, withheld)
	}
}
