package store

import (
	"database/sql"
	"fmt"
	"strings"
	"unicode"

	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// skeletons are the forms of a name that it shares with the names that look like it.
//
// They follow Unicode Technical Standard 39, "Unicode Security Mechanisms", whose skeleton maps confusable characters
// to one representative and keeps accents and other marks. That standard does not ignore letter case, and case folding
// can come before or after it, with different results: the I of "BiII" looks like an l, but the I of "BILL" is an i.
// So a name has both forms, and two names look alike if they have any form in common.
type skeletons struct {
	asTyped string // The confusable characters are replaced first, and then the case is folded.
	folded  string // The case is folded first.
}

const blankBraille = '\u2800'

func skeletonsOf(name string) skeletons {
	fold := func(s string) string {
		return withoutInvisible(confusables.Skeleton(cases.Fold().String(norm.NFKC.String(s))))
	}
	visible := withoutInvisible(name)
	return skeletons{asTyped: fold(confusables.Skeleton(visible)), folded: fold(visible)}
}

// withoutInvisible removes spaces, and the characters that Unicode calls default ignorable.
func withoutInvisible(s string) string {
	return strings.Map(func(r rune) rune {
		ignorable := unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
		if ignorable || unicode.Is(unicode.Z, r) || r == blankBraille {
			return -1
		}
		return r
	}, s)
}

// LookAlike reports whether a reader could mistake one name for the other. An invisible name looks like "".
func LookAlike(a, b string) bool {
	x := skeletonsOf(a)
	y := skeletonsOf(b)
	return x.asTyped == y.asTyped || x.asTyped == y.folded || x.folded == y.asTyped || x.folded == y.folded
}

// recomputeSkeletons replaces the stored skeletons with those that skeletonsOf now computes.
// Members whose names have come to look alike all keep their names.
func recomputeSkeletons(tx *sql.Tx) error {
	members, err := queryMembers(tx, "look IS NOT NULL ORDER BY id")
	if err != nil {
		return err
	}
	// The look column is unique. A skeleton has no spaces, so these temporary values cannot clash with one.
	if err := exec(tx, "UPDATE members SET look = ' ' || id WHERE look IS NOT NULL"); err != nil {
		return err
	}
	taken := map[string]bool{}
	for _, m := range members {
		forms := skeletonsOf(m.Name)
		if taken[forms.asTyped] {
			forms.asTyped = fmt.Sprint(forms.asTyped, " ", m.ID)
		}
		taken[forms.asTyped] = true
		err := exec(tx, "UPDATE members SET look = ?, folded_look = ? WHERE id = ?", forms.asTyped, forms.folded, m.ID)
		if err != nil {
			return err
		}
	}
	return nil
}
