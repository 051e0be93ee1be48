//go:build !js

package desktop

import "github.com/pkg/browser"

func (*clubStore) OpenPage(url string) error { return browser.OpenURL(url) }
