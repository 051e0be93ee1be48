package netaddr

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
)

// DefaultWebPort is the port on which a server serves the web if its address names none.
const DefaultWebPort = "2006"

// A WebConfig says where and how a server serves the browser build and its WebSocket. The zero WebConfig serves
// nothing. A hosted table saves its WebConfig, so the JSON keys never change.
type WebConfig struct {
	// Address is the address to listen on, in a form that [ParseWeb] reads.
	Address string `json:"address" toml:"web"`
	// PublicURL is the address of the page as players reach it, if that is not the address that is listened on.
	PublicURL string `json:"publicURL,omitzero" toml:"web-url"`
	// TrustProxy takes a client's address from the last entry of its X-Forwarded-For header.
	TrustProxy bool `json:"trustProxy,omitzero" toml:"trust-proxy"`
	// CertFile and KeyFile are the PEM files for TLS. Both are empty for plain HTTP.
	CertFile string `json:"certFile,omitzero" toml:"tls-cert"`
	KeyFile  string `json:"keyFile,omitzero" toml:"tls-key"`
}

// IsOn reports whether the web is to be served.
func (c WebConfig) IsOn() bool { return c.Address != "" }

// Validate returns an error if the settings cannot be used together. The error names them as their flags do.
func (c WebConfig) Validate() error {
	if !c.IsOn() {
		if c != (WebConfig{}) {
			return errors.New("web-url, trust-proxy, tls-cert and tls-key need web, the address to serve on")
		}
		return nil
	}
	addr, err := ParseWeb(c.Address)
	if err != nil {
		return fmt.Errorf("web: %w", err)
	}
	if (c.CertFile == "") != (c.KeyFile == "") {
		return errors.New("tls-cert and tls-key must be given together")
	}
	if c.PublicURL == "" {
		if addr.network == "unix" {
			return errors.New("web on a Unix socket needs web-url, the address at which players reach it")
		}
		return nil
	}
	link, err := ParseLink(c.PublicURL)
	if err != nil {
		return fmt.Errorf("web-url: %w", err)
	}
	if link != (Link{URL: link.URL}) {
		return errors.New("web-url is the address of the page, with nothing after a #")
	}
	return nil
}

// WithAbsolutePaths returns the configuration with paths that mean the same in any working directory.
func (c WebConfig) WithAbsolutePaths() WebConfig {
	for _, path := range []*string{&c.CertFile, &c.KeyFile} {
		if absolute, err := filepath.Abs(*path); err == nil && *path != "" {
			*path = absolute
		}
	}
	return c
}

// ParseWeb reads the address on which to serve the web. It is like [Parse], but its default port is [DefaultWebPort],
// and it refuses a link.
func ParseWeb(text string) (Address, error) {
	if IsLink(text) {
		return Address{}, errListenOnLink
	}
	if port, err := strconv.ParseUint(text, 10, 16); err == nil && port > 0 {
		return Address{}, fmt.Errorf("a port is written with a colon, as :%d", port)
	}
	return parseSocket(text, DefaultWebPort)
}
