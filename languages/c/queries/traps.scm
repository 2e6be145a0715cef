; The traps that a C file may have fallen into. src/syntax/traps.rs explains the properties.
; Testing a match costs a build, so each pattern also checks the types that make the code a trap.

((binary_expression left: (_) @left operator: ["==" "!="] @operator right: (string_literal) @right) @trap
  (#set! kind compares-identity) (#set! proof changes)
  (#set! lesson "`$trap` compares two addresses, and not the characters at them.")
  (#set! mend "__builtin_strcmp($left, $right) $operator 0"))

((assignment_expression left: (subscript_expression) right: (identifier) @trap)
  (#found? header "\\bchar *\\* *$trap|\\bchar +$trap\\[") (#found? function "$trap\\[[^\\]]*\\] *=[^=]")
  (#set! kind stores-itself) (#set! proof changes)
  (#set! lesson "This stores a pointer to `$trap` and not a copy, so every answer changes as the search goes on.")
  (#set! mend "strdup($trap)"))

((call_expression function: (identifier) @name arguments: (argument_list . (_) @to . (_) . (_) @count .)) @trap
  (#any-of? @name "memcpy" "memmove" "memset") (#not-match? @count "sizeof|strlen|bytes")
  (#not-found? function "\\bchar *\\** *$to")
  (#set! kind counts-bytes) (#set! proof changes)
  (#set! lesson "`$name` counts bytes and not items, so `$count` covers only part of `$to`.")
  (#set! mend.count "($count) * sizeof *$to"))

((expression_statement (pointer_expression argument: (update_expression argument: (identifier) @name operator: _ @operator)) @trap)
  (#found? @trap "^\\* *$name")
  (#set! kind moves-pointer) (#set! proof changes)
  (#set! lesson "`$trap` moves the pointer, and leaves the number that it points at as it was.")
  (#set! mend "(*$name)$operator"))

((binary_expression operator: ["<" "<=" ">" ">="] right: (binary_expression left: (call_expression) @size operator: "-") @trap)
  (#match? @size "^strlen\\(")
  (#set! kind unsigned-length) (#set! proof changes)
  (#set! mend.size "(int)$size"))

; include native/traps.scm

((binary_expression left: (subscript_expression argument: (identifier) @name) @text operator: ["==" "!="] right: (number_literal) @number) @trap
  (#match? @number "^\\d$") (#found? header "\\bchar *\\* *$name")
  (#set! kind compares-text-with-number) (#set! proof mends)
  (#set! lesson "`$trap` compares a character's code with $number, and the digit '$number' has another code.")
  (#set! mend.number "'$number'"))

((compound_statement
  (expression_statement [(update_expression (identifier) @name) (assignment_expression left: (identifier) @name)]) @trap
  . (return_statement) @return)
  (#match? @return "^return *;?$") (#found? header "$name") (#found? outside "return $name")
  (#set! kind lost-update) (#set! proof stalls) (#set! also header)
  (#set! stall "for (int kataSpin = 0; kataSpin == 0; ) {}"))

((function_definition declarator: (function_declarator declarator: (identifier) @trap))
  (#uncalled? @trap)
  (#set! kind never-called) (#set! proof idles))
