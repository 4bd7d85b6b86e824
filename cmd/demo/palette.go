package main

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"slices"
)

// withPalette redraws a PNG in its 256 commonest distinct colours, which makes
// a picture of text several times smaller.
func withPalette(data []byte) ([]byte, error) {
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	bounds, counts := picture.Bounds(), map[color.RGBA]int{}
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			r, g, b, a := picture.At(x, y).RGBA()
			counts[color.RGBA{byte(r >> 8), byte(g >> 8), byte(b >> 8), byte(a >> 8)}]++
		}
	}
	var palette color.Palette
	taken := map[color.RGBA]bool{}
	for _, c := range slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(hex(a), hex(b)))
	}) {
		const flat = 5000 // Pixels. So common a colour is a background, and is kept exactly.
		if near := (color.RGBA{c.R >> 4, c.G >> 4, c.B >> 4, c.A >> 6}); len(palette) < 256 && (!taken[near] || counts[c] > flat) {
			palette, taken[near] = append(palette, c), true
		}
	}
	small := image.NewPaletted(bounds, palette)
	draw.Draw(small, bounds, picture, bounds.Min, draw.Src)
	var out bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&out, small)
	return out.Bytes(), err
}
