// Package overlay turns the duel board into a lesson or a replay. A [Lesson] adds a coach, and a [Replay] adds
// playback controls. Each is a screen that wraps a [board.Board], and gives it a [board.Overlay] before every build.
package overlay
