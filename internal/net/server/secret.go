package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"

	"golang.org/x/text/unicode/norm"

	"spellcast/internal/net/wire"
)

// A digest is the SHA-256 hash of a token or a password, in hexadecimal.
// It lets the server recognise the secret without storing it.
type digest string

// digestOf hashes a secret in Unicode's composed form, since keyboards differ in how they encode accented letters.
func digestOf(secret string) digest {
	sum := sha256.Sum256(norm.NFC.Bytes([]byte(secret)))
	return digest(hex.EncodeToString(sum[:]))
}

// matches reports, in constant time, whether d is the digest of the secret. The empty digest matches nothing.
func (d digest) matches(secret string) bool {
	return subtle.ConstantTimeCompare([]byte(d), []byte(digestOf(secret))) == 1
}

// checkPassword returns a refusal if the server has a password and the one given is not it.
func (c *Config) checkPassword(given string) error {
	if c.Password == "" || digestOf(c.Password).matches(given) {
		return nil
	}
	return passwordRefusal(given)
}

// checkPassword returns a refusal if the table has a password and the one given is not it.
func (s *TableState) checkPassword(given string) error {
	if s.Password == "" || s.Password.matches(s.Salt+given) {
		return nil
	}
	return passwordRefusal(given)
}

func passwordRefusal(given string) error {
	if given == "" {
		return refusal(wire.BadPassword, "a password is needed here")
	}
	return refusal(wire.BadPassword, "that is not the password")
}
