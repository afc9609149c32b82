package fourstate

import (
	"math/rand/v2"
	"slices"
)

// Fill completes an unfinished layout. It places the other pieces at random, but much as
// real players do. Pieces already placed stay, unless they leave no room for the
// COLOURS, a MINE or a BOMB. The draft must pass [Rules.CheckDraft].
func (r Rules) Fill(draft Layout, rng *rand.Rand) Layout {
	l := draft
	isEmpty := func(occupant Kind) bool { return occupant == None }
	// The kinds with the fewest legal slots go first. With three BOMBs the last piece finds no slot, and stays out.
	for _, kind := range [...]Kind{
		Colours, Mine, Bomb, Marshal, General, MajorGeneral, Brigadier, Sapper, Colonel, Major, Captain, Lieutenant,
	} {
		for r.Spare(l)[kind] > 0 {
			slot, found := r.pickSlot(l, kind, rng, isEmpty)
			// If no empty slot allows the piece, it replaces another, unless the layout is complete without it.
			// The COLOURS may replace any piece, and the other kinds only a rank.
			if !found && (kind == Colours || r.CheckLayout(0, l) != nil) {
				canDisplace := func(occupant Kind) bool { return occupant <= Marshal || kind == Colours }
				slot, found = r.pickSlot(l, kind, rng, canDisplace)
			}
			if !found {
				break
			}
			l[slot] = kind
		}
	}
	return l
}

// pickSlot picks a random slot for a piece, among those whose occupant may be replaced.
// It uses weighted reservoir sampling, with the weights of [Rules.Habit].
func (r Rules) pickSlot(l Layout, kind Kind, rng *rand.Rand, replaceable func(Kind) bool) (slot int, found bool) {
	const guardMineFactor = 4 // A MINE is this much more likely next to the COLOURS.
	coloursSlot := slices.Index(l[:], Colours)
	total := 0
	for candidate, occupant := range l {
		weight := r.Habit(kind, candidate)
		if weight == 0 || !replaceable(occupant) {
			continue
		}
		if kind == Mine && coloursSlot >= 0 && slices.Contains(roads.paths[coloursSlot], Point(candidate)) {
			weight *= guardMineFactor
		}
		if Point(candidate).Terrain() == BaseDepot && kind > Captain && kind <= Marshal {
			weight = 1 // A high rank is wasted on a base-depot.
		}
		total += weight
		if rng.IntN(total) < weight {
			slot, found = candidate, true
		}
	}
	return slot, found
}

// placementCounts counts, by slot and then by Kind, how often each piece stood on each
// point in 13,236 layouts from real games on QQ.
var placementCounts = [fieldPoints]Army{
	0:  {0, 18, 1050, 1974, 1138, 1951, 994, 3065, 628, 2418, 0, 0, 0},
	1:  {0, 4164, 2160, 2536, 894, 741, 778, 809, 504, 650, 0, 0, 0},
	2:  {0, 1856, 1492, 1407, 1454, 1253, 2226, 1404, 868, 1276, 0, 0, 0},
	3:  {0, 4933, 2061, 1916, 882, 1009, 658, 745, 440, 592, 0, 0, 0},
	4:  {0, 3, 1244, 1838, 926, 2243, 1022, 3007, 926, 2027, 0, 0, 0},
	5:  {0, 120, 972, 1529, 1038, 1210, 1435, 2421, 914, 746, 0, 2851, 0},
	7:  {0, 5392, 1250, 1446, 748, 562, 461, 353, 590, 179, 0, 2255, 0},
	9:  {0, 119, 1106, 1637, 1088, 1411, 1415, 2185, 918, 1045, 0, 2312, 0},
	10: {0, 204, 911, 1712, 1165, 1363, 1801, 1879, 1335, 745, 0, 2121, 0},
	11: {0, 2815, 1299, 1392, 859, 851, 881, 710, 853, 262, 0, 3314, 0},
	13: {0, 3852, 1182, 1581, 748, 772, 616, 632, 750, 255, 0, 2848, 0},
	14: {0, 255, 1048, 1724, 1202, 1510, 1664, 1884, 890, 826, 0, 2233, 0},
	15: {0, 458, 1749, 2565, 1757, 1311, 1621, 801, 584, 496, 0, 1894, 0},
	17: {0, 3067, 2619, 2238, 1877, 681, 589, 499, 514, 52, 0, 1100, 0},
	19: {0, 564, 1731, 3275, 1370, 1216, 1193, 1018, 484, 727, 0, 1658, 0},
	20: {0, 1212, 1045, 1004, 1439, 1344, 1642, 742, 512, 232, 3021, 1043, 0},
	21: {0, 2165, 535, 1116, 1087, 1078, 1018, 1008, 223, 53, 4725, 228, 0},
	22: {0, 1643, 1041, 1494, 1302, 1296, 1824, 1022, 424, 209, 1987, 994, 0},
	23: {0, 3011, 438, 893, 999, 909, 1056, 731, 185, 61, 4655, 298, 0},
	24: {0, 1289, 656, 1338, 1485, 1314, 1549, 898, 545, 274, 2941, 947, 0},
	25: {0, 721, 2023, 1508, 953, 891, 784, 302, 62, 35, 5780, 177, 0},
	26: {0, 0, 3939, 284, 24, 3, 0, 0, 0, 23, 1691, 0, 7272},
	27: {0, 842, 1178, 1042, 793, 631, 507, 101, 15, 12, 8084, 31, 0},
	28: {0, 15, 4864, 277, 31, 2, 1, 1, 0, 13, 2068, 0, 5964},
	29: {0, 990, 2115, 1982, 1213, 920, 737, 255, 72, 28, 4756, 168, 0},
}

// Habit returns how often players deploy a kind on a layout's slot, as a weight
// that is above zero wherever the rules allow the piece and zero elsewhere.
func (r Rules) Habit(kind Kind, slot int) int {
	// The counts come from modern games. Adding a constant gives a chance to placements
	// that only the classic rules allow, and to those that are merely rare.
	const smoothing = 10
	if r.CheckPlace(kind, Point(slot)) != nil {
		return 0
	}
	return placementCounts[slot][kind] + smoothing
}
