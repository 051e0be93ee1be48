package main

// picturePuzzles pictures the page of puzzles, and the daily puzzle at its start, refuted, and with its solution shown.
func picturePuzzles(r *run, size windowSize) {
	c := launch(r, size, "puzzles", noAnimation+"\nwelcome = false")
	c.keys(onTitle("Puzzles") + "sleep 3").take("page").keys("Return").take("start")
	c.keys("minus minus Return sleep 2").take("moved")
	c.keys("Return h sleep 3").take("solution")
}
