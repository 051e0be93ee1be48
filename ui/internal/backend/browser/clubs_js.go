package browser

import (
	"context"

	"spellcast/internal/net/clubclient"
)

// DialClub has the browser go to the club's own page, unless this is that page.
func (b pageBackend) DialClub(ctx context.Context, url string) (*clubclient.Client, error) {
	if err := b.stayOrNavigate(ctx, url); err != nil {
		return nil, err
	}
	return b.Backend.DialClub(ctx, url)
}

func (pageBackend) PageClub() string { return pageURLIfSentWith(clubHeader) }
