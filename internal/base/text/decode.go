package text

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

const byteOrderMark = "\ufeff"

// Decode returns a text file as UTF-8 with no byte order mark. It tells UTF-16,
// GBK and Windows' Western code page from UTF-8 by their bytes.
func Decode(data []byte) string {
	var s string
	switch even, odd := zeros(data, 0), zeros(data, 1); {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), odd > 4*even+1:
		s = decode(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), data)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), even > 4*odd+1:
		s = decode(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), data)
	case utf8.Valid(data):
		s = string(data)
	default:
		s = GBK(data)
		if strings.ContainsRune(s, utf8.RuneError) {
			s = decode(charmap.Windows1252, data)
		}
	}
	return strings.TrimPrefix(s, byteOrderMark)
}

// GBK decodes simplified Chinese as Windows saves it.
func GBK(data []byte) string { return decode(simplifiedchinese.GB18030, data) }

func decode(e encoding.Encoding, data []byte) string {
	// These decoders replace what they cannot read, and never fail.
	decoded, _ := e.NewDecoder().Bytes(data)
	return string(decoded)
}

// zeros counts the zero bytes among every other one, near the start of data.
func zeros(data []byte, from int) (count int) {
	for i := from; i < min(len(data), 256); i += 2 {
		if data[i] == 0 {
			count++
		}
	}
	return count
}
