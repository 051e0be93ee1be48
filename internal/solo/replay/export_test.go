package replay

import (
	"context"

	"spellcast/duel"
)

// QuickReview is Review with so small a search that a test can afford many reviews.
func (d *Duel) QuickReview(ctx context.Context, wizard duel.ID) (Review, error) {
	const positions = 200
	return d.review(ctx, wizard, positions, func(Review, float64) {})
}
