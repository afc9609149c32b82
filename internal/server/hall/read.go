package hall

import (
	"encoding/json"
	"reflect"

	"jadewar/internal/base/text"
	"jadewar/table"
)

// ReadNews returns the news in an update, and reports whether there was any that could be decoded. A club can be
// hostile, so ReadNews removes control characters from all its text. The exceptions are Record and Jade, which have
// several lines. The caller must clean those before showing them.
func ReadNews(u table.Update) (n News, found bool) {
	if u.Club == nil {
		return News{}, false
	}
	if err := json.Unmarshal(u.Club, &n); err != nil {
		return News{}, false
	}
	record, jade := n.Record, n.Jade
	n.Record, n.Jade = "", ""
	clean(reflect.ValueOf(&n))
	n.Record, n.Jade = record, jade
	return n, true
}

// clean cleans every string that can be reached from v. It uses reflection so that a new field cannot be forgotten.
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
			// Map entries cannot be changed in place, so each is copied, cleaned and stored again.
			cleanKey := reflect.New(key.Type()).Elem()
			value := reflect.New(v.Type().Elem()).Elem()
			cleanKey.Set(key)
			value.Set(v.MapIndex(key))
			clean(cleanKey)
			clean(value)
			v.SetMapIndex(key, reflect.Value{})
			v.SetMapIndex(cleanKey, value)
		}
	default:
	}
}
