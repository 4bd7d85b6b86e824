package markup

// Markdown renders the assistant's Markdown.
func Markdown(md string) string { return Text(md) }
