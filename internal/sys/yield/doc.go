// Package yield keeps a long computation from freezing a web page.
//
// Under GOOS=js all goroutines share the page's one thread, and the page neither draws nor takes input until every
// goroutine is blocked. So code that can run for longer than a frame calls [Point] in its loops. On every other system
// the functions of this package are empty, and the compiler removes their calls.
package yield
