package words

import "strings"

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
