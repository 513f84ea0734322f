package queries

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"strconv"
	"time"

	"github.com/duckdb/duckdb-go/v2"
)

// plain turns a value of the driver into one of those that Result allows.
func plain(value any, sqlType string) any {
	switch v := value.(type) {
	case nil, bool, string, int64:
		return v
	case int8, int16, int32:
		return reflect.ValueOf(v).Int()
	case uint8, uint16, uint32:
		return int64(reflect.ValueOf(v).Uint())
	case uint64:
		return plain(new(big.Int).SetUint64(v), "")
	case *big.Int:
		if v.IsInt64() {
			return v.Int64()
		}
		return json.Number(v.String())
	case duckdb.Decimal:
		return json.Number(v.String())
	case float32:
		// By way of its shortest decimal form, or 0.1 would read 0.10000000149.
		widened, _ := strconv.ParseFloat(strconv.FormatFloat(float64(v), 'g', -1, 32), 64)
		return plain(widened, "")
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return fmt.Sprint(v)
		}
		return v
	case time.Time:
		return timeText(v, sqlType)
	case duckdb.Interval:
		return intervalText(v)
	case []byte:
		if sqlType == "UUID" {
			return fmt.Sprintf("%x-%x-%x-%x-%x", v[:4], v[4:6], v[6:8], v[8:10], v[10:])
		}
		return v
	case []any:
		for i := range v {
			v[i] = plain(v[i], "")
		}
		return v
	case map[string]any:
		for key := range v {
			v[key] = plain(v[key], "")
		}
		return v
	case duckdb.OrderedMap:
		entries, values := map[string]any{}, v.Values()
		for i, key := range v.Keys() {
			entries[fmt.Sprint(plain(key, ""))] = plain(values[i], "")
		}
		return entries
	case duckdb.Union:
		return plain(v.Value, "")
	}
	return fmt.Sprint(value)
}

func timeText(t time.Time, sqlType string) string {
	switch sqlType {
	case "DATE":
		return t.Format(time.DateOnly)
	case "TIME":
		return t.Format("15:04:05.999999")
	}
	return t.UTC().Format(time.RFC3339Nano)
}

func intervalText(v duckdb.Interval) string {
	text := (time.Duration(v.Micros) * time.Microsecond).String()
	if v.Days != 0 {
		text = fmt.Sprintf("%d days %s", v.Days, text)
	}
	if v.Months != 0 {
		text = fmt.Sprintf("%d months %s", v.Months, text)
	}
	return text
}
