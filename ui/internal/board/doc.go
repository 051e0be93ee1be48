// Package board is the duel screen. It draws from one viewer's [duel.View], and knows nothing of the referee or
// the server. The package has three layers, and each depends only on the layers before it.
//
// # The model
//
// One model (model.go) holds the state of the duel as this viewer knows it, and draws nothing. Table updates change
// it, and so do the player's commands (commands.go). Its mode (mode.go) says what the board is doing: planning,
// answering, waiting and so on. The mode is derived from the rest of the state, and so cannot disagree with it.
// The larger parts of the model are types of their own:
//
//	presence     who is at the table, and who is away or has yet to gesture
//	privacy      whether the plan is hidden from other people at the same desktop
//	planFields   the decisions in the plan, and the one that a click in the arena aims
//	hint         the archmage's suggestions
//	dialogue     what the bots say
//	transcript   the duel and the chat in sentences
//
// # The components
//
// A component draws one part of the screen from the model, and turns clicks on that part into commands.
// State that only one component needs, such as the log's scroll position, belongs to that component.
// State that two components need belongs to the model, so a component refers to no other except its own children.
//
//	header         the logo, the turn, the status, the clock and the buttons
//	arena          the wizards and monsters, and the spells that fly between them
//	lanes          each wizard's health, gestures and prospects; the gestureSelector and fallenLane are its children
//	laneTabs       in a portrait layout, the tabs that choose whose lane is in sight
//	gesturePad     in a portrait layout, the tiles that pick gestures, and the fields that no lane shows
//	planBar        the plan's fields, and the button that ends the turn
//	logPanel       the transcript; the chatBox is its child
//	advicePanel    the hint, or a review's advice in a replay
//	coachCard      a lesson's words
//	coachPointer   the ring round the control that a lesson wants pressed next
//	endScreen      the result of the duel
//	banner         a lost link, a notice or a line of chat, floating over the arena
//	sounds         the sound cues; it is the only component that draws nothing
//
// Nothing may run ahead of the stage. A component takes hit points, states, gestures and the result from the model's
// shownView, and only what the player plans from its view.
//
// # The board
//
// A [Board] connects the components to the model, lays them out (layout.go), builds them from back to front, and
// routes keys (keys.go). To add a component, give Board a field for it, create it in [New], and call it from
// [Board.Build].
//
// A window that is held upright has the same components, where layout_portrait.go puts them. The parts of a component
// that only such a window needs are in a file whose name ends in _portrait.
package board
