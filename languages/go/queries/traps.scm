; The traps that a Go file may have fallen into. src/syntax/traps.rs explains the properties.
; Testing a match costs a build, so each pattern also checks the types that make the code a trap.

((call_expression function: (identifier) @callee arguments: (argument_list . (_) @all . (identifier) @trap .))
  (#eq? @callee "append")
  (#found? file "$trap *= *$trap\\[:|$trap\\[[^\\]]*\\], *$trap\\[|\\w\\([^\n]*append\\($trap,")
  (#set! kind stores-itself) (#set! proof changes)
  (#set! lesson "The stored slice shares its array with `$trap`, so it changes as the search goes on.")
  (#set! mend "append($trap[:0:0], $trap...)"))

((call_expression function: (identifier) @callee arguments: (argument_list . (identifier) @name . (_))) @trap
  (#eq? @callee "append")
  (#found? function "append\\([^,\n]*, *$trap|:= *$trap") (#not-found? function "$name *:= *$trap")
  (#set! kind shared-array) (#set! proof changes)
  (#set! lesson "`$trap` writes into the array of `$name` when that has room, so it overwrites what an earlier `append` put there.")
  (#set! mend.name "$name[:len($name):len($name)]"))

((call_expression function: (identifier) @callee arguments: (argument_list . (slice_expression !start end: (_) @end) @front . (_))) @trap
  (#eq? @callee "append") (#not-match? @front ":.*:")
  (#set! kind shared-array) (#set! proof mends)
  (#set! lesson "`$trap` writes into the array that `$front` is part of, so it changes the whole slice too.")
  (#set! mend.end "$end:$end"))

((short_var_declaration
  left: (expression_list . (identifier) @name .)
  right: (expression_list . (call_expression function: (identifier) @callee arguments: (argument_list . (_) @type . (int_literal) @zero . (_) @length .)) @trap))
  (#eq? @callee "make") (#eq? @zero "0") (#found? function "\\bcopy\\($name,") (#not-found? function "$name *= *append\\($name,")
  (#set! kind copies-nothing) (#set! proof changes)
  (#set! lesson "`$trap` has length 0, and `copy` fills only a slice's length, so nothing is copied.")
  (#set! mend "make($type, $length)"))

((short_var_declaration
  left: (expression_list . (identifier) @name .)
  right: (expression_list . (call_expression function: (identifier) @callee arguments: (argument_list . (slice_type) @type . (_) @length .)) @trap))
  (#eq? @callee "make") (#not-eq? @length "0") (#found? function "$name *= *append\\($name,")
  (#set! kind starts-full) (#set! proof mends)
  (#set! lesson "`$trap` already holds `$length` zero values, and `append` adds after them.")
  (#set! mend "make($type, 0, $length)"))

((short_var_declaration left: (expression_list . (identifier) @name .) right: (expression_list) @value) @trap
  (#found? @value "^append\\($name,|^$name *\\+|^(max|min)\\($name,")
  (#set! kind shadows) (#set! proof mends)
  (#set! lesson "`:=` makes a new `$name` for this block, so the outer one never changes.")
  (#set! mend "$name = $value"))

((call_expression function: (identifier) @callee arguments: (argument_list . (identifier) @name .)) @trap
  (#eq? @callee "string") (#found? file "$name +int\\b|\\bfor +$name *:= *\\d")
  (#set! kind character-code) (#set! proof mends)
  (#set! lesson "`$trap` gives the character with that code, and not the number's digits.")
  (#set! mend "string(rune('0' + $name))"))

((statement_list
  [(inc_statement (identifier) @name) (assignment_statement left: (expression_list . (identifier) @name .))] @trap
  . (return_statement) @return)
  (#eq? @return "return") (#found? header "$name") (#found? outside "return $name")
  (#set! kind lost-update) (#set! proof stalls) (#set! also header)
  (#set! stall "for kataSpin := 0; kataSpin == 0; {}"))

((function_declaration name: (_) @trap)
  (#uncalled? @trap)
  (#set! kind never-called) (#set! proof idles))
