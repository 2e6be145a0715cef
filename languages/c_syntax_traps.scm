; The traps that C, C++ and JavaScript share. src/syntax/traps.rs explains the properties.

((binary_expression
  left: (binary_expression left: (_) operator: ["<" "<="] right: (_) @middle) @low
  operator: ["<" "<="] @operator right: (_) @high) @trap
  (#set! kind chained-comparison) (#set! proof changes)
  (#set! mend "$low && $middle $operator $high"))

((if_statement condition: (_ (assignment_expression left: (_) @left right: (_) @right) @trap))
  (#found? @trap "^$left *=[^=]")
  (#set! kind assigns-in-test) (#set! proof mends)
  (#set! mend "$left == $right"))

((binary_expression left: (_) @base operator: "^" right: (_) @exponent) @trap
  (#eq? @base "2") (#match? @exponent "^([nk]$|\\(|len\\(|\\w+\\.(length|size))")
  (#set! kind xor-for-power) (#set! proof changes)
  (#set! mend "(1 << $exponent)"))
