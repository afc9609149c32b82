package i18n

import (
	_ "embed"
	"encoding/json"
	"sync"
)

// chinese maps each English phrase to Simplified Chinese. The translation is model-made.
//
//go:embed zh.json
var chinese []byte

// Chinese returns Simplified Chinese.
var Chinese = sync.OnceValue(func() (l Language) {
	// A test reads the same bytes.
	_ = json.Unmarshal(chinese, &l.phrases)
	return l
})
