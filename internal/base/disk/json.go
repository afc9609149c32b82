package disk

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"

	"jadewar/internal/base/i18n"
)

// DecodeJSON is [json.Unmarshal] for a file that people may edit. If a value has the wrong type, the error gives its
// line and its key, instead of the names of Go types.
func DecodeJSON(data []byte, value any) error {
	err := json.Unmarshal(data, value)
	typeErr, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	if typeErr.Field == "" {
		return i18n.Errorf("the file must hold one JSON object")
	}
	before := data[:min(int(typeErr.Offset), len(data))]
	line := 1 + bytes.Count(before, []byte("\n"))
	return i18n.Errorf("line %d: a value in %s has the wrong type", line, strconv.Quote(typeErr.Field))
}
