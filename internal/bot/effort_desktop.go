//go:build !js

package bot

import "time"

const (
	// timedPositions is the most positions that a search with a time limit is given, for a move or a hint.
	timedPositions = ArchmagePositions
	// maxSearchTime is the longest that the archmage searches for a move or a hint.
	maxSearchTime = 900 * time.Millisecond
	// ReviewPositions is how many positions a review searches for each set of gestures.
	ReviewPositions = 15_000
)
