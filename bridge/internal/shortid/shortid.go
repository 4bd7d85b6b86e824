// Package shortid makes the ids that people read and type.
package shortid

import (
	"hash/fnv"
	"math/rand/v2"
)

// An id is letters and digits by turns, which no word is. It has none that look alike.
const (
	letters = "abcdefghjkmnpqrstuvwxyz"
	digits  = "23456789"
	Length  = 6
)

// From makes an id from a random number or a hash.
func From(n uint64) string {
	id := make([]byte, Length)
	for i := range id {
		alphabet := [...]string{letters, digits}[i%2]
		id[i], n = alphabet[n%uint64(len(alphabet))], n/uint64(len(alphabet))
	}
	return string(id)
}

// New returns a random id.
func New() string { return From(rand.Uint64()) }

// Of returns the id that always stands for a longer name, or "" for no name.
func Of(name string) string {
	if name == "" {
		return ""
	}
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(name)) // A hash's Write never fails.
	return From(hash.Sum64() >> 16)
}
