package tools

// Arguments are a program's arguments, sorted into flags and operands, for a reader outside these tables.
type Arguments struct {
	Operands []Word
	// Dashes counts the operands before "--". It is -1 if there is no "--".
	Dashes int
	// Doubted says that some argument is not covered by the usage, or could be any flag.
	Doubted bool

	call call
}

// Parse sorts arguments by a list of flags, which is written as the type usage describes.
func Parse(flags string, args []Word) Arguments {
	c := usage(flags).parse("", args)
	return Arguments{Operands: c.operands, Dashes: c.dashes, Doubted: c.unknown != "", call: c}
}

// Has reports whether any of the flags was given.
func (a Arguments) Has(names ...string) bool { return a.call.has(names...) }

// Count is how often any of the flags was given.
func (a Arguments) Count(names ...string) (n int) {
	for _, f := range a.call.flags {
		if literal(f.name).is(names...) {
			n++
		}
	}
	return n
}

// Values lists the values given to any of the flags, in order.
func (a Arguments) Values(names ...string) []Word { return a.call.values(names...) }
