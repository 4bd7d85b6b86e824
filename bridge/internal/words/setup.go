package words

import "strings"

// SetupTestCard is the reason on the card with which set-up tests a chat.
var SetupTestCard = Phrase{
	en: "A test from kirohook setup. Press a button: nothing will run.",
	zh: "这是 kirohook setup 发出的测试。请按任一按钮，不会执行任何命令。",
}

// YesOrNo reads the answer to one of set-up's questions, in either language.
func YesOrNo(answer string) (yes, understood bool) {
	switch strings.ToLower(answer) {
	case "y", "yes", "是", "好":
		return true, true
	case "n", "no", "否", "不":
		return false, true
	}
	return false, false
}
