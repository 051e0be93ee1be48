package club

import (
	"net/http"

	"spellcast/internal/club/pages"
	"spellcast/internal/net/web"
)

// newHandler returns the handler of the club's site: its pages, and the browser game at every other path.
func (c *Club) newHandler(config Config) http.Handler {
	game := web.NewHandler(web.Options{
		Accept:     c.tables.Accept,
		URL:        config.URL,
		TrustProxy: config.TrustProxy,
		Log:        config.Log,
	})
	site := pages.New(pages.Options{
		ClubName:  config.Name,
		URL:       config.URL,
		Store:     c.store,
		Duels:     c.duels,
		Accounts:  c.accounts,
		Ladder:    c.ladder,
		HasLadder: !config.IsLadderClosed,
		Game:      game,
		Log:       config.Log,
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The game in the page reads this header to tell a club from a plain server.
		w.Header().Set("Spellcast-Club", "1")
		if site.Serves(r) {
			site.ServeHTTP(w, r)
		} else {
			game.ServeHTTP(w, r)
		}
	})
}
