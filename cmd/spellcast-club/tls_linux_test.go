package main

// These tests are for Linux, where SSL_CERT_FILE names the trusted certificates.

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/crypto/acme"

	"spellcast/internal/testutil/clubtest"
	"spellcast/internal/testutil/process"
)

func encodePEM(kind string, der []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
}

func TestAPasswordIsTakenOverTLSFromFiles(t *testing.T) {
	source := httptest.NewTLSServer(nil)
	source.Close()
	key, err := x509.MarshalPKCS8PrivateKey(source.TLS.Certificates[0].PrivateKey)
	must(t, err)
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "cert.pem"), encodePEM("CERTIFICATE", source.Certificate().Raw))
	writeFile(t, filepath.Join(dir, "key.pem"), encodePEM("PRIVATE KEY", key))
	writeFile(t, filepath.Join(dir, "club.toml"), "tls-cert = 'cert.pem'\ntls-key = 'key.pem'\n")
	url, _ := process.ServeClub(t, t.TempDir(), "--config", filepath.Join(dir, "club.toml"))
	if !strings.HasPrefix(url, "https://127.0.0.1:") {
		t.Fatalf("the club is at %s", url)
	}
	t.Setenv("SSL_CERT_FILE", filepath.Join(dir, "cert.pem"))
	clubtest.SignUp(t, url, "Ann")
	signIn(t, url, "Ann", clubtest.Password)
}

const testDomain = "club.test"

// An authority is just enough of an ACME server to issue a certificate for testDomain, after one TLS-ALPN-01 challenge.
// It checks no signature.
type authority struct {
	t *testing.T
	// clubAddress receives the address that stands for port 443 of the domain.
	clubAddress chan string
	isValidated atomic.Bool
	certificate atomic.Pointer[x509.Certificate]
}

func (a *authority) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	reply := func(status int, text string) {
		w.Header().Set("Replay-Nonce", rand.Text())
		w.Header().Set("Location", "https://"+r.Host+"/order")
		w.WriteHeader(status)
		_, _ = fmt.Fprint(w, strings.ReplaceAll(text, "@", "https://"+r.Host))
	}
	const order = `{"status": %q, "authorizations": ["@/authorization"],
		"finalize": "@/finalize", "certificate": "@/cert"}`
	switch r.URL.Path {
	case "/new-order":
		reply(http.StatusCreated, fmt.Sprintf(order, "pending"))
	case "/authorization":
		status := "pending"
		if a.isValidated.Load() {
			status = "valid"
		}
		reply(http.StatusOK, `{"status": "`+status+`", "challenges": [{"type": "tls-alpn-01", "url": "@/challenge"}]}`)
	case "/challenge":
		a.validate()
		reply(http.StatusOK, `{}`)
	case "/order":
		reply(http.StatusOK, fmt.Sprintf(order, "ready"))
	case "/finalize":
		if err := a.issue(r); err != nil {
			a.t.Error(err)
		}
		reply(http.StatusOK, fmt.Sprintf(order, "valid"))
	case "/cert":
		reply(http.StatusOK, encodePEM("CERTIFICATE", a.certificate.Load().Raw))
	case "/account":
		reply(http.StatusCreated, `{}`)
	default:
		reply(http.StatusOK, `{"newNonce": "@/nonce", "newAccount": "@/account", "newOrder": "@/new-order"}`)
	}
}

// validate connects to the club as an authority does. The certificate that answers a challenge is signed by nobody.
func (a *authority) validate() {
	config := tls.Config{ServerName: testDomain, NextProtos: []string{acme.ALPNProto}, InsecureSkipVerify: true}
	conn, err := tls.Dial("tcp", <-a.clubAddress, &config)
	if err != nil {
		a.t.Errorf("the club does not answer the challenge: %v", err)
		return
	}
	a.isValidated.Store(conn.ConnectionState().NegotiatedProtocol == acme.ALPNProto)
	_ = conn.Close()
}

// issue makes the certificate that a request asks for.
func (a *authority) issue(r *http.Request) error {
	var signed struct{ Payload string }
	var payload struct{ CSR string }
	// Whatever cannot be decoded leaves a request that cannot be parsed.
	_ = json.NewDecoder(r.Body).Decode(&signed)
	_ = json.NewDecoder(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(signed.Payload))).Decode(&payload)
	der, _ := base64.RawURLEncoding.DecodeString(payload.CSR)
	request, err := x509.ParseCertificateRequest(der)
	if err != nil {
		return err
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	template := x509.Certificate{
		DNSNames:  request.DNSNames,
		NotBefore: time.Now().Add(-time.Hour),
		NotAfter:  time.Now().AddDate(0, 3, 0),
	}
	if der, err = x509.CreateCertificate(rand.Reader, &template, &template, request.PublicKey, key); err != nil {
		return err
	}
	certificate, err := x509.ParseCertificate(der)
	a.certificate.Store(certificate)
	return err
}

func TestADomainGetsItsCertificateByACMEAndKeepsIt(t *testing.T) {
	t.Parallel()
	ca := &authority{t: t, clubAddress: make(chan string, 1)}
	server := httptest.NewTLSServer(ca)
	defer server.Close()
	defer close(ca.clubAddress)
	trusted := filepath.Join(t.TempDir(), "authority.pem")
	writeFile(t, trusted, encodePEM("CERTIFICATE", server.Certificate().Raw))
	dir := t.TempDir()

	start := func() (club *exec.Cmd, address string) {
		club = process.ClubCommand(t, "--data", dir, "--web", ":0",
			"--domain", "Club.Test", "--acme-directory", server.URL)
		club.Env = append(club.Env, "SSL_CERT_FILE="+trusted)
		if url := startServing(t, club); url != "https://club.test/" {
			t.Errorf("the club is at %s", url)
		}
		pattern := regexp.MustCompile(`address=(\S+) `)
		process.Eventually(t, "the address in the log", func() bool { return pattern.MatchString(logOf(club)) })
		return club, pattern.FindStringSubmatch(logOf(club))[1]
	}
	checkServes := func(club *exec.Cmd, address string) {
		process.Eventually(t, "the certificate", func() bool {
			return strings.Contains(logOf(club), "the certificate is ready")
		})
		roots := x509.NewCertPool()
		roots.AddCert(ca.certificate.Load())
		transport := &http.Transport{TLSClientConfig: &tls.Config{ServerName: testDomain, RootCAs: roots}}
		defer transport.CloseIdleConnections()
		response, err := (&http.Client{Transport: transport}).Get("https://" + address + "/health")
		must(t, err)
		must(t, response.Body.Close())
		if response.StatusCode != http.StatusOK {
			t.Errorf("the club's health is %s", response.Status)
		}
	}

	club, address := start()
	ca.clubAddress <- address
	checkServes(club, address)
	process.Kill(club)
	server.Close() // From now on, the certificate can come only from the data folder.
	checkServes(start())
}
