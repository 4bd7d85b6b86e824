package words

// Why no level allows a project's script.
var (
	ScriptNotUnderstood = Phrase{en: "what %s would run can't be read (%s)", zh: "无法读懂 %s 将要运行的内容（%s）"}
	ScriptGraveName     = Phrase{en: "by its name, %s is more than a build or a test", zh: "从名称看，%s 不只是构建或测试"}
)
