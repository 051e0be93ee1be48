package cli

import (
	"github.com/spf13/cobra"

	"spellcast/internal/net/netaddr"
	"spellcast/internal/sys/webdir"
)

// WebPrefix begins the line in which a command that serves the web prints the address of the page.
const WebPrefix = "web on "

// MissingBuildWarning is said by a command that serves the web when there is no browser build.
const MissingBuildWarning = "there is no browser build, so links work only on the desktop; to make it, run " +
	webdir.BuildCommand + " in a clone"

// AddWebFlags adds the flags with which a command serves the game to browsers.
func AddWebFlags(cmd *cobra.Command, config *netaddr.WebConfig) {
	flags := cmd.Flags()
	flags.StringVar(&config.Address, "web", "",
		"`address` on which to serve browsers and links, as in 0.0.0.0:"+netaddr.DefaultWebPort+
			"; loopback unless it names a host")
	flags.StringVar(&config.PublicURL, "web-url", "", "the `URL` at which players reach --web, by a name or a proxy")
	flags.BoolVar(&config.TrustProxy, "trust-proxy", false,
		"take the address of a client of --web from the last entry of X-Forwarded-For")
	flags.StringVar(&config.CertFile, "tls-cert", "", "PEM `file` of the certificate with which --web serves https")
	flags.StringVar(&config.KeyFile, "tls-key", "", "PEM `file` of that certificate's private key")
}
