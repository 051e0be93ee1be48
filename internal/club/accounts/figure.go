package accounts

import (
	"hash/crc32"

	"spellcast/internal/media/art"
	"spellcast/internal/sys/safetext"
	"spellcast/themes"
)

// defaultFigures returns the figures that every window knows. Its first call reads the default theme, so call it
// outside a transaction.
func defaultFigures() []*art.Figure { return themes.Default().Art().Named }

// initialFigure returns the figure of a new account. If its owner has picked none, his name chooses one of some
// figures, so that people and their bots do not all look alike.
func initialFigure(picked, name string, figures []*art.Figure) string {
	if figure := safetext.ID(picked); figure != "" {
		return figure
	}
	return figures[crc32.ChecksumIEEE([]byte(name))%uint32(len(figures))].Name
}
