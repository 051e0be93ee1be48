package assets

import "embed"

// Puzzles holds the puzzles' duel scripts, under "puzzles".
//
//go:embed puzzles
var Puzzles embed.FS
