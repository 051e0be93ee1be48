package spells

import "spellcast/duel"

// WarlocksOptions are the options of the Warlocks rules. Any of them may be combined.
type WarlocksOptions struct {
	// ParaFC makes a paralysed F a C, and leaves a paralysed C as it is.
	ParaFC bool
	// Maladroit puts Maladroitness in the place of Confusion.
	Maladroit bool
	// ParaFDF spells Paralysis FDF, and changes Disease to match.
	ParaFDF bool
}

// WarlocksSequences returns the runs of gestures that make each spell of the Warlocks rules, as [Sequences] does for
// the classic rules. Here the sequences of one spell may differ in their length, and in the hands that they end with.
func WarlocksSequences(options WarlocksOptions) map[duel.Spell][]string {
	sequences := map[duel.Spell][]string{}
	for s := duel.Shield; s <= Last; s++ {
		sequences[s] = Sequences(s)
	}
	delete(sequences, duel.RaiseDead)
	delete(sequences, duel.SummonElemental)
	sequences[SummonFireElemental] = []string{"cWSSW"}
	sequences[SummonIceElemental] = []string{"cSWWS"}
	sequences[duel.AntiSpell] = []string{"SPFP"}
	sequences[duel.Blindness] = []string{"DWFFd", "DFWFd"}
	sequences[duel.TimeStop] = []string{"SPPc", "SPPFD"}
	if options.Maladroit {
		sequences[Maladroitness] = sequences[duel.Confusion]
		delete(sequences, duel.Confusion)
	}
	if options.ParaFDF {
		sequences[duel.Paralysis] = []string{"FDF", "FDFD"}
		sequences[duel.Disease] = []string{"DSFDFc"}
	}
	return sequences
}
