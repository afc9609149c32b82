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

var (
	littleEndianBOM = []byte{0xff, 0xfe}
	bigEndianBOM    = []byte{0xfe, 0xff}
)

// Decode converts the contents of a text file to UTF-8 without a byte order mark. It detects whether the file is in
// UTF-8, UTF-16, GBK or Windows-1252.
func Decode(data []byte) string {
	return strings.TrimPrefix(detectAndDecode(data), byteOrderMark)
}

// DecodeGBK decodes GBK, the encoding in which Windows saves Simplified Chinese.
func DecodeGBK(data []byte) string { return decodeAs(simplifiedchinese.GB18030, data) }

func detectAndDecode(data []byte) string {
	// In UTF-16 the high byte of each ASCII character is zero. So in a file with no byte order mark, many more zeros
	// at odd offsets than at even ones mean little-endian UTF-16, and the reverse means big-endian. The 1 is added
	// so that a single stray zero decides nothing.
	const minRatio = 4
	evenZeros, oddZeros := countZeros(data)
	switch {
	case bytes.HasPrefix(data, littleEndianBOM), oddZeros > minRatio*evenZeros+1:
		return decodeAs(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), data)
	case bytes.HasPrefix(data, bigEndianBOM), evenZeros > minRatio*oddZeros+1:
		return decodeAs(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), data)
	case utf8.Valid(data):
		return string(data)
	}
	if decoded := DecodeGBK(data); !strings.ContainsRune(decoded, utf8.RuneError) {
		return decoded
	}
	return decodeAs(charmap.Windows1252, data)
}

func decodeAs(e encoding.Encoding, data []byte) string {
	// These decoders never fail. They replace invalid bytes with U+FFFD.
	decoded, _ := e.NewDecoder().Bytes(data)
	return string(decoded)
}

// countZeros counts the zero bytes at even and at odd offsets near the start of data.
func countZeros(data []byte) (even, odd int) {
	const sampleSize = 256
	for i, b := range data[:min(len(data), sampleSize)] {
		if b != 0 {
			continue
		}
		if i%2 == 0 {
			even++
		} else {
			odd++
		}
	}
	return even, odd
}
