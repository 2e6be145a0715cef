//! Edits of how a function ends: results that are dropped or returned too soon, and a `return`, `break` or
//! `continue` that is missing or wrong.

use super::body::Body;
use super::code::{distinct, is_jump};
use super::names::Type;
use super::{Blame, Editor, Slip};
use crate::syntax::declarations::result;
use crate::syntax::snippet::fill;
use crate::syntax::{Node, Splice, descendants};

/// A function's rough return type. Knowing it avoids many edits that would not compile.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gives {
    Nothing,
    Truth,
    Number,
    Other,
    /// Unknown, because the language is dynamically typed or the type is inferred.
    Anything,
}

impl Gives {
    fn may_be(self, wanted: Gives) -> bool {
        self == wanted || self == Gives::Anything
    }
}

impl<'t> Editor<'t> {
    pub(super) fn results(&self) {
        for body in &self.bodies {
            let Some(function) = self.function_around(body.node).filter(|_| !self.is_full()) else {
                continue;
            };
            let exits = self.exits(function, body.offset(body.end() - 1));
            for index in 0..body.end() {
                self.use_result(body, index, function, &exits);
                self.other_exits(body, index, function, &exits);
                self.join_branches(body, index);
            }
            if body.owner() == function {
                self.final_return(body, function, &exits);
            } else {
                self.final_jump(body, &exits);
            }
        }
    }

    fn gives(&self, function: Node<'t>) -> Gives {
        if !self.tree.is_compiled() {
            return Gives::Anything;
        }
        let (results, declared) = (&self.dialect.results, self.result_type(function));
        let is_in = |types: &[String]| types.iter().any(|ty| ty == declared);
        match declared.is_empty() || is_in(&results.inferred) {
            true if !self.returned_values(function).is_empty() => Gives::Anything,
            true => Gives::Nothing,
            false if is_in(&results.nothing) => Gives::Nothing,
            false if is_in(&results.truth) => Gives::Truth,
            false if is_in(&results.number) => Gives::Number,
            false => Gives::Other,
        }
    }

    /// The declared return type, or "" if there is none.
    fn result_type(&self, function: Node<'t>) -> &'t str {
        result(function).map_or("", |ty| self.text(ty))
    }

    /// What a `return` statement returns.
    pub(super) fn returned(&self, statement: Node<'t>) -> Option<Node<'t>> {
        let value = self.matches("return $a", statement)?[0].1;
        let end = self.bare(statement).end;
        descendants(statement)
            .find(|node| node.byte_range() == (end - value.len()..end))
            .map(|node| self.kinds.item(node))
    }

    /// Like [`Editor::returned`], but a block's tail expression counts too.
    pub(super) fn returned_or_tail(&self, statement: Node<'t>) -> Option<Node<'t>> {
        self.returned(statement).or(Some(statement).filter(|it| self.is_tail_value(*it)))
    }

    pub(super) fn returned_values(&self, function: Node<'t>) -> Vec<Node<'t>> {
        let mut values = Vec::new();
        for body in self.bodies_of(function) {
            values.extend(body.statements.iter().filter_map(|statement| self.returned(*statement)));
            if body.owner() == function && self.is_tail_value(body.last()) {
                values.push(body.last());
            }
        }
        values
    }

    /// The `return` statements that could be added at this offset: one for each simple value that the function returns
    /// elsewhere, and for the usual constants of its return type.
    pub(super) fn exits(&self, function: Node<'t>, offset: usize) -> Vec<String> {
        let (words, gives, values) =
            (self.words, self.gives(function), self.returned_values(function));
        if gives == Gives::Nothing || gives == Gives::Anything && values.is_empty() {
            return vec![self.statement("return")];
        }
        let is_simple = |value: &&Node<'t>| {
            !self.calls_own_function(**value)
                && value.byte_range().len() < 24
                && self.can_move_to(**value, offset)
        };
        let mut codes: Vec<&str> =
            values.iter().filter(is_simple).map(|value| self.text(*value)).collect();
        let truths = [&*words.no, &*words.yes];
        if gives == Gives::Truth
            || values.iter().any(|it| self.is_boolean(*it))
            || codes.iter().any(|code| truths.contains(code))
        {
            codes.splice(..0, truths);
        } else {
            codes.extend(["0", "1"].into_iter().filter(|_| gives.may_be(Gives::Number)));
            let mut not_lists = self.dialect.results.not_lists.iter();
            let may_be_list = !not_lists.any(|start| self.result_type(function).starts_with(start));
            codes.extend((gives.may_be(Gives::Other) && may_be_list).then_some(&*words.empty_list));
        }
        distinct(codes).into_iter().map(|code| self.returning(code)).collect()
    }

    /// Less likely `return` statements, such as one for each variable in scope. There are none in a language with tail
    /// expressions, whose compiler reports only one wrong `return` per build, so guessing would be too slow.
    fn guesses(&self, function: Node<'t>, offset: usize) -> Vec<String> {
        let (words, gives) = (self.words, self.gives(function));
        let values: Vec<&str> = match gives {
            _ if self.dialect.has_tail_values => Vec::new(),
            Gives::Nothing => Vec::new(),
            Gives::Truth => self.names.visible_of(offset, &[Type::Unknown]),
            Gives::Number => self.names.visible_of(offset, &[Type::Number]),
            Gives::Other => self.names.visible_of(offset, &[Type::Collection]),
            Gives::Anything => self.names.visible(offset),
        };
        let mut exits = Vec::from_iter(values.iter().map(|value| self.returning(value)));
        if !self.tree.is_compiled() {
            let constants = [&*words.yes, &words.no, "0", "-1", &words.nothing, &words.empty_list];
            exits.extend(constants.map(|value| self.returning(value)));
            exits.extend(self.names.lengths(offset).iter().map(|length| self.returning(length)));
        }
        exits
    }

    fn use_result(&self, body: &Body<'t>, index: usize, function: Node<'t>, exits: &[String]) {
        let statement = body.statements[index];
        let returned = self.returned(statement);
        let whole =
            statement.named_child(0).filter(|call| call.byte_range() == self.bare(statement));
        let Some(call) = returned.or(whole) else { return };
        let code = self.code_of(&[call]);
        // If the called function returns no value, using its result cannot help until that is fixed too.
        let is_empty = |called: Node<'t>| {
            self.returned_values(called).is_empty() && !self.text(called).contains("yield")
        };
        let is_useless = returned.is_none() && self.called_function(call).is_some_and(is_empty);
        let slip = if returned.is_some() { Slip::EarlyReturn } else { Slip::DroppedResult };
        let offer = |new: &str, cost: u32| {
            let blame = slip.at_cost(cost + if is_useless { 22 } else { 0 }, &code);
            self.offer(blame, &[statement], [self.substitute(body, index, new)]);
        };
        let Some(called) = self.called_function(call) else {
            if returned.is_none() && !self.tree.is_compiled() && !self.kinds.assignment.has(call) {
                offer(&self.returning(&code), 55);
            }
            return;
        };
        let (words, given, own) = (self.words, self.gives(called), self.gives(function));
        if returned.is_some() {
            // The entry function is right to return what its helper gives.
            offer(&self.statement(&code), if self.is_recursive_call(call) { 22 } else { 40 });
        } else if given == own && given != Gives::Nothing || own == Gives::Anything {
            offer(&self.returning(&code), 22);
        }
        if given.may_be(Gives::Truth) {
            if own.may_be(Gives::Truth) {
                let on_success = self.guarded(&code, &self.returning(&words.yes));
                offer(&on_success, 20);
                // Code that always returns after its first choice usually lacks the undo too, so add both.
                let choices =
                    body.statements[..index].iter().rev().take_while(|it| self.is_simple(**it));
                let undos: Vec<String> =
                    choices.filter_map(|it| self.inverses(*it).into_iter().next()).collect();
                if returned.is_some() && !undos.is_empty() {
                    offer(&format!("{on_success}\n{}", undos.join("\n")), 24);
                }
                offer(&self.guarded(&self.negated(&code), &self.returning(&words.no)), 30);
            }
            exits.iter().for_each(|exit| offer(&self.guarded(&code, exit), 32));
            for guess in
                self.guesses(function, statement.start_byte()).iter().filter(|_| returned.is_none())
            {
                offer(&self.guarded(&code, guess), 50);
            }
        }
        for usage in
            self.dialect.result_uses.iter().filter(|_| given.may_be(Gives::Other) && given == own)
        {
            offer(&self.snippet(usage, &[("call", &code)]), 28);
        }
        if given == Gives::Nothing {
            return;
        }
        for name in self.names.visible(statement.start_byte()) {
            let is_local = !self.parameter_names(function).contains(&name);
            let changes = [
                given.may_be(Gives::Number).then(|| format!("{name} += {code}")),
                Some(format!("{name} = {code}")),
                given.may_be(Gives::Truth).then(|| format!("{name} = {name} {} {code}", words.or)),
            ];
            for change in changes.iter().flatten() {
                offer(&self.statement(change), if is_local { 34 } else { 60 });
            }
        }
    }

    fn other_exits(&self, body: &Body<'t>, index: usize, function: Node<'t>, exits: &[String]) {
        let statement = body.statements[index];
        if !is_jump(self.text(statement)) {
            return;
        }
        let returned = self.returned(statement);
        let jump = Slip::WrongJump.at_cost(30, self.text(statement));
        let is_return = self.text(statement).starts_with("return");
        if self.loop_around(statement).is_some() && is_return {
            self.replace(statement, self.statement("continue"), Blame { cost: 19, ..jump });
            self.replace(statement, self.statement("break"), jump);
        }
        let wrong_value = |cost| match returned {
            Some(value) => Slip::WrongReturn.at_cost(cost, self.text(value)),
            None => Slip::BareReturn.at_cost(cost - 20, ""),
        };
        for exit in exits {
            let blame = if is_return { wrong_value(43) } else { Blame { cost: 36, ..jump } };
            self.replace(statement, exit, blame);
        }
        for guess in
            self.guesses(function, statement.start_byte()).into_iter().filter(|_| is_return)
        {
            self.replace(statement, guess, wrong_value(57));
        }
        let Some(value) =
            returned.filter(|value| self.names.type_of(self.text(*value)) == Type::Collection)
        else {
            return;
        };
        for sorted in self.dialect.sorts.iter().map(|sort| fill(sort, &[("a", self.text(value))])) {
            let blame = Slip::MissingSort.at_cost(64, self.text(value));
            self.add(body, index, &sorted, blame, &[statement]);
        }
    }

    /// Turns the second of two consecutive `if` statements into an `else if`.
    fn join_branches(&self, body: &Body<'t>, index: usize) {
        let is_branch = |statement: Node<'t>| self.text(statement).starts_with("if");
        let &[first, second, ..] = &body.statements[index..] else { return };
        if is_branch(first)
            && is_branch(second)
            && !self.dialect.is_indented
            && !self.text(first).contains("else")
        {
            // The splice includes the last byte of the first `if`, so that one switch replaces both statements.
            let range = first.end_byte() - 1..second.start_byte() + "if".len();
            let code = format!("{}else if", &self.tree.text[range.start..second.start_byte()]);
            self.offer(Slip::Branching.at_cost(40, ""), &[second], [Splice::new(range, code)]);
        }
    }

    fn final_return(&self, body: &Body<'t>, function: Node<'t>, exits: &[String]) {
        // Most compilers refuse a function that falls off its end.
        if self.tree.is_compiled()
            && (!self.dialect.results.may_be_left_out || self.gives(function) == Gives::Nothing)
        {
            return;
        }
        if is_jump(self.text(body.last())) {
            return;
        }
        // Returning a value cannot help while every caller ignores it.
        let is_dropped = |call: &Node<'t>| {
            call.parent().is_some_and(|it| {
                self.kinds.statement.has(it)
                    && !self.kinds.assignment.has(it)
                    && !is_jump(self.text(it))
            })
        };
        let calls = Vec::from_iter(self.calls_of(function, self.tree.root()));
        let extra_cost = if !calls.is_empty() && calls.iter().all(is_dropped) { 30 } else { 0 };
        let name = self.tree.name_of(function).unwrap_or("the function");
        let exits = &exits[usize::from(exits.first() == Some(&self.statement("return")))..];
        let blame = |cost: u32| Slip::MissingReturn.at_cost(cost + extra_cost, name);
        exits.iter().for_each(|exit| self.append(body, exit, blame(22)));
        for guess in self.guesses(function, body.offset(body.end())) {
            self.append(body, &guess, blame(26));
        }
    }

    fn final_jump(&self, body: &Body<'t>, exits: &[String]) {
        let is_loop = self.kinds.r#loop.has(body.owner());
        let mut jumps: Vec<(String, u32)> = exits.iter().map(|exit| (exit.clone(), 34)).collect();
        if self.loop_around(body.node).is_some() {
            jumps.extend([(self.statement("break"), 35), (self.statement("continue"), 37)]);
        }
        // A jump that comes next anyway would change nothing.
        let next = self.place_of(body.owner()).and_then(|(outer, at)| outer.statements.get(at + 1));
        jumps.retain(|(jump, _)| is_loop || next.is_none_or(|next| self.text(*next) != jump));
        for (jump, cost) in jumps {
            self.append(
                body,
                &jump,
                Slip::MissingJump.at_cost(if is_loop { 47 } else { cost }, ""),
            );
        }
    }
}
