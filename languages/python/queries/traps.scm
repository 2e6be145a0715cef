; The traps that a Python file may have fallen into. src/syntax/traps.rs explains the properties.

((binary_operator left: (list . (_) @row .) operator: "*" right: (_) @count) @trap
  (#match? @row "^(\\[|\\{|set\\(|list\\()")
  (#set! kind shared-rows) (#set! proof changes)
  (#set! mend "[$row for _ in range($count)]"))

((call function: (attribute attribute: (_) @method) arguments: (argument_list . (_) @keys . (list) @row .)) @trap
  (#eq? @method "fromkeys")
  (#set! kind shared-rows) (#set! proof changes)
  (#set! lesson "`$trap` gives every key one and the same list.")
  (#set! mend "{key: $row for key in $keys}"))

((call function: (attribute attribute: (_) @method) arguments: (argument_list . [(identifier) (attribute)] @trap .))
  (#eq? @method "append")
  (#found? file "$trap(\\.(pop\\(\\)|remove\\()|\\[[^\\]]*\\], *$trap\\[)")
  (#set! kind stores-itself) (#set! proof changes)
  (#set! mend "$trap.copy()"))

((call
  function: (attribute attribute: (_) @method)
  arguments: (argument_list . [
    (subscript value: (identifier) @name subscript: (slice))
    (call function: (attribute object: (identifier) @name))
    (call function: (identifier) arguments: (argument_list . (identifier) @name .))
  ] @trap .))
  (#eq? @method "append")
  (#found? @trap "^($name\\[:\\]|$name\\.copy\\(\\)|list\\($name\\))$")
  (#found? file "$name\\[[^\\]]*\\]\\[[^\\]]*\\] *=[^=]")
  (#set! kind shallow-copy) (#set! proof changes)
  (#set! mend "[row[:] for row in $name]"))

((subscript value: (subscript value: (_) @grid subscript: (_) @row) subscript: (_) @column) @trap
  (#not-match? @row "^-|^\\d+$|:") (#not-match? @column "^-|^\\d+$|:")
  (#set! kind negative-index) (#set! proof mends)
  (#set! lesson "An index in `$trap` goes below 0, which Python counts from the far end, so the search wraps round the edge.")
  (#set! stall "(any(0 for _ in iter(int, 1)) if min($row, $column) < 0 else $trap)")
  (#set! mend.test "$row < 0 or $column < 0 or $test")
  (#set! other-mend.test "$row >= 0 and $column >= 0 and ($test)"))

((subscript value: (_) @items subscript: (binary_operator left: (_) @position operator: "-" right: (_) @back) @index) @trap
  (#not-match? @position "^len\\(")
  (#set! kind negative-index) (#set! proof mends)
  (#set! lesson "`$index` goes below 0, which Python counts from the far end, so `$trap` reads an item from the end of `$items`.")
  (#set! stall "(any(0 for _ in iter(int, 1)) if $index < 0 else $trap)")
  (#set! mend.test "$position >= $back and ($test)")
  (#set! other-mend.test "$position < $back or $test"))

((function_definition
  parameters: (parameters [
    (default_parameter name: (_) @name value: (_) @value)
    (typed_default_parameter name: (_) @name value: (_) @value)
  ] @trap)
  body: (block . (_) @first))
  (#match? @value "^(\\[|\\{|set\\(|list\\(|dict\\()")
  (#set! kind shared-default) (#set! proof mends)
  (#set! lesson "The default `$value` is made only once, so each call that leaves out `$name` finds what earlier calls put in it.")
  (#set! mend.value "None")
  (#set! mend.first "$name = $value if $name is None else $name\n$indent$first"))

; A loop that only takes items out, and always goes on, is never meant.
((for_statement right: [(identifier) (attribute)] @items @trap body: (_) @body)
  (#found? @body "$items\\.(remove|pop)\\(|del $items\\[") (#not-found? @body "\\b(break|return)\\b|$items\\.(insert|append)\\(")
  (#set! kind changes-while-looping) (#set! proof changes)
  (#set! mend "list($items)"))

((for_statement right: [(identifier) (attribute)] @items @trap body: (_) @body)
  (#found? @body "$items\\.(remove|pop|insert|append|add|discard)\\(|del $items\\[")
  (#set! kind changes-while-looping) (#set! proof mends)
  (#set! mend "list($items)"))

((binary_operator left: (_) @left operator: "/" right: (_) @right) @trap
  (#set! kind keeps-fraction) (#set! proof mends)
  (#set! lesson "`$trap` always gives a float, and a whole number is needed here.")
  (#set! mend "$left // $right"))

((binary_operator left: (_) @left operator: "//" right: (_) @right) @trap
  (#not-match? @right "^\\d+$")
  (#set! kind drops-fraction) (#set! proof mends)
  (#set! lesson "`$trap` throws the remainder away, and it matters here.")
  (#set! mend "$left / $right"))

((comparison_operator . (_) @left "==" . (_) @right .) @trap
  (#found? file "[^/]/[^/]") (#not-match? @left "^len\\(|%")
  (#set! kind exact-fractions) (#set! proof changes)
  (#set! mend "abs($left - ($right)) < 1e-9")
  (#set! stall "(any(0 for _ in iter(int, 1)) if type($left) is float and 0 < abs($left - ($right)) < 1e-9 else $trap)"))

((comparison_operator . (_) @left "is" . (_) @right .) @trap
  (#not-any-of? @right "None" "True" "False")
  (#set! kind compares-identity) (#set! proof mends)
  (#set! mend "$left == $right"))

((comparison_operator . [(subscript) (identifier)] @text ["==" "!="] @operator . (integer) @number .) @trap
  (#match? @number "^\\d$")
  (#set! kind compares-text-with-number) (#set! proof changes)
  (#set! stall "(any(0 for _ in iter(int, 1)) if $text == '$number' else $trap)")
  (#set! mend "$text $operator \"$number\""))

((boolean_operator left: (comparison_operator . (_) @name "==" . (_) @one .) operator: "or" right: [(string) (integer)] @other) @trap
  (#set! kind always-true) (#set! proof changes)
  (#set! lesson "`$trap` does not compare `$name` with `$other`: it tests `$other` by itself.")
  (#set! mend "$name in ($one, $other)"))

((expression_statement (attribute attribute: (_) @method) @trap)
  (#any-of? @method "pop" "clear" "popleft")
  (#set! kind uncalled-method) (#set! proof changes)
  (#set! mend "$trap()"))

((_ (attribute attribute: (_) @method) @trap) @user
  (#any-of? @method "isalpha" "isdigit" "isalnum" "islower" "isupper" "isnumeric")
  (#not-found? @user "$trap *\\(") (#not-match? @trap "^str\\.")
  (#set! kind uncalled-method) (#set! proof changes)
  (#set! lesson "`$trap` names the method without calling it, and a method always counts as true.")
  (#set! mend "$trap()"))

((expression_statement (comparison_operator . (_) @left "==" . (_) @right .) @trap)
  (#set! kind compares-only) (#set! proof changes)
  (#set! lesson "`$trap` only compares, and changes nothing.")
  (#set! mend "$left = $right"))

((expression_statement (attribute attribute: (_) @method) @trap)
  (#any-of? @method "sort" "reverse")
  (#set! kind uncalled-method) (#set! proof mends)
  (#set! mend "$trap()"))

((expression_statement [
    (call function: (identifier) @method arguments: (argument_list . (identifier) @name))
    (call function: (attribute object: (identifier) @name attribute: (_) @method))
    (subscript value: (identifier) @name subscript: (slice))
  ] @trap)
  (#found? @trap "^sorted\\(|^$name(\\[|\\.(replace|upper|lower|strip|rstrip|lstrip|swapcase|union|difference)\\()")
  (#set! kind drops-new-value) (#set! proof mends)
  (#set! mend "$name = $trap"))

([
  (argument_list (call function: (attribute object: (_) @items attribute: (_) @method) arguments: (argument_list . (_) @item .)) @trap)
  (assignment right: (call function: (attribute object: (_) @items attribute: (_) @method) arguments: (argument_list . (_) @item .)) @trap)
 ]
  (#eq? @method "append")
  (#set! kind returns-nothing) (#set! proof changes)
  (#set! lesson "`$trap` changes `$items` in place, and its value is None.")
  (#set! mend "$items + [$item]"))

((assignment right: (call function: (attribute object: (_) @items attribute: (_) @method) arguments: (argument_list) @arguments) @trap)
  (#eq? @method "sort") (#eq? @arguments "()")
  (#set! kind returns-nothing) (#set! proof changes)
  (#set! lesson "`$trap` sorts `$items` in place, and its value is None.")
  (#set! mend "sorted($items)"))

((expression_statement (call function: (attribute object: (_) @items attribute: (_) @method) arguments: (argument_list . (_) @item .)) @trap)
  (#eq? @method "remove")
  (#found? function "$items\\.append\\($item\\)")
  (#set! kind removes-first-equal) (#set! proof mends)
  (#set! lesson "`$trap` removes the first item that equals `$item`, which need not be the one that was just added.")
  (#set! mend "$items.pop()"))

((augmented_assignment left: (identifier) @name operator: "+=" right: (list) @more) @trap
  (#found? header "$name") (#not-found? function "$name\\.pop\\(")
  (#set! kind extends-in-place) (#set! proof mends)
  (#set! lesson "`$trap` makes no new list: it changes the one that the caller has too.")
  (#set! mend "$name = $name + $more"))

((block
  (expression_statement [(augmented_assignment left: (identifier) @name right: (integer)) (assignment left: (identifier) @name)]) @trap
  . (return_statement) @return)
  (#eq? @return "return") (#found? header "$name") (#found? outside "return $name")
  (#set! kind lost-update) (#set! proof stalls) (#set! also header)
  (#set! stall "any(0 for _ in iter(int, 1))"))

; `def swap(a, b): a, b = b, a` exchanges only its own names.
((function_definition name: (_) @method
  body: (block (expression_statement (assignment left: [(identifier) @name (pattern_list . (identifier) @name)])) @trap .))
  (#match? @method "^swap") (#found? header "[ (]$name *[,:)]")
  (#set! kind lost-update) (#set! proof stalls) (#set! also header)
  (#set! stall "any(0 for _ in iter(int, 1))"))

((subscript value: (identifier) @items subscript: (identifier) @index) @trap
  (#found? function "for $index in range\\([^:]*len\\($items\\)\\):(?s:.)*($items\\.(pop|remove)\\(|del $items\\[)")
  (#not-found? function "$items\\.(insert|append)\\(")
  (#set! kind shrinks-while-looping) (#set! proof stalls)
  (#set! lesson "`$items` gets shorter while the loop runs, but the loop's range is fixed when it starts, so `$trap` reads past the end.")
  (#set! stall "($items)[any(0 for _ in iter(int, 1)) if $index >= len($items) else $index]"))

((block
  (expression_statement (assignment left: (_) @one right: (_) @other)) @trap
  . (expression_statement (assignment left: (_) @back right: (_) @again)) @second)
  (#eq? @one @again) (#eq? @other @back)
  (#set! kind overwrites-in-swap) (#set! proof changes) (#set! also second)
  (#set! lesson "These two lines do not swap: the first overwrites `$one`, so the second only copies the same value back.")
  (#set! mend "$one, $other = $other, $one") (#set! mend.second "pass"))

((comparison_operator ["==" "!="] (call function: (identifier) @method arguments: (argument_list . (_) @items .)) @trap)
  (#eq? @method "reversed")
  (#set! kind compares-iterator) (#set! proof changes)
  (#set! lesson "`$trap` is an iterator, so it never equals a string or a list.")
  (#set! mend "$items[::-1]"))

((call function: (identifier) @name) @trap
  (#any-of? @name "max" "min" "sum" "len" "list" "set" "str" "sorted")
  (#found? header "^def") (#found? function "(?m)^\\s*$name\\s*=\\s*(-?\\d|\\[|[\"']|$name\\(|\\w+\\[)")
  (#set! kind hides-builtin) (#set! proof stalls)
  (#set! lesson "This function has a variable called `$name`, which hides Python's own `$name`, so `$trap` cannot call that.")
  (#set! stall "any(0 for _ in iter(int, 1))"))

((expression_statement (call function: [(identifier) @callee (attribute attribute: (_) @callee)]) @trap)
  (#found? header "def $callee") (#found? outside "\\b(return|if) (not )?(self\\.)?$callee\\(")
  (#not-found? function "\\b(return|if|or|and) (not )?(self\\.)?$callee\\(")
  (#set! kind ignored-success) (#set! proof stalls)
  (#set! lesson "`$trap` returns True when it finds a solution, but that result is thrown away, so the caller never learns of it.")
  (#set! stall "($trap is True and any(0 for _ in iter(int, 1)))"))

((call function: (identifier) @method arguments: (argument_list . (string) .)) @trap
  (#eq? @method "input")
  (#set! kind prints-prompt) (#set! proof changes)
  (#set! lesson "`$trap` prints its prompt, which then counts as part of your answer.")
  (#set! mend "input()"))

((binary_operator left: (_) @base operator: "^" right: (_) @exponent) @trap
  (#eq? @base "2") (#match? @exponent "^([nk]$|\\(|len\\(|\\w+\\.(length|size))")
  (#set! kind xor-for-power) (#set! proof changes)
  (#set! mend "(1 << $exponent)"))

((function_definition name: (_) @trap)
  (#uncalled? @trap)
  (#set! kind never-called) (#set! proof idles))
