// Package assets holds the files that are built into the program.
package assets

import "embed"

// Themes holds a folder for each built-in theme, under "themes".
//
//go:embed themes
var Themes embed.FS

// Lessons holds the tutorial's duel scripts, under "lessons".
//
//go:embed lessons
var Lessons embed.FS
