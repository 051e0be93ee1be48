package match_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/testutil/referee"
)

// writeTempRecord writes data to a file in a new temporary directory, and returns the file's path.
func writeTempRecord(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "duel.jsonl")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func readFile(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// resumeAndFinish resumes the record at path, and plays those of the duel's moves that the record lacks.
func resumeAndFinish(path string, allMoves []record.Input) error {
	r, err := record.Read(path)
	if err != nil {
		return err
	}
	m, err := match.Resume(path)
	if err != nil {
		return err
	}
	defer m.Record().Close()
	for _, move := range allMoves[len(r.Inputs):] {
		if err := m.Play(move); err != nil {
			return err
		}
	}
	return nil
}

func TestARecordCutAnywhereResumesToTheSameEnd(t *testing.T) {
	for seed := range uint64(66) {
		m, moves := referee.RandomMatchBy(t, referee.RulesFor(t, seed), seed)
		whole := readFile(t, m.Record().Path())
		rng := rand.New(rand.NewPCG(seed, 3))
		headerEnd := bytes.IndexByte(whole, '\n')
		cuts := []int{
			headerEnd,
			bytes.LastIndex(whole, []byte("ë")) + 1, // inside a character
			headerEnd + rng.IntN(len(whole)-headerEnd),
			len(whole) - 2, // inside the last line
		}
		for _, cut := range cuts {
			path := writeTempRecord(t, whole[:cut])
			if err := resumeAndFinish(path, moves); err != nil {
				t.Fatalf("seed %d, cut at %d: %v", seed, cut, err)
			}
			if !bytes.Equal(readFile(t, path), whole) {
				t.Fatalf("seed %d, cut at %d: the finished record differs from the original", seed, cut)
			}
		}
	}
}

func TestTakeBacksAreLimited(t *testing.T) {
	m, err := match.New("", record.Header{Seats: []record.Seat{{Name: "Ann"}, {Name: "Bob"}}})
	if err != nil {
		t.Fatal(err)
	}
	for accepted := range 20 {
		if err := m.Play(record.Input{Kind: record.Answer, Wizard: 1, Question: m.LastQuestionID(1)}); err != nil {
			t.Fatal(err)
		}
		if err := m.Play(record.Input{Kind: record.TakeBack, Wizard: 1, Question: m.LastQuestionID(1)}); err != nil {
			if accepted != 10 {
				t.Errorf("refused after %d take-backs, want 10: %v", accepted, err)
			}
			return
		}
	}
	t.Error("no take-back was refused")
}

func TestABranchRepeatsTheOldDuelAndCanBeResumed(t *testing.T) {
	inheritedRolls := 0
	for seed := range uint64(66) {
		m, _ := referee.RandomMatchBy(t, referee.RulesFor(t, seed), seed)
		old, err := record.Parse(m.Record().Bytes())
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		header := old.Header
		header.Seed++
		header.Ruleset = "" // A branch takes its rules from the old duel.
		sets := int(seed) % m.FinishedSets()
		branch, err := match.Branch(t.TempDir(), header, old, sets, 1)
		if err != nil && strings.Contains(err.Error(), "is out of it by then") {
			continue
		}
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		branch.Record().Close()

		resumed, err := match.Resume(branch.Record().Path())
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if resumed.FinishedSets() < sets || len(resumed.OpenQuestions()) == 0 {
			t.Fatalf("seed %d: the branch has %d of %d sets, and %d open questions",
				seed, resumed.FinishedSets(), sets, len(resumed.OpenQuestions()))
		}
		if !header.SameEvents(resumed.Entries(), m.Entries()) {
			t.Fatalf("seed %d: the branch's events differ from the old duel's", seed)
		}
		inheritedRolls += len(resumed.Rolls())
	}
	if inheritedRolls == 0 {
		t.Error("no roll was inherited")
	}
}
