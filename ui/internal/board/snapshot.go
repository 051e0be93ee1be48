package board

import "spellcast/ui/internal/plan"

// IsAsked reports whether the player has a question of any kind to answer.
func (b *Board) IsAsked() bool { return b.model.plan.QuestionID() != 0 }

// PlanSnapshot returns the turn that the player is putting together.
func (b *Board) PlanSnapshot() plan.Snapshot { return b.model.plan.Snapshot() }

// RestorePlan brings back the turn that the player was putting together, if he is being asked the same question.
func (b *Board) RestorePlan(snapshot plan.Snapshot) { b.model.plan.RestoreSnapshot(snapshot) }
