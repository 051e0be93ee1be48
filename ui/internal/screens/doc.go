// Package screens holds the main menu and the dialogs that lead to and from a duel. The duel itself is in package
// board, the spellbook in package spellbook, and the screens of a club in package online.
//
// A screen only draws and takes input. It starts no server or process and touches no file: it has a function field
// for each thing that it asks of the app, and the app fills in the fields that hold its data.
//
// # Adding a screen
//
//  1. In a new file here, declare a struct type whose pointer implements [widget.Screen]: Build draws the screen and
//     its controls, and Key handles the keys that no control uses. [PlayOn] is a short example, and dialog.go and
//     form.go have the parts that dialogs share.
//  2. Give the type a callback field, such as Start or Back, for each thing that it asks of the app. Back is usually
//     nav.closeTop.
//  3. In ui/internal/app, create the screen with those callbacks, and pass it to nav.open, which shows it as a dialog
//     over the current page. A screen that fills the window, as [Campaign] does, goes to nav.showPage instead.
//  4. To reach it from the main menu, add a callback and a button to [Title], and wire the callback in App.newTitle.
//     The four rows that fit the smallest window are full, so Title.buildMenu has to regroup its buttons.
//  5. For a portrait window, give the type a [widget.Sheet], and build the same parts one above another in its body.
//     Every control there must be at least a [widget.TouchTarget] wide and high.
//  6. Visit the screen in the app's fit_test.go, contrast_test.go and phone_screens_test.go, which check that its text
//     fits and can be read, and in ui/internal/tools/screenshots/scenarios.go. Then run scripts/screenshots, and look
//     at the pictures.
package screens
