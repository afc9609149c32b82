package bot

import "jadewar/jade"

// chance turns the value of a search into the chance that role wins.
func chance(value int64, _ jade.Role) float64 {
	return min(max(float64(value)/certain, 0.001), 0.999)
}
