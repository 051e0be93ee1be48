package speech

// A moment is a kind of occasion for a line. Its value is its key in the table "moments" of lines.toml.
type moment string

// The moments. The foe is the wizard whom the speaker addresses.
const (
	greeting      moment = "greeting"        // the duel begins
	allyGreeting  moment = "ally-greeting"   // the duel begins, with the speaker on the viewer's team
	hit           moment = "hit"             // the speaker has dealt the foe heavy damage, not only by monsters
	hurt          moment = "hurt"            // the foe has dealt the speaker heavy damage
	blocked       moment = "blocked"         // the foe has stopped the speaker's spell or stab, and is unhurt
	block         moment = "block"           // the speaker has stopped the foe's spell or stab, and is unhurt
	foeSummons    moment = "foe-summons"     // the foe has summoned a monster that serves him
	monsterLost   moment = "monster-lost"    // the foe has killed the speaker's monster
	nearlyDead    moment = "nearly-dead"     // the speaker has dropped to his last few hit points
	foeNearlyDead moment = "foe-nearly-dead" // the foe has, and the speaker has not
	bewitched     moment = "bewitched"       // the foe's mind spell lies on the speaker
	sick          moment = "sick"            // the foe's Disease or Poison lies on the speaker
	stalemate     moment = "stalemate"       // no wizard has been hurt for many turns
	victory       moment = "victory"         // the speaker has won
	defeat        moment = "defeat"          // the foe has won
	draw          moment = "draw"            // nobody has won
)

var allMoments = []moment{
	greeting, allyGreeting, hit, hurt, blocked, block, foeSummons, monsterLost, nearlyDead, foeNearlyDead,
	bewitched, sick, stalemate, victory, defeat, draw,
}
