package i18n_test

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/table"
)

// phrases finds every phrase in the project's source: the literal given to T, to N or to a new refusal.
func phrases(t *testing.T) (all []string) {
	err := filepath.WalkDir("../../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if argument := phraseIn(node); argument != nil {
				phrase, isLiteral := literalText(argument)
				if !isLiteral {
					return fmt.Errorf("%s: a phrase must be a literal, or it cannot be found", path)
				}
				all = append(all, phrase)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for kind := fourstate.Sapper; kind <= fourstate.Hidden; kind++ {
		all = append(all, kind.String())
	}
	return all
}

// literalText returns the value of a string literal, or of several that are joined with +.
func literalText(expression ast.Expr) (string, bool) {
	switch e := expression.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(e.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		left, leftIsLiteral := literalText(e.X)
		right, rightIsLiteral := literalText(e.Y)
		return left + right, leftIsLiteral && rightIsLiteral
	}
	return "", false
}

func phraseIn(node ast.Node) ast.Expr {
	call, isCall := node.(*ast.CallExpr)
	if !isCall {
		return nil
	}
	if fmt.Sprint(call.Fun) == "usagef" {
		return call.Args[0]
	}
	selector, isSelector := call.Fun.(*ast.SelectorExpr)
	if !isSelector {
		return nil
	}
	switch name := fmt.Sprint(selector.X, ".", selector.Sel); {
	case selector.Sel.Name == "T", name == "i18n.N", name == "i18n.Errorf" && fmt.Sprint(call.Args[0]) != "phrase":
		return call.Args[0]
	case name == "refusal.New", name == "refusal.AboutPiece":
		return call.Args[1]
	}
	return nil
}

var verb = regexp.MustCompile(`%[+.\d]*[sdf]`)

func TestChineseIsComplete(t *testing.T) {
	data, err := os.ReadFile("zh.json")
	var catalogue map[string]string
	if err == nil {
		err = json.Unmarshal(data, &catalogue)
	}
	if err != nil {
		t.Fatal(err)
	}
	all := phrases(t)
	for i, phrase := range all {
		if _, found := catalogue[phrase]; !found && slices.Index(all, phrase) == i {
			t.Errorf("missing: %q", phrase)
		}
	}
	for phrase := range catalogue {
		if !slices.Contains(all, phrase) {
			t.Errorf("unused: %q", phrase)
		}
		var args []any
		for i, v := range verb.FindAllString(phrase, -1) {
			samples := map[byte]any{'s': fmt.Sprint(700 + i), 'd': 700 + i, 'f': float64(700 + i)}
			args = append(args, samples[v[len(v)-1]])
		}
		said := i18n.Chinese().T(phrase, args...)
		for i := range args {
			if !strings.Contains(said, fmt.Sprint(700+i)) || strings.Contains(said, "%!") {
				t.Errorf("%q loses an argument: %s", phrase, said)
			}
		}
	}
}

func TestOnlyEnglishSentencesArePartedBySpaces(t *testing.T) {
	if got := i18n.JoinSentences("One.", "", "Two.", "一。", "二。", ""); got != "One. Two. 一。二。" {
		t.Error(got)
	}
}

func TestOnlyPiecesAreTranslatedInARefusal(t *testing.T) {
	chinese := i18n.Chinese()
	for _, name := range []string{"Jade", "MINE", "both"} {
		for _, err := range []error{
			table.ErrNotYourTurn.With(name),
			table.ErrSeatTaken.With("1", name),
			table.ErrQuit.With(name),
		} {
			if said := chinese.TranslateError(err); !strings.Contains(said, name) || said == err.Error() {
				t.Errorf("%v became %s", err, said)
			}
		}
	}
	if said := chinese.TranslateError(fourstate.ErrImmobile.With("MINE")); !strings.Contains(said, "地雷") {
		t.Errorf("the piece was not translated: %s", said)
	}
}
