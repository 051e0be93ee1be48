//go:build !js

package local

import (
	"context"

	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/server"
	"spellcast/internal/net/web"
)

// startWeb serves the web for a hosted table's server until the context ends, and returns the address of the page.
// It saves the port that it has taken, so that the table's links still work after a restart.
func (o serverOrder) startWeb(ctx context.Context, srv *server.Server, config netaddr.WebConfig) (string, error) {
	site, err := web.Listen(ctx, config, o.ExactWebPort)
	if err != nil {
		return "", err
	}
	srv.SetWebURL(site.URL())
	srv.SaveWebConfig(site.Config())
	site.Start(ctx, srv.Accept, nil)
	return site.URL(), nil
}
