package replay

import (
	"context"

	"spellcast/duel"
)

// Glance is Review with so little search that a test can afford many.
func (d *Duel) Glance(ctx context.Context, wizard duel.ID) (Review, error) {
	return d.review(ctx, wizard, 200, func(Review, float64) {})
}
