package desktop

// notifier does nothing in a page, whose own backend uses the tab's title.
type notifier struct{}

func (notifier) Notify(string) {}
