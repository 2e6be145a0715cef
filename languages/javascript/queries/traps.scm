; The traps that a JavaScript file may have fallen into. src/syntax/traps.rs explains the properties.
; TypeScript inherits these patterns, so they name only nodes that its grammar has too.

([
  (for_statement initializer: (assignment_expression left: (identifier) @trap))
  (for_in_statement !kind left: (identifier) @trap)
 ]
  (#not-found? header "$trap")
  (#not-found? function "\\b(let|var)\\s+([^;()\n]*,\\s*)?$trap\\s*[;,\n]")
  (#not-found? outside "\\b(let|var)\\s+([^;()\n]*,\\s*)?$trap\\s*[;,\n]")
  (#set! kind undeclared-variable) (#set! proof changes)
  (#set! lesson "This loop does not declare `$trap`, so it has no `$trap` of its own, and other loops and deeper calls can change it.")
  (#set! mend "let $trap"))

([
  (for_statement initializer: (assignment_expression left: (identifier) @trap))
  (for_in_statement !kind left: (identifier) @trap)
 ]
  (#found? header ".") (#not-found? header "$trap")
  (#not-found? function "\\b(let|var|const)\\s+([^;()\n]*,\\s*)?$trap")
  (#set! kind undeclared-variable) (#set! proof mends)
  (#set! lesson "`$trap` is not declared in this function, so a call has no `$trap` of its own, and deeper calls can change it.")
  (#set! mend "let $trap"))

((expression_statement (assignment_expression left: (identifier) @trap))
  (#found? header ".") (#not-found? header "$trap") (#not-found? outside "$trap")
  (#not-found? function "\\b(let|var|const)\\s+([^;()\n]*,\\s*)?$trap")
  (#set! kind undeclared-variable) (#set! proof changes)
  (#set! lesson "`$trap` is never declared, so a call has no `$trap` of its own, and deeper calls can change it.")
  (#set! mend "var $trap"))

((call_expression
  function: (member_expression object: (_) @array property: (_) @method)
  arguments: (arguments . [(array) (object) (new_expression) (call_expression)] @row .)) @trap
  (#eq? @method "fill") (#match? @array "Array")
  (#set! kind shared-rows) (#set! proof changes)
  (#set! mend "Array.from($array, () => ($row))"))

((call_expression function: (member_expression property: (_) @method) arguments: (arguments . [(identifier) (member_expression)] @trap .))
  (#eq? @method "push")
  (#found? file "$trap\\.(pop\\(\\)|splice\\()|\\[$trap\\[[^\\]]*\\], *$trap\\[")
  (#set! kind stores-itself) (#set! proof changes)
  (#set! mend "[...$trap]"))

((call_expression
  function: (member_expression property: (_) @method)
  arguments: (arguments . [(array (spread_element (identifier) @name)) (call_expression function: (member_expression object: (identifier) @name))] @trap .))
  (#eq? @method "push") (#found? @trap "^(\\[\\.\\.\\.$name\\]|$name\\.slice\\(\\))$")
  (#found? file "$name\\[[^\\]]*\\]\\[[^\\]]*\\] *=[^=]")
  (#set! kind shallow-copy) (#set! proof changes)
  (#set! mend "$name.map((row) => [...row])"))

((call_expression function: (member_expression property: (_) @method) @sort arguments: (arguments) @arguments) @trap
  (#any-of? @method "sort" "toSorted") (#eq? @arguments "()")
  (#set! kind sorts-as-text) (#set! proof mends)
  (#set! lesson "`$trap` compares numbers as text, so 10 comes before 2.")
  (#set! mend "$sort((a, b) => a - b)"))

((for_in_statement left: (identifier) @name operator: "in" @trap right: (_) @items)
  (#set! kind loops-over-indices) (#set! proof mends)
  (#set! lesson "`for (… in $items)` gives `$name` the indices, as text, and not the items.")
  (#set! mend "of")
  (#set! other-mend "of") (#set! other-mend.items "[...$items].keys()"))

((call_expression function: (member_expression property: (_) @method) @join arguments: (arguments) @arguments) @trap
  (#eq? @method "join") (#eq? @arguments "()")
  (#set! kind joins-with-commas) (#set! proof mends)
  (#set! lesson "`$trap` puts a comma between the items, since it is given no other separator.")
  (#set! mend "$join(\"\")"))

((call_expression function: (member_expression object: (_) @items property: (_) @method) arguments: (arguments . (identifier) @item .)) @trap
  (#any-of? @method "includes" "has")
  (#set! kind compares-identity) (#set! proof changes)
  (#set! lesson "`$trap` looks for that very array, and so misses another with the same items.")
  (#set! stall "(() => { while (Array.isArray($item)) {} return $trap; })()")
  (#set! mend "[...$items].some((other) => String(other) === String($item))"))

; An array that is made for the lookup cannot be in the collection, so this needs no `stall`.
((call_expression function: (member_expression object: (_) @items property: (_) @method) arguments: (arguments . (array) @item .)) @trap
  (#any-of? @method "includes" "has")
  (#set! kind compares-identity) (#set! proof changes)
  (#set! lesson "`$trap` looks for that very array, and so misses another with the same items.")
  (#set! mend "[...$items].some((other) => String(other) === String($item))"))

((binary_expression
  left: (_) @count operator: ["||" "??"] @operator
  right: (binary_expression left: (number) @zero operator: "+" right: (_) @more)) @trap
  (#eq? @zero "0")
  (#set! kind precedence) (#set! proof changes)
  (#set! lesson "In `$trap` the `+` comes first, so nothing is ever added to `$count`.")
  (#set! mend "($count $operator 0) + $more"))

((binary_expression left: [(identifier) (subscript_expression)] @text operator: ["===" "!=="] @operator right: (number) @number) @trap
  (#match? @number "^\\d$")
  (#set! kind compares-text-with-number) (#set! proof changes)
  (#set! stall "(() => { while ($text === '$number') {} return $trap; })()")
  (#set! mend "$text $operator \"$number\""))

((expression_statement (call_expression function: (member_expression object: (_) @items property: (_) @method @trap) arguments: (_) @arguments)) @loop
  (#eq? @method "forEach") (#found? @arguments "\\breturn true\\b")
  (#set! kind returns-from-callback) (#set! proof mends)
  (#set! lesson "A `return` inside `forEach` leaves only that callback, so its value is lost and the loop goes on.")
  (#set! mend.loop "if ($items.some$arguments) return true;"))

((call_expression function: (member_expression object: (_) @items property: (_) @method @name) arguments: (_)) @trap
  (#eq? @method "splice") (#not-found? function "(?m)^\\s*$trap")
  (#set! kind splice-for-slice) (#set! proof mends)
  (#set! lesson "`splice` takes the items out of `$items` itself, where `slice` would leave it alone.")
  (#set! mend.name "slice"))

([
  (arguments (call_expression function: (member_expression object: (_) @items property: (_) @method) arguments: (arguments . (_) @item .)) @trap)
  (variable_declarator value: (call_expression function: (member_expression object: (_) @items property: (_) @method) arguments: (arguments . (_) @item .)) @trap)
 ]
  (#eq? @method "push")
  (#set! kind returns-length) (#set! proof mends)
  (#set! lesson "`$trap` changes `$items` in place, and its value is the new length, not the array.")
  (#set! mend "[...$items, $item]"))

((expression_statement (call_expression function: (member_expression object: (identifier) @name property: (_) @method)) @trap)
  (#any-of? @method "concat" "slice" "substring" "replace" "filter" "trim" "toUpperCase" "toLowerCase")
  (#set! kind drops-new-value) (#set! proof mends)
  (#set! mend "$name = $trap"))

((expression_statement (member_expression property: (_) @method) @trap)
  (#any-of? @method "pop" "shift" "clear")
  (#set! kind uncalled-method) (#set! proof changes)
  (#set! mend "$trap()"))

((expression_statement (assignment_expression left: (subscript_expression object: (_) @name index: (_) @index) right: (_) @value) @trap)
  (#set! kind assigns-into-string) (#set! proof stalls)
  (#set! lesson "`$name` is a string, which cannot be changed, so `$trap` does not change it.")
  (#set! stall "(() => { while (typeof $name === 'string' && $name[$index] !== ($value)) {} $trap; })()"))

((binary_expression operator: "/") @trap
  (#not-found? function "(floor|trunc|ceil|parseInt)\\($trap")
  (#set! kind keeps-fraction) (#set! proof mends)
  (#set! mend "Math.floor($trap)"))

((binary_expression left: (_) @left operator: ["==" "==="] right: (_) @right) @trap
  (#found? file "[\\w)\\]] */ *[\\w(]") (#not-match? @left "length$|%")
  (#set! kind exact-fractions) (#set! proof changes)
  (#set! stall "(() => { while ($left != $right && Math.abs($left - ($right)) < 1e-9) {} return $trap; })()")
  (#set! mend "Math.abs($left - ($right)) < 1e-9"))

((call_expression function: (identifier) @callee (arguments (update_expression . (identifier) @name "++") @trap))
  (#found? header "$callee")
  (#set! kind passes-old-value) (#set! proof changes)
  (#set! mend "$name + 1"))

((call_expression function: (identifier) @callee (arguments (update_expression "++" . (identifier) @name) @trap))
  (#found? header "$callee")
  (#set! kind changes-in-passing) (#set! proof mends)
  (#set! mend "$name + 1"))

((_ (if_statement condition: (_) @check consequence: (empty_statement) @body !alternative) @trap . (_) @next)
  (#eq? @body ";")
  (#set! kind stray-semicolon) (#set! proof changes)
  (#set! mend "if $check $next") (#set! mend.next ";"))

((call_expression function: (member_expression object: (identifier) @items property: (_) @method) arguments: (arguments . (_) @item .)) @trap
  (#eq? @method "add") (#found? file "$items *= *new Set")
  (#set! kind compares-identity) (#set! proof stalls)
  (#set! lesson "A `Set` tells arrays apart by identity and not by their items, so `$trap` keeps equal arrays twice.")
  (#set! stall "((kataItem) => { while (Array.isArray(kataItem) && [...$items].some((other) => other !== kataItem && String(other) === String(kataItem))) {} return $items.add(kataItem); })($item)"))

((member_expression object: (identifier) @items property: (_) @property) @trap
  (#eq? @property "length") (#found? file "$items(:[^=]*)? *= *new (Set|Map)")
  (#set! kind has-no-length) (#set! proof changes)
  (#set! lesson "A `Set` or a `Map` has a `size` and no `length`, so `$trap` is undefined.")
  (#set! stall "(() => { while ($items instanceof Set || $items instanceof Map) {} return $trap; })()")
  (#set! mend "$items.size"))

((binary_expression left: (_) @item operator: "in" right: (_) @items) @trap
  (#set! kind tests-indices) (#set! proof mends)
  (#set! lesson "`$trap` asks whether `$items` has that index, and not whether it holds that value.")
  (#set! mend "$items.includes($item)"))

; include c_syntax_traps.scm

; TypeScript's grammar, which shares these queries, groups `a <= b < c` from the right.
((binary_expression
  left: (_) @low operator: ["<" "<="] @operator
  right: (binary_expression left: (_) @middle operator: "<" right: (_) @high)) @trap
  (#set! kind chained-comparison) (#set! proof changes)
  (#set! mend "$low $operator $middle && $middle < $high"))

((binary_expression
  left: (_) @bits operator: ["&" "|" "^"] @operator
  right: (binary_expression left: (_) @mask operator: ["==" "!=" "===" "!=="] @comparison right: (number) @value)) @trap
  (#not-match? @bits "[=<>]=")
  (#set! kind precedence) (#set! proof changes)
  (#set! mend "($bits $operator $mask) $comparison $value"))

((statement_block
  (expression_statement [(update_expression (identifier) @name) (assignment_expression left: (identifier) @name)]) @trap
  . (return_statement) @return)
  (#match? @return "^return *;?$") (#found? header "$name") (#found? outside "return $name")
  (#set! kind lost-update) (#set! proof stalls) (#set! also header)
  (#set! stall "for (let kataSpin = 0; kataSpin == 0; ) {}"))

([
  (function_declaration name: (_) @trap)
  (method_definition name: (_) @trap)
  (variable_declarator name: (identifier) @trap value: [(arrow_function) (function_expression)])
 ]
  (#uncalled? @trap)
  (#set! kind never-called) (#set! proof idles))
