//! The kinds of mistake that an edit can fix, and what the search may assume about an edit of each kind.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Slip {
    /// A trap of the language. The edit's `subject` holds the whole lesson.
    Trap,
    StoresItself,
    SharesItself,
    ShallowCopy,
    SharedRows,
    SharesArray,
    WrongLength,
    TooSmall,
    NeverSet,
    Unterminated,
    ItemsForBytes,
    Shadows,
    SharedVariable,
    AssignsLocal,
    WorksOnCopy,
    Rebinds,
    MissingUndo,
    SkipsUndo,
    ExtraUndo,
    MisplacedUndo,
    WrongUndo,
    RepeatedChoice,
    WrittenTwice,
    AlwaysHolds,
    UncheckedStart,
    OddIndex,
    SameForBothAxes,
    OddDivisor,
    ColumnFirst,
    OneResult,
    DropsSign,
    ArrayAsKey,
    Unordered,
    KeepsNewline,
    MissingStep,
    DroppedResult,
    PrintsResult,
    NeverStops,
    ReturnsNothing,
    EarlyReturn,
    MissingReturn,
    WrongReturn,
    BareReturn,
    NoEmptyAnswer,
    NeverCalled,
    NotCalled,
    MissingArgument,
    MissingNode,
    NotALeaf,
    WrongSide,
    StartsFull,
    StartsEmpty,
    SharedValue,
    ForgetsEarlier,
    FalseValue,
    ComparesOnly,
    WrongType,
    MissingJump,
    WrongJump,
    MissingBaseCase,
    MissingMark,
    MissingGuard,
    MissingTest,
    ChosenAgain,
    OutOfRange,
    ReadsBeforeBounds,
    LeadingZero,
    ShortKey,
    RunTogether,
    KeepsLast,
    AddsAlternatives,
    NumberForText,
    CharacterForDigit,
    CountsFromOne,
    ExtraTest,
    Duplicates,
    SkipsFirstChoice,
    MissingSort,
    SortsAsText,
    SortOrder,
    ReversesItself,
    MissingMirror,
    OneDiagonal,
    RepeatedStep,
    OddStep,
    MissingBranch,
    MissingLimit,
    Reorderings,
    WrongForm,
    SpareSeparator,
    NegativeIndex,
    ReadsTooLate,
    StoredAgain,
    ExactFraction,
    RecursiveArgument,
    LoopRange,
    Boundary,
    OddBound,
    Comparison,
    ComparesIdentity,
    Negated,
    Logic,
    Branching,
    Operator,
    Grouping,
    KeepsFraction,
    NarrowType,
    ChangesInPassing,
    OffByOne,
    Variable,
    UnknownName,
    Constant,
    StartValue,
    RowsForColumns,
    IndexForItem,
    IndexForBit,
    LengthForEnd,
    Swapped,
    WrongCell,
    WrongCall,
    ExtraPart,
    MissingPart,
    BlockForCell,
    FindsAnywhere,
    ExtraStatement,
    WrongBlock,
    ReturnsInLoop,
    WrongOrder,
    /// Two edits of the same code, joined into one. The edit's `subject` holds the whole lesson.
    SeveralSlips,
    OutlivesCall,
}

impl Slip {
    /// Whether this kind of edit changes behaviour only if the mistake is really there, so that any improvement is
    /// strong evidence. For example, storing a copy makes no difference unless the original is mutated later.
    pub fn is_evident(self) -> bool {
        use Slip::*;
        [
            StoresItself,
            ShallowCopy,
            SharedRows,
            SharedVariable,
            AssignsLocal,
            ComparesIdentity,
            SortsAsText,
            ComparesOnly,
            ReturnsNothing,
            NeverCalled,
            UnknownName,
            NotCalled,
            RepeatedChoice,
            RepeatedStep,
            ReadsTooLate,
            OddBound,
            WrittenTwice,
            AlwaysHolds,
            OddDivisor,
            ArrayAsKey,
            KeepsNewline,
            ReversesItself,
        ]
        .contains(&self)
    }

    /// Whether the code that such an edit changes looks wrong even before it is run.
    pub(super) fn is_suspicious(self) -> bool {
        use Slip::*;
        [
            RepeatedStep,
            OddStep,
            RepeatedChoice,
            WrittenTwice,
            AlwaysHolds,
            OddIndex,
            OddBound,
            RunTogether,
            KeepsLast,
            ReadsTooLate,
            WorksOnCopy,
            SameForBothAxes,
            OddDivisor,
            ColumnFirst,
            OneResult,
            ArrayAsKey,
            ComparesOnly,
            Trap,
        ]
        .contains(&self)
    }

    /// Whether such an edit can end a crash or shorten a wrong answer merely by keeping code from running.
    pub fn skips_code(self) -> bool {
        use Slip::*;
        [MissingJump, WrongJump, ExtraStatement, ExtraUndo, EarlyReturn, DroppedResult]
            .contains(&self)
    }

    /// Whether such an edit takes code out. That ends any crash in the code, whatever the real mistake was.
    pub fn deletes_code(self) -> bool {
        [Slip::ExtraPart, Slip::ExtraStatement].contains(&self)
    }

    /// Whether such an edit changes so much that it often fixes some inputs by chance.
    pub fn is_sweeping(self) -> bool {
        [Slip::MissingSort, Slip::SortOrder, Slip::Logic, Slip::Swapped].contains(&self)
    }

    /// Whether such an edit can make a search try fewer choices.
    pub fn prunes(self) -> bool {
        use Slip::*;
        [MissingGuard, ChosenAgain, MissingLimit, MissingTest, Duplicates, MissingSort, SortOrder]
            .contains(&self)
    }
}
