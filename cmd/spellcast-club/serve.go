package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/netip"
	"net/url"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/crypto/acme/autocert"

	"spellcast/cmd/internal/cli"
	"spellcast/internal/club"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/web"
	"spellcast/internal/sys/webdir"
)

// serve opens the club, prints the address of its page, and serves until it is interrupted.
func serve(cmd *cobra.Command, s settings) error {
	ctx := cmd.Context()
	log := slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
	config, err := s.clubConfig()
	if err != nil {
		return err
	}
	if err := s.useBroker(cmd, &config, log); err != nil {
		return err
	}
	certificates, err := newCertificateManager(&s)
	if err != nil {
		return err
	}
	// Listening comes first, so that a mistaken address or certificate creates no data folder.
	site, err := listen(ctx, s.WebConfig, certificates)
	if err != nil {
		return err
	}
	defer site.Close()
	config.URL = site.URL()
	config.Log = log
	running, err := club.Open(config)
	if err != nil {
		return err
	}
	site.StartHandler(ctx, running.Handler(), log)

	log.Info("serving the club", "address", site.Config().Address, "data", s.Data, "sign-up", s.SignUp)
	if _, found := webdir.Find(); !found {
		log.Warn(cli.MissingBuildWarning)
	}
	if certificates != nil {
		go fetchCertificate(certificates, s.Domain, log)
	} else if warning := signInWarning(site.Config(), site.URL()); warning != "" {
		log.Warn(warning)
	}
	_, _ = fmt.Fprintln(cmd.OutOrStdout(), cli.WebPrefix+site.URL()) // A failure to print is no reason not to serve.

	<-ctx.Done()
	site.Close()
	if err := running.Close(); err != nil {
		return fmt.Errorf("the club has stopped, but its last write has failed: %w", err)
	}
	log.Info("stopped")
	return nil
}

// listen listens on the club's address. If certificates is nil, the configuration alone says whether there is TLS.
func listen(ctx context.Context, config netaddr.WebConfig, certificates *autocert.Manager) (*web.Server, error) {
	if certificates != nil {
		config.Address = cmp.Or(config.Address, domainAddress)
		return web.ListenTLS(ctx, config, acmeTLSConfig(certificates))
	}
	config.Address = cmp.Or(config.Address, ":"+netaddr.DefaultWebPort)
	return web.Listen(ctx, config, true)
}

// signInWarning says why a club would refuse the passwords of members who reach its page from other machines.
// It returns "" if it would take them, or if the page is only for this machine.
func signInWarning(config netaddr.WebConfig, pageURL string) string {
	const refused = "members on other machines cannot sign in, and can only be guests, "
	page, _ := url.Parse(pageURL) // The server has checked its URL.
	listener := url.URL{Host: config.Address}
	isLocalListener := strings.HasPrefix(config.Address, "local:") || isLoopback(listener.Hostname())
	switch {
	case config.CertFile != "":
		return ""
	case page.Scheme == "https" && !isLocalListener:
		return refused + "unless the proxy is on this machine: from any other, its link to the club is not encrypted"
	case page.Scheme == "https" && !config.TrustProxy:
		return refused + "until the club has --trust-proxy and its proxy sends X-Forwarded-Proto: https"
	case page.Scheme == "https", isLocalListener && isLoopback(page.Hostname()):
		return ""
	default:
		return refused + "because the link is not encrypted; give --domain, or --tls-cert and --tls-key"
	}
}

func isLoopback(host string) bool {
	ip, _ := netip.ParseAddr(host) // A name gives the zero Addr, which is not on the loopback.
	return ip.IsLoopback() || strings.EqualFold(host, "localhost")
}
