package assets

import _ "embed"

// Campaign is the TOML text that describes the campaign's stops.
//
//go:embed campaign.toml
var Campaign []byte
