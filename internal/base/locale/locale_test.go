package locale

import (
	"strings"
	"testing"
)

func TestOtherCharset(t *testing.T) {
	for env, want := range map[string]string{
		"":                                  "",
		"LANG=zh-CN":                        "",
		"LANG=sr_RS.utf8@latin":             "",
		"LANG=zh_CN.GBK":                    "GBK",
		"LANG=zh_CN.GBK LC_CTYPE=UTF-8":     "",
		"LC_ALL=de_DE.ISO-8859-15@euro":     "ISO-8859-15",
		"LC_ALL=zh_TW.Big5 LANG=en_GB.utf8": "Big5",
	} {
		if got := Env(strings.Fields(env)).NonUTF8Charset(); got != want {
			t.Errorf("%s: got %q, want %q", env, got, want)
		}
	}
}
