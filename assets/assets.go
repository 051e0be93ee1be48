// Package assets embeds the built-in themes and the tutorial in the program.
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
