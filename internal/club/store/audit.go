package store

import (
	"time"

	"spellcast/internal/net/clubwire"
)

// CommandLine stands for the club's command line where a query takes the ID of an admin.
const CommandLine MemberID = 0

// An AdminAct is something that an admin has done. Its fields are as in [clubwire.AuditEntry].
type AdminAct struct {
	Admin   MemberID
	Action  string
	Subject MemberID
	Duel    int
	Detail  string
}

// AddToAudit logs what an admin has done. It belongs in the same transaction as the act itself.
func (q Queries) AddToAudit(act AdminAct, now time.Time) error {
	return q.exec(`INSERT INTO audit (done_at, admin, action, subject, duel, detail) VALUES (?, ?, ?, ?, ?, ?)`,
		now.UnixMilli(), act.Admin, act.Action, act.Subject, act.Duel, act.Detail)
}

// VoidedAt returns when an admin voided a duel.
func (q Queries) VoidedAt(duelID int) (time.Time, error) {
	column := func(t *time.Time) []any { return []any{timeColumn{t}} }
	return queryOne(q, column, `SELECT done_at FROM audit WHERE action = 'void' AND duel = ?`, duelID)
}

// Audit returns a page of the audit log, the latest entry first.
func (q Queries) Audit(skip, limit int) ([]clubwire.AuditEntry, error) {
	columns := func(e *clubwire.AuditEntry) []any {
		return []any{timeColumn{&e.Time}, &e.Admin, &e.Action, &e.Subject, &e.Duel, &e.Detail}
	}
	return queryAll(q, columns, `SELECT done_at, coalesce(a.name, ''), action, coalesce(s.name, ''), duel, detail
		FROM audit LEFT JOIN members a ON a.id = admin LEFT JOIN members s ON s.id = subject
		ORDER BY audit.id DESC LIMIT ? OFFSET ?`, limit, skip)
}
