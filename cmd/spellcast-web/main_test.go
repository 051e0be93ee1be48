package main_test

import (
	"testing"

	"spellcast/internal/testutil/chromium"
)

func TestMain(m *testing.M) { chromium.Main(m) }
