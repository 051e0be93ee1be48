package nnet

import (
	"bufio"
	"bytes"
	"compress/gzip"
	_ "embed" // for the trained weights
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"

	"spellcast/internal/bot/simd"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
)

// A weights file is gzipped. It begins with the lines of text that headerLines returns, which say what the network
// reads, and a line that says which rules it has learnt. Then come the weights of a Network in order, as little-endian
// integers.

var (
	//go:embed classic.gz
	classicWeights []byte
	//go:embed warlocks.gz
	warlocksWeights []byte
)

// Classic and Warlocks return the networks that come with the game. All callers share them, so none may change them.
var (
	Classic  = sync.OnceValue(func() *Network { return mustDecode(classicWeights) })
	Warlocks = sync.OnceValue(func() *Network { return mustDecode(warlocksWeights) })
)

// TrainedFor returns the network that plays a rule set, whatever its options and its house rules.
func TrainedFor(ruleset *rulesets.Ruleset) *Network {
	if ruleset.Options().Warlocks {
		return Warlocks()
	}
	return Classic()
}

func mustDecode(file []byte) *Network {
	network, err := Decode(file)
	if err != nil {
		panic(err) // The features or the rules have changed, and the network has not been trained for them.
	}
	return network
}

// rulesPrefix begins the last line of a header, which goes on with the rules that the network has learnt.
const rulesPrefix = "rules: "

// headerLines returns the header of the weights files that this program reads and writes, less its last line.
func headerLines() []string {
	var prefixes []string
	for prefix := hands.Prefix(1); prefix < hands.PrefixCount; prefix++ {
		prefixes = append(prefixes, prefix.String())
	}
	return []string{
		"spellcast weights",
		"wizard features: " + describeGroups(featureGroups, FeatureCount),
		"move features: " + describeGroups(moveFeatureGroups, MoveFeatureCount),
		"spells: " + describeSpells(allSpells[:]),
		"mind spells: " + describeSpells(mindSpells[:]),
		"enchantments: " + describeSpells(enchantments[:]),
		"prefixes: " + strings.Join(prefixes, " "),
		fmt.Sprintf("layers: hidden %d, value %d", HiddenSize, ValueSize),
		fmt.Sprintf("numbers: int16, scale %d", Scale),
		fmt.Sprintf("version of the rules: %d", rules.Version),
	}
}

// describeGroups lists the name and the size of each group, among that many features in all.
func describeGroups(groups []group, count simd.Row) string {
	var parts []string
	for i, g := range groups {
		end := count
		if i+1 < len(groups) {
			end = groups[i+1].first
		}
		parts = append(parts, fmt.Sprintf("%s %d", g.name, end-g.first))
	}
	return strings.Join(parts, ", ")
}

// Decode reads a weights file. It refuses a file that is for other features or another version of the rules.
func Decode(file []byte) (*Network, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	r := bufio.NewReader(unzipped)
	for _, want := range headerLines() {
		line, _ := r.ReadSlice('\n') // After an error the line is incomplete, so it differs.
		if string(line) != want+"\n" {
			return nil, fmt.Errorf("its header has %.400q in place of %q", bytes.TrimSpace(line), want)
		}
	}
	line, _ := r.ReadSlice('\n')
	if !bytes.HasPrefix(line, []byte(rulesPrefix)) {
		return nil, errors.New("its header does not name its rules")
	}
	n := &Network{}
	for _, row := range n.Rows() {
		if err := binary.Read(r, binary.LittleEndian, row); err != nil {
			return nil, err
		}
	}
	return n, nil
}

// ReadFile reads a network from a weights file.
func ReadFile(path string) (*Network, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	network, err := Decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s does not hold weights for this network: %w", path, err)
	}
	return network, nil
}

// Encode returns a weights file for [Decode], whose header names the rules that the network has learnt.
func (n *Network) Encode(learnt *rulesets.Ruleset) []byte {
	// Nothing here can fail, since the output goes to memory.
	var file bytes.Buffer
	w := gzip.NewWriter(&file)
	for _, line := range append(headerLines(), rulesPrefix+learnt.String()) {
		_, _ = fmt.Fprintln(w, line)
	}
	for _, row := range n.Rows() {
		_ = binary.Write(w, binary.LittleEndian, row)
	}
	_ = w.Close()
	return file.Bytes()
}

// Rows returns slices that alias all the weights, in the order of the fields of a Network.
func (n *Network) Rows() [][]int16 {
	var rows [][]int16
	appendMatrix := func(matrix []simd.Vector) {
		for i := range matrix {
			rows = append(rows, matrix[i][:])
		}
	}
	appendMatrix(n.InputWeights[:])
	appendMatrix(n.ValueWeights[:])
	rows = append(rows, n.OutputWeights[:])
	appendMatrix(n.MoveWeights[:])
	return append(rows, n.PairBias[:])
}
