package local

import "context"

// announce does nothing, since a page hosts no table. It keeps the mDNS library out of the browser build.
func (h *hostedServer) announce(context.Context) {}
