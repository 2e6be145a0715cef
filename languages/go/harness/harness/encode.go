package harness

import (
	"encoding/binary"
	"math"
	"reflect"
	"strconv"
	"unicode/utf8"
)

// encoder writes an answer as the judge's bytes. One that cannot be written ends the process.
type encoder struct {
	bytes []byte
	// depth is the number of lists and tuples around the value in hand.
	depth int
}

var kindNames = map[byte]string{
	intKind: "an int", longKind: "an int64", boolKind: "a bool", charKind: "a byte or a rune",
	stringKind: "a string", treeKind: "a *TreeNode", listKind: "a slice", tupleKind: "a struct or an array",
	floatKind: "a float64", linkedListKind: "a *ListNode",
}

func (output *encoder) refuse(what string) {
	verb := "is"
	if output.depth > 0 {
		verb = "holds"
	}
	finish(wrongTypeTag, "the answer "+verb+" "+what)
}

func (output *encoder) int(number int) {
	output.bytes = binary.LittleEndian.AppendUint32(output.bytes, uint32(number))
}

func (output *encoder) bool(flag bool) bool {
	output.bytes = append(output.bytes, 0)
	if flag {
		output.bytes[len(output.bytes)-1] = 1
	}
	return flag
}

func (output *encoder) writeResults(wire *wireType, results []reflect.Value) {
	switch {
	case len(results) == 1:
		output.write(wire, results[0])
	case wire.kind == tupleKind:
		output.writeFields(wire, results)
	case wire.item.isSentence():
		if output.bool(!isNothing(wire.item, concrete(results[0]))) {
			output.writeFields(wire.item, []reflect.Value{concrete(results[0]), results[1]})
		}
	case output.bool(results[1].Bool()):
		output.write(wire.item, results[0])
	}
}

// concrete unwraps an interface, and turns an error into its text. It returns the zero Value for nil.
func concrete(value reflect.Value) reflect.Value {
	if value.Kind() != reflect.Interface {
		return value
	}
	if value.CanInterface() {
		if reason, isError := value.Interface().(error); isError {
			return reflect.ValueOf(reason.Error())
		}
	}
	return value.Elem()
}

// isNothing says whether the value stands for None in an option of present.
func isNothing(present *wireType, value reflect.Value) bool {
	switch value.Kind() {
	case reflect.Invalid:
		return true
	case reflect.Pointer, reflect.Slice:
		return value.IsNil()
	}
	return present.isSentence() && value.Kind() == reflect.String && value.Len() == 0
}

func (output *encoder) write(wire *wireType, value reflect.Value) {
	isChecked := value.Kind() != reflect.Interface
	value = concrete(value)
	if wire.kind == optionKind {
		if !output.bool(!isNothing(wire.item, value)) {
			return
		}
		wire, value = wire.item, reflect.Indirect(value)
	}
	if !value.IsValid() {
		output.refuse("nil where " + kindNames[wire.kind] + " is expected")
	}
	if !isChecked && !wire.fitsResult(value.Type()) {
		output.refuse("a value of type " + value.Type().String() + " where " + kindNames[wire.kind] + " is expected")
	}
	switch wire.kind {
	case intKind:
		output.int(int(output.integer(value, 32)))
	case longKind:
		output.bytes = binary.LittleEndian.AppendUint64(output.bytes, uint64(output.integer(value, 64)))
	case floatKind:
		number := value.Convert(reflect.TypeOf(0.0)).Float()
		output.bytes = binary.LittleEndian.AppendUint64(output.bytes, math.Float64bits(number))
	case boolKind:
		output.bool(value.Bool())
	case charKind:
		character := rune(output.integer(value, 32))
		if !utf8.ValidRune(character) {
			output.refuse("the number " + strconv.Itoa(int(character)) + ", which is no character")
		}
		output.int(int(character))
	case stringKind:
		output.int(value.Len())
		output.bytes = append(output.bytes, value.String()...)
	case treeKind:
		output.writeTree(value)
	case linkedListKind:
		output.writeLinkedList(value)
	case listKind:
		output.writeList(wire.item, value)
	case tupleKind:
		output.writeFields(wire, fieldsOf(value))
	}
}

func (output *encoder) integer(value reflect.Value, bits int) int64 {
	if value.CanInt() && (bits == 64 || value.Int() == int64(int32(value.Int()))) {
		return value.Int()
	}
	if !value.CanUint() || value.Uint()>>(bits-1) != 0 {
		output.refuse("a number that does not fit " + strconv.Itoa(bits) + " bits")
	}
	return int64(value.Uint())
}

func (output *encoder) writeList(item *wireType, list reflect.Value) {
	output.int(list.Len())
	output.depth++
	for position := 0; position < list.Len(); position++ {
		output.write(item, list.Index(position))
	}
	output.depth--
}

func fieldsOf(tuple reflect.Value) (fields []reflect.Value) {
	switch tuple.Kind() {
	case reflect.String:
		return []reflect.Value{tuple, reflect.ValueOf([]any{})}
	case reflect.Struct:
		for position := 0; position < tuple.NumField(); position++ {
			fields = append(fields, tuple.Field(position))
		}
	default:
		for position := 0; position < tuple.Len(); position++ {
			fields = append(fields, tuple.Index(position))
		}
	}
	return fields
}

func (output *encoder) writeFields(wire *wireType, fields []reflect.Value) {
	if len(fields) != len(wire.fields) {
		output.refuse(strconv.Itoa(len(fields)) + " values where " + strconv.Itoa(len(wire.fields)) + " are expected")
	}
	output.depth++
	for position, field := range fields {
		output.write(wire.fields[position], field)
	}
	output.depth--
}
