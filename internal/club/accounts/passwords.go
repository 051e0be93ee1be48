package accounts

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"spellcast/internal/net/clubwire"
)

const (
	saltSize = 16
	keySize  = 32
	// maxHashing is how many passwords are hashed at once, which bounds the memory and the cores that they take.
	maxHashing = 2
	// maxQueued is how many passwords may be hashed or wait for that. Any more are refused.
	maxQueued = 64
)

// A hashCost holds the parameters of Argon2id. Each hash states its own, so currentCost can be raised.
type hashCost struct {
	memoryKiB, passes uint32
	threads           uint8
}

var currentCost = hashCost{memoryKiB: 19 << 10, passes: 2, threads: 1}

// costFormat is how a hash in the usual PHC notation states its cost.
const costFormat = "m=%d,t=%d,p=%d"

// A hasher hashes passwords with bounded concurrency. Each channel is a semaphore.
type hasher struct {
	queued, hashing chan struct{}
}

func newHasher() hasher {
	return hasher{queued: make(chan struct{}, maxQueued), hashing: make(chan struct{}, maxHashing)}
}

// deriveKey runs Argon2id on the password's composed form, since keyboards differ in how they encode accents.
func (h hasher) deriveKey(password string, salt []byte, cost hashCost) ([]byte, error) {
	select {
	case h.queued <- struct{}{}:
		defer func() { <-h.queued }()
	default:
		return nil, clubwire.Failf(clubwire.TooFast, "too many people are signing in at once, so try again in a moment")
	}
	h.hashing <- struct{}{}
	defer func() { <-h.hashing }()
	return argon2.IDKey(norm.NFC.Bytes([]byte(password)), salt, cost.passes, cost.memoryKiB, cost.threads, keySize), nil
}

// hash returns the text to store for a new password.
func (h hasher) hash(password string) (string, error) {
	salt := make([]byte, saltSize)
	_, _ = rand.Read(salt) // It never returns an error.
	cost := currentCost
	key, err := h.deriveKey(password, salt, cost)
	if err != nil {
		return "", err
	}
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$"+costFormat+"$%s$%s",
		argon2.Version, cost.memoryKiB, cost.passes, cost.threads, encode(salt), encode(key)), nil
}

// matches reports whether a stored hash is that of the password. The empty hash of a guest matches nothing.
func (h hasher) matches(hash, password string) (bool, error) {
	const costField, saltField, keyField = 3, 4, 5
	fields := strings.Split(hash, "$")
	if len(fields) != keyField+1 {
		return false, nil
	}
	var cost hashCost
	if _, err := fmt.Sscanf(fields[costField], costFormat, &cost.memoryKiB, &cost.passes, &cost.threads); err != nil {
		return false, fmt.Errorf("a password's hash is damaged: %w", err)
	}
	salt, err := base64.RawStdEncoding.DecodeString(fields[saltField])
	if err != nil {
		return false, fmt.Errorf("a password's hash is damaged: %w", err)
	}
	key, err := h.deriveKey(password, salt, cost)
	if err != nil {
		return false, err
	}
	encodedKey := base64.RawStdEncoding.AppendEncode(nil, key)
	return subtle.ConstantTimeCompare(encodedKey, []byte(fields[keyField])) == 1, nil
}

// checkNewPassword returns a failure if a password is too short or too long.
func checkNewPassword(password string) error {
	length := utf8.RuneCountInString(norm.NFC.String(password))
	if length < clubwire.MinPasswordLength || length > clubwire.MaxPasswordLength {
		return clubwire.Failf(clubwire.BadPassword, "a password has %d to %d characters, not %d",
			clubwire.MinPasswordLength, clubwire.MaxPasswordLength, length)
	}
	return nil
}
