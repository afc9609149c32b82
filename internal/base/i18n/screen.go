package i18n

// ScreenEnglish returns the English of the screens. It differs from the zero [Language] only in the names of the
// war's pieces. Files, the protocol and the command line write them as x4war did, such as M_GENERAL and COLOURS.
func ScreenEnglish() Language { return Language{translations: screenPhrases} }

// screenPhrases rewords the phrases that are also used outside the screens, and so cannot be changed where they are
// written. A phrase that only the screens use has the plain names in the first place.
var screenPhrases = map[string]string{
	"MARSHAL":      "Marshal",
	"GENERAL":      "General",
	"M_GENERAL":    "Major General",
	"BRIGADIER":    "Brigadier",
	"COLONEL":      "Colonel",
	"MAJOR":        "Major",
	"CAPTAIN":      "Captain",
	"F_LIEUTENANT": "Lieutenant",
	"SAPPER":       "Sapper",
	"MINE":         "mine",
	"BOMB":         "bomb",
	"COLOURS":      "flag",

	"%s lost the COLOURS": "%s lost the flag",

	// These are refusals.
	"the %s at %s: the COLOURS must stand on a base-depot": "the %s at %s: the flag must stand on a base-depot",
	"the %s at %s: a MINE must stand in the back two rows": "the %s at %s: a mine must stand in the back two rows",
	"the %s at %s: these rules bar a BOMB from the front row": "the %s at %s: " +
		"these rules bar a bomb from the front row",
	"the COLOURS must be deployed, on a base-depot":        "the flag must be deployed, on a base-depot",
	"the COLOURS cannot move":                              "the flag cannot move",
	"only a SAPPER turns on the railway":                   "only a Sapper turns on the railway",
	"seat %s needs its COLOURS, and a piece that can move": "seat %s needs its flag, and a piece that can move",

	// The titles of lessons identify them in progress files.
	"SAPPERs and MINEs":           "Sappers and mines",
	"BOMBs":                       "Bombs",
	"Base-depots and the COLOURS": "Base-depots and the flag",
	"Guarding the COLOURS":        "Guarding the flag",
	"Hunting with BOMBs":          "Hunting with bombs",
}
