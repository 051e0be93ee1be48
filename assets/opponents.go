package assets

import "embed"

// Opponents holds a directory for each opponent of the campaign, under "opponents".
//
//go:embed opponents
var Opponents embed.FS
