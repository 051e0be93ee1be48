package advice

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/threats"
	"spellcast/internal/game/views"
)

// These weigh a claim of defence, on the scale of [spells.Weight].
const (
	lifeWeight = 40
	// damageWeight is the weight of one hit point that is saved.
	damageWeight = 1.5
	// guessFactor reduces the weight of a spell that rests on gestures which the viewer has not seen. Each gesture of
	// the spell that he has seen doubles it.
	guessFactor = 0.1
	// minThreatWeight is the least weight of a spell that is worth stopping although it does no damage.
	minThreatWeight = 3
)

// A bestClaim keeps the weightiest of the claims that it is offered.
type bestClaim struct {
	// claims holds that claim, or nothing.
	claims []Claim
	weight float64
}

func (b *bestClaim) offer(claim Claim, weight float64) {
	if weight > b.weight {
		b.claims = []Claim{claim}
		b.weight = weight
	}
}

// defenceClaims compares a move with a baseline, given the outcomes of their quiet lines. It returns the move's best
// defence against what can land now, and its best against a spell that an enemy has yet to finish.
func (x *explainer) defenceClaims(quiet, baseline outcome) []Claim {
	var now, later bestClaim
	if claim, saves := savingClaim(quiet, baseline); saves {
		claim.Monsters = x.attackersIn(baseline, x.view.You)
		if len(claim.Monsters) > 0 {
			now.offer(claim, savingWeight(claim))
		}
	}
	for _, p := range x.pursuits {
		if spells.Weight(p.Spell) < minThreatWeight && threats.Damage(p.Spell) == 0 {
			continue
		}
		claim, weight := x.claimAgainst(p, quiet, baseline)
		claim.Wizard, claim.Spell = p.wizard, p.Spell
		if p.Spell == duel.Stab && claim.Kind != SavesLife {
			continue // Every Palm stops a stab, and that is seldom why it is made.
		}
		if p.Uncertain {
			weight *= min(1, guessFactor*float64(int(1)<<p.seenSteps(x.view)))
		}
		if isAboutThisTurn(claim) {
			now.offer(claim, weight)
		} else {
			later.offer(claim, weight)
		}
	}
	return slices.Concat(now.claims, later.claims)
}

// guardClaims returns a claim for each of the viewer's monsters that a spell of his move saves from the enemies'
// monsters, if a baseline does not.
func (x *explainer) guardClaims(move, baseline Move) []Claim {
	var claims []Claim
	for _, monster := range x.view.Beings {
		isSubject := func(aimed spells.AimedSpell) bool { return aimed.Subject == monster.ID }
		if monster.Master != x.view.You || !slices.ContainsFunc(move.Spells, isSubject) {
			continue
		}
		attacked := x.lineAttacking(monster.ID)
		played, unguarded := attacked.with(x.view.You, move).play(), attacked.with(x.view.You, baseline).play()
		attackers := x.attackersIn(unguarded, monster.ID)
		_, fallsAnyway := played.fall(monster.ID)
		if len(attackers) > 0 && unguarded.isFatalTo(monster.ID) && !fallsAnyway {
			claims = append(claims, Claim{
				Kind: Guards, Line: played.line, Baseline: unguarded.line, Subject: monster.ID, Monsters: attackers,
			})
		}
	}
	return claims
}

// lineAttacking returns the quiet line in which the enemies send all their monsters at a victim.
func (x *explainer) lineAttacking(victim duel.ID) Line {
	line := x.quiet
	for _, enemy := range enemyWizards(x.view) {
		line = line.with(enemy, Move{Victims: ordersToAttack(x.view, enemy, victim)})
	}
	return line
}

// attackersIn returns the monsters of the view that did damage to a victim in an outcome.
func (x *explainer) attackersIn(o outcome, victim duel.ID) []duel.ID {
	var attackers []duel.ID
	for _, being := range x.view.Beings {
		if o.damageBy([]duel.ID{being.ID}, victim) > 0 {
			attackers = append(attackers, being.ID)
		}
	}
	return attackers
}

// savingClaim returns the claim that the viewer fares better in one outcome than in a baseline, and reports whether
// he does.
func savingClaim(o, baseline outcome) (Claim, bool) {
	you := o.line.View.You
	claim := Claim{Kind: Saves, Line: o.line, Baseline: baseline.line, Amount: baseline.damageTaken() - o.damageTaken()}
	if baseline.isFatalTo(you) {
		claim.Kind = SavesLife
	}
	return claim, !o.isFatalTo(you) && (claim.Amount > 0 || claim.Kind == SavesLife)
}

func savingWeight(claim Claim) float64 {
	if claim.Kind == SavesLife {
		return lifeWeight
	}
	return damageWeight * float64(claim.Amount)
}

// claimAgainst returns what a move does about one pursuit that a baseline does not, given the outcomes of their quiet
// lines. The weight is 0 if the move does nothing about it.
func (x *explainer) claimAgainst(p pursuit, quiet, quietBaseline outcome) (claim Claim, weight float64) {
	subject := p.hostileSubject(x.view)
	baseline := p.addTo(quietBaseline.line, subject).play()
	if cast, wasCast := baseline.castBy(p.wizard, p.Spell); !wasCast || !baseline.hasWorked(cast) {
		return Claim{}, 0
	}
	played := p.addTo(bindingHandOf(quiet.line, p), subject).play()
	claim = Claim{Line: played.line, Baseline: baseline.line}
	weight = float64(spells.Weight(p.Spell))

	cast, wasCast := played.castBy(p.wizard, p.Spell)
	if !wasCast {
		_, enemyFalls := played.fall(p.wizard)
		_, viewerFalls := played.fall(x.view.You)
		_, isOver := findEvent(played, func(duel.Ended) bool { return true })
		if enemyFalls || viewerFalls || isOver {
			return Claim{}, 0
		}
		claim.Kind = Breaks
		return claim, p.Discount(weight)
	}
	if !p.landsNow {
		return x.answerClaim(p, quiet.line, quietBaseline.line)
	}

	// What the move saves from monsters alone is no answer to this spell.
	saving, saves := savingClaim(played, baseline)
	savingAnyway, _ := savingClaim(quiet, quietBaseline)
	savesMore := saving.Amount > savingAnyway.Amount || saving.Kind == SavesLife && savingAnyway.Kind != SavesLife
	switch {
	case saves && savesMore && (saving.Kind == SavesLife || !cast.Returned):
		if savingAnyway.Amount > 0 {
			saving.Monsters = x.attackersIn(baseline, x.view.You)
		}
		return saving, savingWeight(saving)
	case cast.Returned:
		claim.Kind = Returns
		return claim, damageWeight * weight
	case !played.hasWorked(cast):
		claim.Kind = Stops
		return claim, weight
	default:
		return Claim{}, 0
	}
}

// bindingHandOf returns a copy of a line in which the viewer turns any Paralysis or Charm Person of his first move
// against the hand of a pursuit. He can do so because he names the hand after he has seen the gestures.
func bindingHandOf(line Line, p pursuit) Line {
	you := line.View.You
	move := line.firstMove(you)
	at := slices.IndexFunc(move.Spells, func(aimed spells.AimedSpell) bool {
		return spells.BindsHand(aimed.Spell) && aimed.Subject == p.wizard
	})
	if at < 0 || len(p.Needs()) < 2 {
		return line
	}
	move.BoundHand = p.hand
	return line.with(you, move, idleCharm(p.wizard))
}

// idleCharm returns the move that keeps a wizard's hand idle if the viewer has charmed it, and does nothing else.
func idleCharm(wizard duel.ID) Move {
	return Move{Charmed: map[duel.ID]duel.Gesture{wizard: duel.Nothing}}
}

// answerClaim returns the claim that the viewer can still answer a grave spell after the move of a quiet line. The
// weight is 0 if he cannot, or if he can after the move of a baseline too.
func (x *explainer) answerClaim(p pursuit, quiet, baseline Line) (claim Claim, weight float64) {
	if !threats.IsGrave(p.Spell) {
		return Claim{}, 0
	}
	claim, canAnswer := x.findAnswer(p, quiet)
	if !canAnswer {
		return Claim{}, 0
	}
	if _, canAnswerAnyway := x.findAnswer(p, baseline); canAnswerAnyway {
		return Claim{}, 0
	}
	if p.Spell == duel.FingerOfDeath {
		return claim, p.Discount(lifeWeight)
	}
	return claim, p.Discount(float64(spells.Weight(p.Spell)))
}

// findAnswer looks for a line in which the viewer makes the move of a quiet line, and goes on to stop a pursuit.
func (x *explainer) findAnswer(p pursuit, quiet Line) (claim Claim, found bool) {
	if !views.AwaitsGestures(x.view, p.wizard) { // The view after this set would not be one step further on.
		return Claim{}, false
	}
	you := x.view.You
	line := p.addTo(quiet, p.hostileSubject(x.view))
	next := line.with(p.wizard, line.firstMove(p.wizard)).play().view()
	if !threats.CanTimeAnswers(x.view, p.wizard) || !threats.CanTimeAnswers(next, p.wizard) {
		return Claim{}, false
	}
	continued := hands.Prospect{Spell: p.Spell, Steps: p.Steps, Made: p.Made + 1}
	answer, found := threats.LatestAnswer(next, p.wizard, continued)
	if !found {
		return Claim{}, false
	}
	line = line.then(you, make([]Move, answer.Wait)...)
	line = line.then(you, movesFor(answer.Spell, answer.Steps, answer.Hand, you)...)
	played := line.play()
	cast, wasCast := played.castBy(p.wizard, p.Spell)
	return Claim{Kind: Prepares, Line: line, Answer: answer.Spell}, wasCast && !played.hasWorked(cast)
}
