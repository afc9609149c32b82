package sanitise

import (
	"encoding/json"
	"strings"
	"testing"

	"jadewar/table"
)

func TestWhatAHostSends(t *testing.T) {
	for sent, valid := range map[string]bool{
		`{"state":{"players":[{"name":"A\u001b[2J"}],"view":{"turn":0,"legal":["\u001b"]}},` +
			`"talk":[{"text":"\u001b]0;x"}]}`: true,
		`{"end":{"code":"\u001b","args":["\u001b"]},` +
			`"events":[{"move":"\u001b","shown":["\u001b"]}]}`: true,
		`{"state":{"view":{"over":true,"layouts":{"0":"2\u001b5"}}}}`: true,

		`{"reset":true}`:                         false,
		`{"state":{"seat":4}}`:                   false,
		`{"talk":[{"seat":-1}]}`:                 false,
		`{"state":{"view":{}}}`:                  false,
		`{"state":{"question":{"waiting":[9]}}}`: false, `{"events":[{"defeats":[{"seat":7}]}]}`: false,
	} {
		var u table.Update
		if err := json.Unmarshal([]byte(sent), &u); err != nil {
			t.Fatal(err)
		}
		got := Update(&u)
		if cleaned, _ := json.Marshal(u); got != valid || strings.Contains(string(cleaned), `\u001b`) {
			t.Errorf("%s is valid: %v, and becomes %s", sent, got, cleaned)
		}
	}
}
