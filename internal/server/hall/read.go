package hall

import (
	"encoding/json"
	"reflect"

	"jadewar/internal/base/text"
	"jadewar/table"
)

// Read returns the news in an update, if there is any that can be read. A club can be
// hostile, so all its text is made plain, but for the record and the answer to Jade, which have lines.
func Read(u table.Update) (n News, found bool) {
	if u.Club == nil || json.Unmarshal(u.Club, &n) != nil {
		return News{}, false
	}
	record, jade := n.Record, n.Jade
	n.Record, n.Jade = "", ""
	clean(reflect.ValueOf(&n))
	n.Record, n.Jade = record, jade
	return n, true
}

// clean makes every string that can be reached from v plain. It goes by reflection so that no new field can be forgotten.
func clean(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(text.Clean(v.String(), table.MaxTalk))
	case reflect.Pointer:
		if !v.IsNil() {
			clean(v.Elem())
		}
	case reflect.Slice:
		for i := range v.Len() {
			clean(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Field(i).CanSet() {
				clean(v.Field(i))
			}
		}
	case reflect.Map:
		for _, key := range v.MapKeys() {
			plainKey, value := reflect.New(key.Type()).Elem(), reflect.New(v.Type().Elem()).Elem()
			plainKey.Set(key)
			value.Set(v.MapIndex(key))
			clean(plainKey)
			clean(value)
			v.SetMapIndex(key, reflect.Value{})
			v.SetMapIndex(plainKey, value)
		}
	default:
	}
}
