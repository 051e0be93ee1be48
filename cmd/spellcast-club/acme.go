package main

// This file gets the certificate for --domain from a certificate authority, by ACME.

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"net/url"
	"path/filepath"
	"strings"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
	"golang.org/x/net/idna"
)

const (
	// domainAddress is where a club with a domain listens by default. The authority checks the domain on this port.
	domainAddress = "0.0.0.0:443"
	// certificatesName is the folder, in the data folder, of the keys and certificates from each authority.
	certificatesName = "certificates"
)

// newCertificateManager returns the source of certificates for the club's domain, or nil if the club has none.
// It puts the domain in its ASCII form, and makes it the default address of the page.
func newCertificateManager(s *settings) (*autocert.Manager, error) {
	if s.Domain == "" {
		return nil, nil
	}
	if s.CertFile != "" || s.KeyFile != "" {
		return nil, errors.New("give either domain, or tls-cert and tls-key")
	}
	domain, err := idna.Lookup.ToASCII(strings.TrimSuffix(s.Domain, "."))
	if _, notIP := netip.ParseAddr(domain); err != nil || notIP == nil || !strings.Contains(domain, ".") {
		return nil, fmt.Errorf("domain is a name such as club.example.org, and not %.80q", s.Domain)
	}
	directory, err := url.Parse(s.ACMEDirectory)
	if err != nil || directory.Scheme != "https" || directory.Hostname() == "" {
		return nil, fmt.Errorf("acme-directory is a URL that begins with https://, and not %.80q", s.ACMEDirectory)
	}
	s.Domain = domain
	s.PublicURL = cmp.Or(s.PublicURL, "https://"+domain+"/")
	return &autocert.Manager{
		Prompt:     autocert.AcceptTOS,
		HostPolicy: autocert.HostWhitelist(domain),
		// With one cache for all authorities, a certificate from a trial with another would be served until it expired.
		Cache:  autocert.DirCache(filepath.Join(s.Data, certificatesName, url.QueryEscape(directory.Host))),
		Client: &acme.Client{DirectoryURL: s.ACMEDirectory},
	}, nil
}

// acmeTLSConfig returns TLS settings that serve a manager's certificates, and answer its TLS-ALPN-01 challenges.
func acmeTLSConfig(certificates *autocert.Manager) *tls.Config {
	return &tls.Config{GetCertificate: certificates.GetCertificate, NextProtos: []string{acme.ALPNProto}}
}

// fetchCertificate gets the domain's certificate before a visitor needs it, so that a failure is logged at once.
func fetchCertificate(certificates *autocert.Manager, domain string, log *slog.Logger) {
	// The cipher suite asks for an ECDSA certificate, as today's browsers do.
	suites := []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}
	certificate, err := certificates.GetCertificate(&tls.ClientHelloInfo{ServerName: domain, CipherSuites: suites})
	if err != nil {
		log.Error("there is no certificate yet; port 443 of the domain must lead to this club",
			"domain", domain, "error", err)
		return
	}
	log.Info("the certificate is ready", "domain", domain, "expires", certificate.Leaf.NotAfter)
}
