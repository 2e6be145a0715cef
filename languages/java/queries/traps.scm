; The traps that a Java file may have fallen into. src/syntax/traps.rs explains the properties.
; Testing a match costs a build, so each pattern also checks the types that make the code a trap.

((binary_expression left: [(identifier) (method_invocation) (array_access) (string_literal)] @left operator: "==" right: (_) @right) @trap
  (#not-eq? @right "null") (#not-match? @trap "length\\(\\)|charAt|size\\(\\)|indexOf|parseInt")
  (#found? file "$left *== *\"|\\b(String|Integer|Long|Character) +$left[^(]|$left *== *\\w+\\.(substring|toString|get)\\(|\\.(substring|toString)\\([^()]*\\) *== *$right")
  (#set! kind compares-identity) (#set! proof changes)
  (#set! mend "$left.equals($right)"))

((binary_expression left: [(identifier) (method_invocation) (array_access) (string_literal)] @left operator: "!=" right: (_) @right) @trap
  (#not-eq? @right "null") (#not-match? @trap "length\\(\\)|charAt|size\\(\\)|indexOf|parseInt")
  (#found? file "$left *!= *\"|\\b(String|Integer|Long|Character) +$left[^(]|$left *!= *\\w+\\.(substring|toString|get)\\(|\\.(substring|toString)\\([^()]*\\) *!= *$right")
  (#set! kind compares-identity) (#set! proof changes)
  (#set! mend "!$left.equals($right)"))

((method_invocation object: (_) @items name: (_) @method arguments: (argument_list . (_) @item .)) @trap
  (#eq? @method "remove") (#found? file "List<Integer> +$items") (#found? function "$items\\.add\\($item\\)")
  (#set! kind removes-by-index) (#set! proof changes)
  (#set! lesson "`$trap` takes `$item` as a position in the list, so it need not remove the item that was added.")
  (#set! mend.item "Integer.valueOf($item)"))

((method_invocation object: (_) @items name: (_) @method arguments: (argument_list . (_) @item .)) @trap
  (#eq? @method "remove") (#found? file "List<Character> +$items") (#found? function "$items\\.add\\($item\\)")
  (#set! kind removes-by-index) (#set! proof changes)
  (#set! lesson "`$trap` takes the code of the character `$item` for a position in the list.")
  (#set! mend.item "Character.valueOf($item)"))

((method_invocation object: (_) @items name: (_) @method arguments: (argument_list . (_) @item .)) @trap
  (#eq? @method "remove") (#not-match? @item "size\\(\\)")
  (#found? file "List<\\w+> +$items")
  (#found? @item "valueOf|\\((Integer|Object|Character)\\)")
  (#set! kind removes-first-equal) (#set! proof mends)
  (#set! lesson "`$trap` removes the first equal item, which need not be the one that was just added.")
  (#set! mend.item "$items.size() - 1"))

((method_invocation name: (_) @method arguments: (argument_list . (identifier) @trap .))
  (#eq? @method "add") (#found? file "$trap\\.(remove\\w*|pop|pollLast)\\(|swap\\($trap,")
  (#found? file "(List|Deque|Stack)<[^;(]*> +$trap")
  (#set! kind stores-itself) (#set! proof changes)
  (#set! mend "new ArrayList<>($trap)"))

((method_invocation name: (_) @method arguments: (argument_list . (_) @grid . [(array_creation_expression) (object_creation_expression)] @row .)) @trap
  (#eq? @method "fill")
  (#set! kind shared-rows) (#set! proof changes)
  (#set! mend "Arrays.setAll($grid, index -> $row)"))

((method_invocation name: (_) @method arguments: (argument_list . (_) @count . (object_creation_expression type: (generic_type)) @row .)) @trap
  (#eq? @method "nCopies")
  (#set! kind shared-rows) (#set! proof changes)
  (#set! mend "Stream.generate(() -> $row).limit($count).collect(Collectors.toList())"))

((expression_statement (method_invocation object: (identifier) @name name: (_) @method) @trap)
  (#any-of? @method "concat" "substring" "replace" "trim" "toUpperCase" "toLowerCase")
  (#found? file "\\bString +$name")
  (#set! kind drops-new-value) (#set! proof mends)
  (#set! mend "$name = $trap"))

((method_invocation object: [(identifier) @name (array_access array: (identifier) @name)] @array name: (_) @method) @trap
  (#eq? @method "toString") (#found? file "\\bchar(\\[\\])+ +$name")
  (#set! kind array-to-text) (#set! proof mends)
  (#set! lesson "`$trap` gives the array's type and address, such as `[C@1b6d`, and not its characters.")
  (#set! mend "new String($array)"))

((method_invocation object: (_) @class name: (_) @method arguments: (argument_list . (method_invocation name: (_) @inner) @character .)) @trap
  (#eq? @class "Integer") (#eq? @method "valueOf") (#eq? @inner "charAt")
  (#set! kind character-code) (#set! proof mends)
  (#set! lesson "`$trap` gives the character's code, such as 50 for '2', and not its digit.")
  (#set! mend "($character - '0')"))

((binary_expression left: (method_invocation name: (_) @method) @text operator: ["==" "!="] right: (decimal_integer_literal) @number) @trap
  (#eq? @method "charAt") (#match? @number "^\\d$")
  (#set! kind compares-text-with-number) (#set! proof changes)
  (#set! lesson "`$trap` compares a character's code with $number, and the digit '$number' has another code.")
  (#set! mend.number "'$number'"))

((method_invocation name: (_) @method arguments: (argument_list . (identifier) @start . (identifier) @length .)) @trap
  (#eq? @method "substring") (#match? @length "^(l|len|length|size)$")
  (#set! kind length-for-end) (#set! proof mends)
  (#set! lesson "The second argument of `$trap` is where the piece ends, and not its length.")
  (#set! mend.length "$start + $length"))

((variable_declarator name: (_) @name value: (binary_expression left: (_) @left operator: "/" right: (_) @right) @trap)
  (#found? function "\\bdouble +$name")
  (#found? file "\\bint(\\[\\])? +$left")
  (#set! kind drops-fraction) (#set! proof mends)
  (#set! lesson "`$trap` divides two integers, so the fraction is gone before it becomes a `double`.")
  (#set! mend.left "(double) $left"))

((binary_expression left: (_) @left operator: "==" right: [(decimal_integer_literal) (decimal_floating_point_literal)] @right) @trap
  (#found? file "\\b[dD]ouble\\b") (#found? file "[\\w)\\]] */ *[\\w(]")
  (#not-match? @left "length|size\\(\\)|%") (#not-match? @right "^[01]$")
  (#set! kind exact-fractions) (#set! proof changes)
  (#set! mend "Math.abs($left - $right) < 1e-9"))

((enhanced_for_statement value: (identifier) @items @trap body: (_) @body)
  (#found? @body "$items\\.(remove|add)\\(")
  (#set! kind changes-while-looping) (#set! proof mends)
  (#set! mend "new ArrayList<>($items)"))

((method_invocation name: (identifier) @callee (argument_list (update_expression . (identifier) @name "++") @trap))
  (#found? header "$callee")
  (#set! kind passes-old-value) (#set! proof changes)
  (#set! mend "$name + 1"))

((method_invocation name: (identifier) @callee (argument_list (update_expression "++" . (identifier) @name) @trap))
  (#found? header "$callee")
  (#set! kind changes-in-passing) (#set! proof mends)
  (#set! mend "$name + 1"))

((block
  (expression_statement [(update_expression (identifier) @name) (assignment_expression left: (identifier) @name)]) @trap
  . (return_statement) @return)
  (#match? @return "^return *;?$") (#found? header "$name") (#found? outside "return $name")
  (#set! kind lost-update) (#set! proof stalls) (#set! also header)
  (#set! stall "for (int kataSpin = 0; kataSpin == 0; ) {}"))

; `swap(int a, int b)` exchanges only its own copies.
((method_declaration type: (void_type) name: (_) @method
  body: (block (expression_statement (assignment_expression left: (identifier) @name)) @trap .))
  (#match? @method "^swap") (#found? header " $name *[,)]")
  (#set! kind lost-update) (#set! proof stalls) (#set! also header)
  (#set! stall "for (int kataSpin = 0; kataSpin == 0; ) {}"))

((method_declaration name: (_) @trap)
  (#uncalled? @trap)
  (#set! kind never-called) (#set! proof idles))

((_ (if_statement condition: (_) @check consequence: ";" @body !alternative) @trap . (_) @next)
  (#eq? @body ";")
  (#set! kind stray-semicolon) (#set! proof changes)
  (#set! mend "if $check $next") (#set! mend.next ";"))

((binary_expression left: (_) @base operator: "^" right: (_) @exponent) @trap
  (#eq? @base "2") (#match? @exponent "^([nk]$|\\(|len\\(|\\w+\\.(length|size))")
  (#set! kind xor-for-power) (#set! proof changes)
  (#set! mend "(1 << $exponent)"))
