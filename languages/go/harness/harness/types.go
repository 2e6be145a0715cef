package harness

import "reflect"

// The kinds of a problem's types, by the letters that signature_arguments in src/program/ gives them.
const (
	intKind        = 'i'
	longKind       = 'l'
	floatKind      = 'f'
	boolKind       = 'b'
	charKind       = 'c'
	stringKind     = 's'
	treeKind       = 't'
	linkedListKind = 'n'
	listKind       = '['
	optionKind     = '?'
	tupleKind      = '('
)

// wireType is one of a problem's types. Several of Go's may stand for it.
type wireType struct {
	kind byte
	// item is what a list or an option holds.
	item   *wireType
	fields []*wireType
}

func parseType(code string) *wireType {
	parsed, _ := parsePrefix(code)
	return parsed
}

func parsePrefix(code string) (*wireType, string) {
	parsed, rest := &wireType{kind: code[0]}, code[1:]
	switch parsed.kind {
	case listKind, optionKind:
		parsed.item, rest = parsePrefix(rest)
	case tupleKind:
		for rest[0] != ')' {
			var field *wireType
			field, rest = parsePrefix(rest)
			parsed.fields = append(parsed.fields, field)
		}
		rest = rest[1:]
	}
	return parsed, rest
}

// isSentence says whether it is a checker's reason or an explanation: a string, and cells to mark.
// The string may stand alone.
func (wire *wireType) isSentence() bool {
	return wire.kind == tupleKind && len(wire.fields) == 2 && wire.fields[0].kind == stringKind &&
		wire.fields[1].kind == listKind && wire.fields[1].item.kind == tupleKind
}

// isInteger leaves out byte, which stands for a character.
func isInteger(declared reflect.Type) bool {
	kind := declared.Kind()
	return reflect.Int <= kind && kind <= reflect.Uint64 && kind != reflect.Uint8
}

// fitsSimply is for the types that are the same in a parameter and in a result.
func (wire *wireType) fitsSimply(declared reflect.Type) bool {
	switch kind := declared.Kind(); wire.kind {
	case boolKind:
		return kind == reflect.Bool
	case charKind:
		return kind == reflect.Uint8 || kind == reflect.Int32
	case stringKind:
		return kind == reflect.String
	case floatKind:
		return kind == reflect.Float64 || kind == reflect.Float32
	case treeKind, linkedListKind:
		return layoutOf(declared, wire.kind) != nil
	}
	return false
}

func (wire *wireType) fitsParameter(declared reflect.Type) bool {
	switch kind := declared.Kind(); wire.kind {
	case intKind:
		return isInteger(declared) && declared.Bits() >= 32
	case longKind:
		return isInteger(declared) && declared.Bits() == 64
	case listKind:
		return kind == reflect.Slice && wire.item.fitsParameter(declared.Elem())
	case optionKind:
		return kind == reflect.Pointer && wire.item.fitsParameter(declared.Elem()) ||
			kind == reflect.Slice && wire.item.fitsParameter(declared)
	}
	return wire.fitsSimply(declared)
}

// fitsResult accepts any interface type, since its value is checked when it is returned.
func (wire *wireType) fitsResult(declared reflect.Type) bool {
	kind := declared.Kind()
	if kind == reflect.Interface {
		return true
	}
	switch wire.kind {
	case intKind, longKind:
		return isInteger(declared)
	case floatKind:
		return isInteger(declared) || wire.fitsSimply(declared)
	case listKind:
		return (kind == reflect.Slice || kind == reflect.Array) && wire.item.fitsResult(declared.Elem())
	case optionKind:
		return kind == reflect.Pointer && wire.item.fitsResult(declared.Elem()) ||
			(kind == reflect.Slice || wire.item.isSentence()) && wire.item.fitsResult(declared)
	case tupleKind:
		return wire.isSentence() && kind == reflect.String || wire.fitsFields(fieldTypes(declared, len(wire.fields)))
	}
	return wire.fitsSimply(declared)
}

// fitsResults accepts several results as a tuple, or as a value and an `ok` flag.
func (wire *wireType) fitsResults(results []reflect.Type) bool {
	switch {
	case len(results) == 1:
		return wire.fitsResult(results[0])
	case wire.kind != optionKind:
		return wire.kind == tupleKind && wire.fitsFields(results)
	case len(results) == 2 && results[1].Kind() == reflect.Bool:
		return wire.item.kind != tupleKind && wire.item.fitsResult(results[0])
	}
	return wire.item.isSentence() && wire.item.fitsFields(results)
}

func (wire *wireType) fitsFields(fields []reflect.Type) bool {
	if len(fields) != len(wire.fields) {
		return false
	}
	for position, field := range fields {
		if !wire.fields[position].fitsResult(field) {
			return false
		}
	}
	return true
}

// fieldTypes are those of a struct, an array or a slice that stands for a tuple of count fields.
func fieldTypes(declared reflect.Type, count int) (fields []reflect.Type) {
	switch kind := declared.Kind(); {
	case kind == reflect.Struct:
		for position := 0; position < declared.NumField(); position++ {
			fields = append(fields, declared.Field(position).Type)
		}
	case kind == reflect.Slice || kind == reflect.Array && declared.Len() == count:
		for len(fields) < count {
			fields = append(fields, declared.Elem())
		}
	}
	return fields
}
