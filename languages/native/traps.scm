; The traps that C and C++ share. src/syntax/traps.rs explains the properties.

((compound_statement (declaration . type: (primitive_type) declarator: (identifier) @name @trap))
  (#found? function "$name *(\\+\\+|[-+*|]=)|\\+\\+$name|& *$name *[,)]")
  (#not-found? function "$name *=[^=]|>> *$name|scanf[^;]*$name")
  (#set! kind uninitialised) (#set! proof changes)
  (#set! mend "$name = 0"))

((compound_statement (declaration . type: (primitive_type) @type declarator: (array_declarator declarator: (identifier) @name size: (number_literal)) @trap))
  (#any-of? @type "bool" "int") (#match? @name "(?i)used|seen|vis|count|cnt|freq|col|diag|taken|sum|side")
  (#not-found? function "(memset|fill)\\( *$name")
  (#set! kind uninitialised) (#set! proof changes)
  (#set! mend "$trap = {0}"))

((for_statement
  initializer: (declaration type: (_) @type @trap declarator: (init_declarator declarator: (identifier) @name))
  condition: (binary_expression) @check)
  (#match? @type "size_t|unsigned") (#found? @check "^$name *>= *0$")
  (#set! kind unsigned-length) (#set! proof changes)
  (#set! lesson "`$name` is unsigned, so `$check` always holds, and going below 0 wraps round to a huge number.")
  (#set! mend "int"))

((call_expression function: (identifier) @callee (argument_list (update_expression . (identifier) @name "++") @trap))
  (#found? header "$callee")
  (#set! kind passes-old-value) (#set! proof changes)
  (#set! mend "$name + 1"))

((call_expression function: (identifier) @callee (argument_list (update_expression "++" . (identifier) @name) @trap))
  (#found? header "$callee")
  (#set! kind changes-in-passing) (#set! proof mends)
  (#set! mend "$name + 1"))

((binary_expression
  left: (_) @bits operator: ["&" "|" "^"] @operator
  right: (binary_expression left: (_) @mask operator: ["==" "!="] @comparison right: (number_literal) @value)) @trap
  (#not-match? @bits "[=<>]=")
  (#set! kind precedence) (#set! proof changes)
  (#set! mend "($bits $operator $mask) $comparison $value"))

((_ (if_statement condition: (_) @check consequence: (expression_statement) @body !alternative) @trap . (_) @next)
  (#eq? @body ";")
  (#set! kind stray-semicolon) (#set! proof changes)
  (#set! mend "if $check $next") (#set! mend.next ";"))

; include c_syntax_traps.scm
