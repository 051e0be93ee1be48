package local

import (
	"context"
	"errors"

	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/server"
)

// startWeb fails in a browser, which cannot listen. This file keeps net/http out of the browser build.
func (serverOrder) startWeb(context.Context, *server.Server, netaddr.WebConfig) (string, error) {
	return "", errors.ErrUnsupported
}
