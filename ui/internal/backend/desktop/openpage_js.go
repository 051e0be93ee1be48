package desktop

import "syscall/js"

func (*clubStore) OpenPage(url string) error {
	js.Global().Call("open", url, "_blank", "noopener")
	return nil
}
