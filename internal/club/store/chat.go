package store

import "time"

// HallChat stands for the hall where a query takes the ID of a duel.
const HallChat = 0

// keptChatLines is how many lines are kept of the hall's chat, and of each duel's.
const keptChatLines = 50

// A ChatLine is a line that a member has said.
type ChatLine struct {
	Member MemberID
	// Name is the member's present name. AddChatLine ignores it.
	Name string
	Text string
	Time time.Time
}

// Chat returns the latest lines that the players of a duel have said, or with HallChat those of the hall, in order.
func (q Queries) Chat(duelID int) ([]ChatLine, error) {
	columns := func(l *ChatLine) []any { return []any{&l.Member, &l.Name, &l.Text, timeColumn{&l.Time}} }
	return queryAll(q, columns, `SELECT member, name, text, said_at FROM chat JOIN members m ON m.id = member
		WHERE duel = ? ORDER BY chat.id`, duelID)
}

// AddChatLine stores a line, and drops the oldest if there are then too many.
func (q Queries) AddChatLine(duelID int, line ChatLine) error {
	err := q.exec(`INSERT INTO chat (duel, member, text, said_at) SELECT ?, id, ?, ? FROM members
		WHERE id = ? AND kind != 'deleted'`, duelID, line.Text, line.Time.UnixMilli(), line.Member)
	if err != nil {
		return err
	}
	return q.exec(`DELETE FROM chat WHERE id IN
		(SELECT id FROM chat WHERE duel = ? ORDER BY id DESC LIMIT -1 OFFSET ?)`, duelID, keptChatLines)
}

// DeleteHallChatOf removes what a member has said in the hall.
func (q Queries) DeleteHallChatOf(member MemberID) error {
	return q.exec(`DELETE FROM chat WHERE duel = ? AND member = ?`, HallChat, member)
}
