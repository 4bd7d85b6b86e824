package words

// cobraFailures are the errors of the library that reads the command line.
var cobraFailures = []Phrase{
	{en: "unknown command %q for %q", zh: "%[2]q 没有 %[1]q 这个命令"},
	{en: "Did you mean this?", zh: "你是想用这个吗？"},
	{en: "unknown flag: %s", zh: "没有这个选项：%s"},
	{en: "unknown shorthand flag: %s in %s", zh: "%[2]s 中没有 %[1]s 这个短选项"},
	{en: "flag needs an argument: %s", zh: "这个选项需要一个值：%s"},
	{en: "accepts at most %d arg(s), received %d", zh: "最多接受 %d 个参数，却收到了 %d 个"},
	{en: "invalid argument %q for %q flag: %s", zh: "选项 %[2]q 的值 %[1]q 无效：%[3]s"},
}
