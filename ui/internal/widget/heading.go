package widget

import "spellcast/ui/internal/scene"

// sparkSide is the size of the spark at the head of a rule.
const sparkSide = 11

// DrawHeading draws a heading in small capitals of the given size, and then a spark and a rule across the rest of r.
func DrawHeading(gui *GUI, r scene.Rect, text string, size float64) {
	font := ShrinkToFit(gui, text, scene.Caps.At(size), r.W, minLabelSize)
	width := gui.Text(r, text, font, gui.Colours.Accent, Left)
	r.CutLeft(width + size/2)
	DrawRule(gui, r, Left)
}

// DrawRule draws a spark at the left or the right end of r, and a line that fades towards the other end. It draws
// nothing if r is too narrow.
func DrawRule(gui *GUI, r scene.Rect, sparkAt Align) {
	if r.W < 2*sparkSide {
		return
	}
	from, to := gui.Shades.Brass, scene.Fade(gui.Shades.Brass, 0.05)
	var spark scene.Rect
	if sparkAt == Left {
		spark = r.CutLeft(sparkSide)
	} else {
		spark = r.CutRight(sparkSide)
		from, to = to, from
	}
	gui.GradientBox(r.Centre().Around(r.W, 1), scene.Rounded(0), scene.Rightwards, from, to)
	DrawSpark(gui, spark.Centre())
}

// DrawSpark draws the small star that ornaments a heading.
func DrawSpark(gui *GUI, centre scene.Point) {
	gui.Shape(scene.Spark, centre.Square(sparkSide), scene.Mix(gui.Shades.Brass, gui.Colours.Accent, 0.5))
}
