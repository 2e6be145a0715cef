; The traps that a C++ file may have fallen into. src/syntax/traps.rs explains the properties.
; Testing a match costs a build, so each pattern also checks the types that make the code a trap.

((binary_expression operator: ["<" "<=" ">" ">="] right: (binary_expression left: (call_expression) @size operator: "-") @trap)
  (#match? @size "\\.(size|length)\\(\\)$")
  (#set! kind unsigned-length) (#set! proof changes)
  (#set! mend.size "(int)$size"))

((parameter_declaration type: (_) @type declarator: (identifier) @name) @trap
  (#found? header "^\\s*(static +)?void\\b")
  (#found? function "($name(\\.(push_back|emplace_back|insert)\\([^;]*|\\+\\+| *\\+= *1| *= *(std::)?(max|min)\\([^;]*)|\\+\\+$name);\\s*(return *;|\\})|^[^{]*\\{\\s*$name\\.push_back")
  (#set! kind works-on-copy) (#set! proof mends)
  (#set! lesson "`$name` is passed by value, so each call changes its own copy and the caller never sees that.")
  (#set! mend.name "&$name"))

((parameter_declaration type: (_) @type declarator: (identifier) @name) @trap
  (#match? @type "vector<(std::)?(vector|string)")
  (#found? function "$name\\[[^\\]]*\\]\\[[^\\]]*\\] *=[^=]|$name\\.(push|emplace)_back\\(")
  (#set! kind works-on-copy) (#set! proof mends)
  (#set! lesson "`$name` is passed by value, so each call changes its own copy and the caller never sees that.")
  (#set! mend.name "&$name"))

((for_range_loop declarator: (identifier) @name @trap right: (_) @items body: (_) @body)
  (#found? @body "^\\{?\\s*($name(\\[[^\\]]*\\])? *[-+]?=[^=]|$name\\.(push_back|insert)\\(|(std::)?(sort|reverse)\\($name\\.)[^;]*;\\s*\\}?$")
  (#set! kind works-on-copy) (#set! proof mends)
  (#set! lesson "`$name` is a copy of each item, so changing it leaves `$items` as it was.")
  (#set! mend "&$name"))

((binary_expression left: (string_literal) @text operator: "+" right: [(identifier) @name (subscript_expression argument: (identifier) @name)]) @trap
  (#found? file "\\b(char|int) +$name|\\bstring&? +&?$name[^;]*;(?s:.*)$text *\\+ *$name\\[")
  (#set! kind pointer-arithmetic) (#set! proof mends)
  (#set! lesson "`$trap` joins nothing: `$text` is a pointer, and this moves it along.")
  (#set! mend.text "std::string($text)"))

((call_expression function: (field_expression field: (_) @method) arguments: (argument_list . (identifier) @start . (_) @end .)) @trap
  (#eq? @method "substr") (#match? @end "^(i|j|e|r|end|right)( *\\+ *1)?$") (#found? function "$start[^;]*;[^;]*;[^;]*\\)")
  (#set! kind end-for-length) (#set! proof mends)
  (#set! lesson "The second argument of `$trap` is the length of the piece, and not where it ends.")
  (#set! mend.end "$end - $start")
  (#set! other-mend.end "$end - $start + 1"))

((binary_expression left: (_) @left operator: "==" right: (number_literal) @right) @trap
  (#found? file "\\b(double|float)\\b") (#found? file "[\\w)\\]] */ *[\\w(]")
  (#not-match? @left "size\\(\\)|%") (#not-match? @right "^[01]$")
  (#set! kind exact-fractions) (#set! proof mends)
  (#set! mend "std::fabs($left - $right) < 1e-6"))

((assignment_expression left: (identifier) @name operator: "+=" right: (field_expression field: (_) @field) @number) @trap
  (#eq? @field "val") (#found? function "\\bstring&? +&?$name")
  (#set! kind number-as-character) (#set! proof changes)
  (#set! lesson "`$trap` appends the character whose code is `$number`, and not the digits of that number.")
  (#set! mend.number "std::to_string($number)"))

((assignment_expression left: (identifier) @name operator: "+=" right: [
    (binary_expression left: (field_expression) @number operator: "+" right: (char_literal) @zero)
    (binary_expression left: (char_literal) @zero operator: "+" right: (field_expression) @number)
  ] @trap)
  (#eq? @zero "'0'") (#found? function "\\bstring&? +&?$name")
  (#set! kind number-as-character) (#set! proof mends)
  (#set! lesson "`$trap` is a single character, which shows the number only if that is from 0 to 9.")
  (#set! mend "std::to_string($number)"))

; include native/traps.scm

((binary_expression left: (subscript_expression argument: (identifier) @name) @text operator: ["==" "!="] right: (number_literal) @number) @trap
  (#match? @number "^\\d$") (#found? header "\\bstring&? +&?$name")
  (#set! kind compares-text-with-number) (#set! proof mends)
  (#set! lesson "`$trap` compares a character's code with $number, and the digit '$number' has another code.")
  (#set! mend.number "'$number'"))

((function_definition declarator: (function_declarator declarator: [(identifier) (field_identifier)] @trap))
  (#uncalled? @trap)
  (#set! kind never-called) (#set! proof idles))
