// Package advice gives hints, and judges moves for a review. The search chooses the moves, and the referee supplies
// the reasons for them.
//
// A reason is a list of claims (claim.go). Each claim names a line (line.go), which says what every wizard does next,
// and states only what happened when the referee played that line. The lines come from the spells that the enemies
// can finish (pursuit.go). The files explain*.go find the claims, and wording.go turns them into sentences.
// The files *orders.go hold what only rules that take all orders at once need.
//
// Everything is worked out from one wizard's [duel.View]. That wizard is called the viewer.
package advice
