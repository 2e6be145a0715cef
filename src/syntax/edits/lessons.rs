//! The lesson that the learner is shown for each kind of mistake.
//!
//! All that is known is that an edit of this kind makes the tests pass. So a lesson says what is wrong with
//! the code that is there, claims no more than that edit shows, and does not spell out the new code.

use super::Slip;

impl Slip {
    /// `code` is the piece of the learner's file that the sentence is about.
    pub(super) fn lesson(self, code: &str) -> String {
        let sentence = match self {
            Slip::Trap | Slip::SeveralSlips => "{}",
            Slip::StoresItself => {
                "This stores `{}` itself, which changes later, and not a copy of it."
            }
            Slip::SharesItself => {
                "This uses `{}` itself and not a copy, so a change made through one name shows through the other."
            }
            Slip::ShallowCopy => {
                "`{}` copies only the outer list, so the rows are still shared, and they change later."
            }
            Slip::SharedRows => {
                "Every row here is one and the same list, so a change to one row shows in all of them."
            }
            Slip::SharesArray => {
                "`{}` can share its array with another slice, so writing to one of them changes the other."
            }
            Slip::WrongLength => {
                "`{}` makes a slice of the wrong length: `copy` fills only the items that are there, and `append` adds after them."
            }
            Slip::TooSmall => "`{}` leaves too little room for what is put there.",
            Slip::NeverSet => "`{}` is used without first being given a value.",
            Slip::Unterminated => "Nothing marks the end of the string that is copied to `{}`.",
            Slip::ItemsForBytes => "`{}` counts items, where a number of bytes is needed.",
            Slip::Shadows => {
                "`{}` declares a new variable, which hides the outer one of the same name, so that one does not change."
            }
            Slip::SharedVariable => {
                "The variable here is not the one you mean: look at which function or block it belongs to."
            }
            Slip::AssignsLocal => {
                "Assigning to `{}` makes it a new variable of this function, and not the outer `{}`."
            }
            Slip::PrintsResult => "`{}` only shows the answer, and the function has to return it.",
            Slip::StartValue => "`{}` starts from the wrong value.",
            Slip::RowsForColumns => {
                "`{}` is the number of rows, where the number of columns is needed."
            }
            Slip::ReturnsInLoop => {
                "`{}` is inside the loop, so the function ends in the loop's first round."
            }
            Slip::WorksOnCopy => "`{}` is a copy here, so changes to it are lost.",
            Slip::Rebinds => {
                "This makes the name refer to a new list, and leaves the old list as it was."
            }
            Slip::MissingUndo => {
                "The change to `{}` is not always undone after the search has explored it, so later choices still see it."
            }
            Slip::SkipsUndo => {
                "This leaves before the change to `{}` is undone, so later choices still see it."
            }
            Slip::ExtraUndo => "`{}` undoes a change that has to stay.",
            Slip::MisplacedUndo => "`{}` undoes a choice, but not at the right moment.",
            Slip::WrongUndo => "`{}` does not put things back as they were before the choice.",
            Slip::RepeatedChoice => "`{}` makes the choice a second time, where it should undo it.",
            Slip::OddIndex => "`{}` uses another index than the rest of this function does.",
            Slip::SameForBothAxes => {
                "`{}` is used for both the row and the column here, and is right for only one of them."
            }
            Slip::OddDivisor => {
                "`{}` is split into a row and a column, but the division and the remainder use different numbers."
            }
            Slip::ArrayAsKey => {
                "`{}` makes a new array each time, and a `Set` or a `Map` compares arrays by identity, not by their contents."
            }
            Slip::Unordered => "`{}` does not keep its items sorted, and their order matters here.",
            Slip::KeepsNewline => "`{}` keeps the line break at the end of what it reads.",
            Slip::ColumnFirst => {
                "`{}` has the column before the row, where the rest of the file has the row first."
            }
            Slip::OneResult => "This function can only ever return `{}`, whatever it finds.",
            Slip::DropsSign => {
                "`{}` drops the sign, so it gives the same number for two different cases."
            }
            Slip::MissingStep => "A step is missing here: `{}` has to change too.",
            Slip::DroppedResult => {
                "The result of `{}` is thrown away, and the code goes on without it."
            }
            Slip::ReturnsNothing => {
                "`{}` uses the result of a method that changes the list in place and returns None."
            }
            Slip::EarlyReturn => {
                "This returns whatever `{}` gives, so no other choice is ever tried."
            }
            Slip::MissingReturn => "`{}` can reach its end without returning a value.",
            Slip::WrongReturn => "`{}` is not the value to return here.",
            Slip::BareReturn => "This returns nothing, where the caller needs a value.",
            Slip::NoEmptyAnswer => {
                "`{}` says that there is no answer. But choosing nothing is one answer, and the longer ones are built from it."
            }
            Slip::NeverCalled => "`{}` is called only by itself, so the search never starts.",
            Slip::NotCalled => "`{}` only names the method, and does not call it.",
            Slip::MissingArgument => "This call gives no value for `{}`.",
            Slip::MissingNode => "`{}` can be an empty tree here, and nothing tests for that.",
            Slip::NotALeaf => "Nothing checks that `{}` is a leaf, so a path can end too early.",
            Slip::BlockForCell => {
                "`{}` is the number of a block, where the block's first row or column is needed."
            }
            Slip::FindsAnywhere => {
                "`{}` finds a match anywhere in the text, and not only at its start."
            }
            Slip::OneDiagonal => "`{}` tests only one of the two diagonals.",
            Slip::WrittenTwice => {
                "`{}` is written twice, where the second has to be something else."
            }
            Slip::AlwaysHolds => {
                "`{}` compares one value with two others, but joins the tests in the wrong way."
            }
            Slip::UncheckedStart => "Nothing checks whether the first cell, `{}`, is blocked.",
            Slip::WrongSide => "`{}` goes to the wrong side.",
            Slip::StartsFull => {
                "`{}` does not start empty, so it holds items that were never chosen."
            }
            Slip::StartsEmpty => "`{}` starts empty, and its first item is never added.",
            Slip::SharedValue => {
                "`{}` gives all these names one object, so a change to one shows in all."
            }
            Slip::ForgetsEarlier => "`{}` overwrites what an earlier round has put there.",
            Slip::FalseValue => {
                "`{}` also counts as false when it is 0 or empty, which is a real value here."
            }
            Slip::ComparesOnly => "`{}` only compares, and changes nothing.",
            Slip::WrongType => {
                "`{}` is of another type than what it is used with: text and numbers are never equal."
            }
            Slip::MissingJump => "The code carries on after this line, where it should stop.",
            Slip::WrongJump => {
                "`{}` sends the code to the wrong place, so it skips too much or too little."
            }
            Slip::MissingBaseCase => {
                "`{}` never finishes an answer: it has no base case that stores one or reports success."
            }
            Slip::MissingMark => {
                "Nothing marks `{}` as taken while the search goes on from it, so one path can use a cell twice."
            }
            Slip::ChosenAgain => {
                "Nothing here stops a choice that is already taken from being made again."
            }
            Slip::OutOfRange => "Nothing here keeps the index `{}` within its range.",
            Slip::ReadsBeforeBounds => {
                "`{}` is worked out before the tests that follow it, which have to come first."
            }
            Slip::LeadingZero => {
                "`{}` is taken as a number even when it has a leading zero, as 01 does."
            }
            Slip::ShortKey => "The memo's key leaves out `{}`, and the result depends on it.",
            Slip::RunTogether => {
                "The parts of the key {} run together, so 1 and 23 give the same key as 12 and 3."
            }
            Slip::KeepsLast => {
                "`{}` is overwritten in each round of the loop, so only the last result counts."
            }
            Slip::AddsAlternatives => "`{}` adds up alternatives, of which only one can be taken.",
            Slip::CharacterForDigit => {
                "`{}` is a character, and is used as if it were the digit that it shows."
            }
            Slip::CountsFromOne => {
                "`{}` counts from 1, and the code uses it as if it counted from 0."
            }
            Slip::NumberForText => "`{}` gives a number here, where text is needed.",
            Slip::MissingGuard => {
                "A guard is missing: this code also runs in cases that it should leave out."
            }
            Slip::MissingTest => "The test `{}` is incomplete: it overlooks a case.",
            Slip::ExtraTest => "The test `{}` skips code that has to run.",
            Slip::Duplicates => {
                "Equal values are each tried in turn here, which repeats the same choice."
            }
            Slip::SkipsFirstChoice => {
                "`{}` skips a repeated value even when it is the first that this loop tries."
            }
            Slip::MissingSort => {
                "The code relies on the order of `{}`, but nothing sorts it that way."
            }
            Slip::SortsAsText => "`{}` compares numbers as text, so 10 comes before 2.",
            Slip::SortOrder => {
                "`{}` sorts in the opposite order to the one that this search needs."
            }
            Slip::ReversesItself => {
                "`{}.reverse()` reverses `{}` itself and makes no copy, so it is compared with itself."
            }
            Slip::MissingMirror => "`{}` has no counterpart in the opposite direction.",
            Slip::RepeatedStep => "`{}` is here twice, and another direction is missing.",
            Slip::OddStep => "`{}` is not the direction that is needed here.",
            Slip::MissingBranch => {
                "`{}` always makes this choice. It also needs a recursive call that skips it."
            }
            Slip::MissingLimit => {
                "The search goes on after `{}` has passed its limit, where it can find nothing."
            }
            Slip::Reorderings => {
                "Every call may go back to earlier choices, so the same ones are made in every order."
            }
            Slip::WrongForm => "`{}` is not yet in the form that the answer needs.",
            Slip::SpareSeparator => "`{}` is stored with a spare separator at one end.",
            Slip::NegativeIndex => "`{}` is used as an index, but it can be negative.",
            Slip::ReadsTooLate => {
                "`{}` is read just after it is overwritten, so its old value is already lost."
            }
            Slip::NeverStops => {
                "`{}` never tells its caller that it has succeeded, so the search goes on and undoes the solution."
            }
            Slip::StoredAgain => "`{}` is stored again each time that the search gets here.",
            Slip::ExactFraction => {
                "`{}` compares exactly, but division leaves small rounding errors."
            }
            Slip::RecursiveArgument => "The recursive call is given the wrong value for `{}`.",
            Slip::LoopRange => {
                "This runs over the wrong range: look at where it starts and where it ends."
            }
            Slip::Boundary | Slip::OddBound => {
                "`{}` gives the wrong result when its two sides are equal."
            }
            Slip::Comparison => "`{}` is not the comparison that is needed here.",
            Slip::ComparesIdentity => {
                "`{}` asks whether the two are the same object, and not whether they are equal."
            }
            Slip::Negated => "The test `{}` is the wrong way round.",
            Slip::Logic => {
                "The tests here are joined in the wrong way: must all of them hold, or just one?"
            }
            Slip::Branching => "The keyword here makes this branch run too often or too seldom.",
            Slip::Operator => "`{}` uses the wrong operator.",
            Slip::Grouping => "The parts of `{}` are not grouped as you mean them.",
            Slip::KeepsFraction => "`{}` keeps its fraction, where a whole number is needed.",
            Slip::NarrowType => "A value here grows too large for its type.",
            Slip::ChangesInPassing => {
                "`{}` changes the variable itself, where only a new value is needed."
            }
            Slip::OffByOne => "`{}` is off by one.",
            Slip::Variable => "`{}` is the wrong value here: another variable or amount is meant.",
            Slip::UnknownName => "Nothing is called `{}` here.",
            Slip::Constant => "`{}` is the wrong constant here.",
            Slip::IndexForItem => "`{}` mixes up a position and the item at that position.",
            Slip::IndexForBit => "`{}` uses a position where it needs the bit at that position.",
            Slip::LengthForEnd => "`{}` is given a length where it needs the position of the end.",
            Slip::Swapped => "Two parts of `{}` are in the wrong order.",
            Slip::WrongCell => {
                "`{}` looks at the wrong cell: check which index is the row and which is the column."
            }
            Slip::WrongCall => "`{}` does not do what is needed here.",
            Slip::ExtraPart => "The part `{}` does not belong here.",
            Slip::MissingPart => "`{}` leaves something out.",
            Slip::ExtraStatement => "`{}` does not belong here.",
            Slip::WrongBlock => "`{}` is in the wrong block, so it runs too often or too seldom.",
            Slip::WrongOrder => {
                "`{}` runs at the wrong point: look at what comes before it and after it."
            }
            Slip::OutlivesCall => {
                "`{}` outlives the call, so the next call starts with what this one left in it."
            }
        };
        sentence.replace("{}", code)
    }
}
