package themes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"spellcast/internal/sys/fsutil"
)

const maxManifestBytes = 64 << 10

// A setting is one key of the manifest with its value.
type setting struct {
	table    string // the normalised, dotted name of the table that holds the key, or "" at the top level
	key      string // normalised
	value    string // the text of the value, whatever its type
	isString bool
	line     int
}

// A settingParser flattens a TOML document into settings.
type settingParser struct {
	parser   unstable.Parser
	settings []setting
}

// parseSettings returns the settings in a manifest, in order. It keeps each value as text instead of decoding into a
// struct, so that one bad value does not cost the others.
func parseSettings(data []byte) ([]setting, error) {
	if len(data) > maxManifestBytes {
		return nil, fmt.Errorf("it is over %d KiB", maxManifestBytes>>10)
	}
	// Decoding into an empty struct checks the syntax, and describes an error better than the parser does.
	if err := fsutil.DecodeTOML(data, &struct{}{}, false); err != nil {
		return nil, err
	}
	var p settingParser
	p.parser.Reset([]byte(fsutil.DecodeText(data)))
	var table []string
	for p.parser.NextExpression() {
		if node := p.parser.Expression(); node.Kind == unstable.KeyValue {
			p.addKeyValue(table, node)
		} else {
			table, _ = p.keyPath(node)
		}
	}
	return p.settings, p.parser.Error()
}

// addKeyValue adds the setting for a key-value pair inside a table. If the value is an inline table, it adds a setting
// for each pair in that table instead.
func (p *settingParser) addKeyValue(table []string, pair *unstable.Node) {
	keys, line := p.keyPath(pair)
	keys = slices.Concat(table, keys)
	value := pair.Value()
	if value.Kind == unstable.InlineTable {
		for children := value.Children(); children.Next(); {
			p.addKeyValue(keys, children.Node())
		}
		return
	}
	last := len(keys) - 1
	p.settings = append(p.settings, setting{
		table:    strings.Join(keys[:last], "."),
		key:      keys[last],
		value:    string(value.Data),
		isString: value.Kind == unstable.String,
		line:     line,
	})
}

// keyPath returns the normalised parts of the dotted key of a table header or a key-value pair, and its line number.
func (p *settingParser) keyPath(node *unstable.Node) (keys []string, line int) {
	for parts := node.Key(); parts.Next(); {
		keys = append(keys, normaliseName(string(parts.Node().Data)))
		line = p.parser.Shape(parts.Node().Raw).Start.Line
	}
	return keys, line
}
