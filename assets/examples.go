package assets

import "embed"

// Examples holds a playable example of each classic spell, as the duel script "examples/SPELL-ID.duel".
//
//go:embed examples
var Examples embed.FS
