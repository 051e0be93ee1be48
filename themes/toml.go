package themes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"spellcast/internal/sys/fsutil"
)

const maxManifestBytes = 64 << 10

// A setting is one key of a TOML file with its value.
type setting struct {
	table    string // the normalised, dotted name of the table that holds the key, or "" at the top level
	key      string // normalised
	value    string // the text of the value, whatever its type
	isString bool
	line     int
	// items holds the text of each element if the value is an array, and is nil otherwise.
	items []string
}

// path returns the names of the setting's tables, from the outermost, and then its key.
func (s setting) path() []string {
	if s.table == "" {
		return []string{s.key}
	}
	return append(strings.Split(s.table, "."), s.key)
}

// A settingParser flattens a TOML document into settings.
type settingParser struct {
	parser   unstable.Parser
	settings []setting
	// headers holds a setting with no value for the header of each table.
	headers []setting
}

// parseSettings returns the settings in a manifest, in order. It keeps each value as text instead of decoding into a
// struct, so that one bad value does not cost the others.
func parseSettings(data []byte) ([]setting, error) {
	settings, _, err := parseSettingsAndHeaders(data)
	return settings, err
}

// parseSettingsAndHeaders is like parseSettings, but also returns the headers of tables, so that an empty table shows.
func parseSettingsAndHeaders(data []byte) (settings, headers []setting, err error) {
	if len(data) > maxManifestBytes {
		return nil, nil, fmt.Errorf("it is over %d KiB", maxManifestBytes>>10)
	}
	// Decoding into an empty struct checks the syntax, and describes an error better than the parser does.
	if err := fsutil.DecodeTOML(data, &struct{}{}, false); err != nil {
		return nil, nil, err
	}
	var p settingParser
	p.parser.Reset([]byte(fsutil.DecodeText(data)))
	var table []string
	for p.parser.NextExpression() {
		if node := p.parser.Expression(); node.Kind == unstable.KeyValue {
			p.addKeyValue(table, node)
		} else {
			var line int
			table, line = p.keyPath(node)
			p.headers = append(p.headers, newSetting(table, line))
		}
	}
	return p.settings, p.headers, p.parser.Error()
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
	s := newSetting(keys, line)
	s.value = string(value.Data)
	s.isString = value.Kind == unstable.String
	if value.Kind == unstable.Array {
		s.items = []string{}
		for children := value.Children(); children.Next(); {
			s.items = append(s.items, string(children.Node().Data))
		}
	}
	p.settings = append(p.settings, s)
}

// newSetting returns a setting with no value, given the names of its tables and then its key.
func newSetting(keys []string, line int) setting {
	last := len(keys) - 1
	return setting{table: strings.Join(keys[:last], "."), key: keys[last], line: line}
}

// keyPath returns the normalised parts of the dotted key of a table header or a key-value pair, and its line number.
func (p *settingParser) keyPath(node *unstable.Node) (keys []string, line int) {
	for parts := node.Key(); parts.Next(); {
		keys = append(keys, normaliseName(string(parts.Node().Data)))
		line = p.parser.Shape(parts.Node().Raw).Start.Line
	}
	return keys, line
}
