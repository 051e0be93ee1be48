package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"

	"golang.org/x/text/unicode/norm"

	"spellcast/internal/net/wire"
)

// A digest recognises a secret without holding it.
type digest string

func digestOf(secret string) digest {
	sum := sha256.Sum256(norm.NFC.Bytes([]byte(secret))) // a password may be typed with its accents apart
	return digest(hex.EncodeToString(sum[:]))
}

func (d digest) is(secret string) bool {
	return subtle.ConstantTimeCompare([]byte(d), []byte(digestOf(secret))) == 1
}

func checkPassword(given string, right bool) error {
	switch {
	case right:
		return nil
	case given == "":
		return refuse(wire.BadPassword, "a password is needed here")
	default:
		return refuse(wire.BadPassword, "that is not the password")
	}
}

func (s *Server) checkPassword(given string) error {
	return checkPassword(given, s.config.Password == "" || digestOf(s.config.Password).is(given))
}
