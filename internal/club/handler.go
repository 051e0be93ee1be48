package club

import (
	"net/http"

	"spellcast/internal/net/web"
)

// newHandler returns the handler of the club's site.
func (c *Club) newHandler(config Config) http.Handler {
	return web.NewHandler(web.Options{
		Accept:     c.tables.Accept,
		URL:        config.URL,
		TrustProxy: config.TrustProxy,
		Log:        config.Log,
	})
}
