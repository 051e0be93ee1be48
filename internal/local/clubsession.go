package local

import (
	"errors"
	"io/fs"

	"spellcast/internal/sys/filestore"
)

// ClubsFileName names the file clubs.json in the game's home directory, in which the window remembers its sign-ins.
// Only its owner can read it.
const ClubsFileName = "clubs"

// clubSessions is the part of that file which a command needs.
type clubSessions struct {
	Clubs []struct {
		URL     string `json:"url"`
		Member  string `json:"member"`
		Session string `json:"session"`
	} `json:"clubs"`
}

// MemberSession returns the token of the member's session that the window has remembered for the club at a URL.
// It returns "" if the player is not signed in there, or is a guest.
func MemberSession(home, url string) (string, error) {
	file, err := filestore.Store[clubSessions](home).Read(ClubsFileName)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	for _, club := range file.Clubs {
		if club.URL == url && club.Member != "" {
			return club.Session, err
		}
	}
	return "", err
}
