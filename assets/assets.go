// Package assets embeds the built-in themes, the tutorial and the data of the solo game in the program.
package assets

import "embed"

// Themes holds a directory for each built-in theme, under "themes".
//
//go:embed themes
var Themes embed.FS

// Lessons holds the tutorial's duel scripts, under "lessons".
//
//go:embed lessons
var Lessons embed.FS

// Solo holds the data of the solo game: the campaign, the spells' examples, the opponents and the puzzles. The names
// and the formats of its files may change in any release.
//
//go:embed campaign.toml examples opponents puzzles
var Solo embed.FS
