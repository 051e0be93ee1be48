//go:build !race

package main_test

import (
	"testing"

	"spellcast/internal/sys/webdir"
	"spellcast/internal/testutil/chromium"
	"spellcast/internal/testutil/clubtest"
)

func TestAClubsPageLeadsAPhoneToASignInThatOutlastsAReload(t *testing.T) {
	t.Setenv(webdir.EnvVar, chromium.Build(t))
	club := clubtest.Start(t)
	club.SignUp("Ann")
	page := chromium.Open(t, club.URL, chromium.Tiny)
	for _, field := range []struct{ name, inputType, text string }{
		{name: "name", inputType: "text", text: "Ann"},
		{name: "password", inputType: "password", text: clubtest.Password},
	} {
		page.Tap(page.FindControl(field.name, 0))
		page.WaitUntil("an input element of type "+field.inputType, func() bool {
			const active = `document.activeElement.ariaLabel + " " + document.activeElement.type`
			return chromium.Eval[string](page, active) == field.name+" "+field.inputType
		})
		page.Type(field.text)
	}
	page.TapText("Sign in")
	page.WaitForText("Quick pairing")
	page.WaitUntil("the password to leave the page", func() bool {
		return chromium.Eval[bool](page, `document.querySelector("input").value == ""`)
	})
	page.WaitUntil("the sign-in to be stored", func() bool { return readStoredFile(page, "clubs.json") != "" })
	page.Reload()
	page.WaitForText("Quick pairing")
}
