package server

import (
	"log/slog"
	"path/filepath"

	"spellcast/duel"
	"spellcast/internal/sys/filestore"
	"spellcast/internal/sys/safetext"
	"spellcast/internal/sys/storage"
)

// maxChatFileSize leaves room for both histories, even if JSON has to escape every character.
const maxChatFileSize = 1 << 20

// savedChat is what a chat file holds: the two histories of a chatRoom.
type savedChat struct {
	Public         []duel.Chat `json:"public"`
	SpectatorsOnly []duel.Chat `json:"spectatorsOnly"`
}

// A chatFile keeps a table's recent chat beside its state. The table's mutex guards it.
type chatFile struct {
	// file has no path if nothing is saved.
	file storage.File[savedChat]
	// savedTime is the Time of the latest line that the file holds.
	savedTime int64
	// err is the error of the latest attempt to write.
	err error
}

// newChatFile returns the chat file of the table that is saved under a name. The home may be empty.
func newChatFile(home, tableName string) chatFile {
	file := storage.File[savedChat]{MaxSize: maxChatFileSize, Decode: filestore.Decode[savedChat]}
	if home != "" {
		file.Path = filepath.Join(string(TableStore(home)), filepath.Base(tableName)+".chat")
	}
	return chatFile{file: file}
}

// load returns a room with the saved chat. Chat must not keep a duel from reopening, so a file that cannot be read is
// logged and set aside.
func (f *chatFile) load(log *slog.Logger) chatRoom {
	saved, err := f.file.Read()
	if storage.IsUnreadable(err) {
		aside, _ := f.file.SetAside("unreadable") // If the file stays, it is not written over either.
		log.Warn("cannot read the table's chat", "error", err, "set-aside-as", aside)
		saved = savedChat{}
	}
	var room chatRoom
	restore := func(history *[]duel.Chat, lines []duel.Chat) {
		for _, line := range lines {
			line.Name = safetext.Truncate(line.Name, safetext.MaxNameLength)
			line.Text = safetext.Truncate(line.Text, duel.MaxChat)
			*history = appendToHistory(*history, line)
			room.lastTime = max(room.lastTime, line.Time)
		}
	}
	restore(&room.public, saved.Public)
	restore(&room.spectatorsOnly, saved.SpectatorsOnly)
	f.savedTime = room.lastTime
	return room
}

// save writes the room's chat if it has a line that the file lacks, and leaves any error in f.err. It does not sync.
func (f *chatFile) save(room *chatRoom) {
	if room.lastTime == f.savedTime {
		return
	}
	data, err := filestore.Encode(savedChat{Public: room.public, SpectatorsOnly: room.spectatorsOnly})
	if err == nil {
		err = f.file.Write(data)
	}
	if err == nil {
		f.savedTime = room.lastTime
	}
	f.err = err
}

// remove deletes the file.
func (f *chatFile) remove() { f.file.Remove() }
