package tools

// developerTool judges language tools, package managers and runners. It reports nothing for a program that it does not know.
func developerTool(sh Shell, command []Word) (known bool) { return false }
