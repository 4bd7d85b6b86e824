package theme

// The glyphs. Each is one cell wide in tmux and in terminals alike, which no
// emoji with U+FE0F is.
const (
	Done     = "✓"
	Failed   = "✕"
	Alert    = "▲"
	Active   = "●"
	Asking   = "◆"
	Resting  = "○"
	Again    = "»"
	Dropped  = "–"
	Cursor   = "▌"
	Current  = "*"
	Child    = "└"
	Wrapped  = "↪"
	Out      = "→"
	In       = "←"
	Above    = "↑"
	Below    = "↓"
	Ellipsis = "…"
	Bar      = "│"
	Dots     = "·"
	// Full and Empty are the cells of a gauge.
	Full  = "━"
	Empty = "─"
	// Bars are a sparkline's steps, from low to high.
	Bars = "▁▂▃▄▅▆▇█"
)
