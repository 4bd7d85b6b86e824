package config

import (
	"errors"
	"strconv"
	"strings"
)

// parseDollars refuses a comma, which some write before the cents and others after the thousands.
func parseDollars(text string) (float64, error) {
	text = strings.ReplaceAll(plain(text), " ", "")
	if text == "off" || text == "false" || text == "never" || text == "none" {
		return 0, nil
	}
	for _, unit := range []string{"us$", "$", "usd"} {
		text = strings.TrimSuffix(strings.TrimPrefix(text, unit), unit)
	}
	dollars, err := strconv.ParseFloat(text, 64)
	if err != nil || strings.Trim(text, "0123456789.") != "" {
		return 0, errors.New("must be an amount in US dollars with no comma, such as 5 or 2.50, or 0 for no budget")
	}
	return dollars, nil
}
