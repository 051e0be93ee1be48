package accounts

import (
	"hash/crc32"

	"spellcast/internal/sys/safetext"
	"spellcast/themes"
)

// firstFigure returns the figure of a new account. If its owner has picked none, his name chooses one, so that people
// and their bots do not all look alike.
func firstFigure(picked, name string) string {
	if figure := safetext.ID(picked); figure != "" {
		return figure
	}
	figures := themes.Default().Art().Named
	return figures[crc32.ChecksumIEEE([]byte(name))%uint32(len(figures))].Name
}
