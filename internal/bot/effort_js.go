package bot

import "time"

// In a browser the search has no SIMD kernels, shares one thread with the window, and may have only a phone's memory.
// So it searches fewer positions than on a desktop, and is allowed longer.
const (
	// timedPositions is the most positions that a search with a time limit is given, for a move or a hint. The
	// archmage's rating was measured at this effort.
	timedPositions = 7_500
	// maxSearchTime is the longest that the archmage searches for a move or a hint.
	maxSearchTime = 4 * time.Second
	// ReviewPositions is how many positions a review searches for each set of gestures.
	ReviewPositions = 3_750
)
