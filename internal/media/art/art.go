// Package art describes the pictures that the stage moves: figures and their rigs, monsters, effects and scenery.
// Package themes builds a [Set] from a theme's files, and the window animates it.
//
// Lengths are in canvas units, in which a wizard is about [WizardHeight] tall. The size and the anchor of every sprite
// are known without decoding its picture, so only [Sprite.Rasterise] is slow. Nothing in a Set changes once it is
// built, and all of it is safe for concurrent use.
package art

// WizardHeight is the height of a standing wizard with his hat, in canvas units.
const WizardHeight = 730

// A Set is all the art of one theme, complete with what the theme inherits.
type Set struct {
	// Figures holds the figure of each seat, for a wizard who has picked none.
	Figures [8]*Figure
	// Named lists the figures that a wizard can pick: the built-in ones in the campaign's order, then the theme's own.
	Named []*Figure
	// Monsters holds each kind of monster by its name, such as "fire-elemental".
	Monsters map[string]*Monster
	// Effects holds the sprites of spells, such as "fireball".
	Effects *Sheet
	// Stages lists the scenes that a duel can be set in. There is at least one.
	Stages []*Backdrop
	// Title is the backdrop of the title screen.
	Title *Backdrop
	// CampaignMap is the map of the campaign. It is whole in an area of the shape 1280×800.
	CampaignMap *Backdrop
	// Logo is the game's name, and Victory, Defeat and Draw are the words on the end screen. Each is anchored at its
	// centre, and is nil if the theme wants plain text in its place.
	Logo, Victory, Defeat, Draw *Sprite
}

// Figure returns the figure with that name, or nil if the theme has none.
func (s *Set) Figure(name string) *Figure {
	for _, figure := range s.Named {
		if figure.Name == name {
			return figure
		}
	}
	return nil
}

// Stage returns the stage with that name, or the first stage if the theme has none of that name.
func (s *Set) Stage(name string) *Backdrop {
	for _, stage := range s.Stages {
		if stage.Name == name {
			return stage
		}
	}
	return s.Stages[0]
}

// A Figure is the picture of a wizard: either a puppet, whose parts a rig moves, or a single picture.
type Figure struct {
	// Name is the name of the figure, such as "frost-queen", or that of a seat's single picture, such as "wizard-2".
	Name string
	// IsOverriddenAt is true for each seat to which the theme gives a look of its own, which this figure does not
	// replace.
	IsOverriddenAt [8]bool
	// Rig is nil for a single picture.
	Rig *Rig
	// Parts holds the pictures that a puppet's poses name. Each has the rig's canvas, and is anchored at its top left
	// corner. It is nil for a single picture.
	Parts *Sheet
	// Picture is the single picture, anchored at the middle of its bottom edge. It is nil for a puppet.
	Picture *Sprite
	// Portrait is a disc that shows the wizard's face. It is anchored at its centre.
	Portrait *Sprite
	// Bust is like Portrait, but shows the whole head with its hat, and so can be recognised as a silhouette.
	Bust *Sprite
}

// A Monster is the pictures of one kind of monster. They face right, are anchored at the feet, and share one sheet.
type Monster struct {
	// Standing is never nil. Attacking is nil if the monster has only one picture.
	Standing, Attacking *Sprite
	// StandingCloth and AttackingCloth are overlays to multiply by the master's colour. Either may be nil.
	StandingCloth, AttackingCloth *Sprite
	// IsPicture is true if Standing is a theme's single picture, which may face any way and so is never mirrored.
	IsPicture bool
}
