//! Works out what a sentence is about: `nums`, `words[i]`, `start_i`, or just "the tree".

use super::Reader;
use super::wordings::Subjects;
use crate::authoring::import::markup::patterns;
use crate::value::Type;

patterns! {
    FILLER = r"(?i)^(?:(?:the|both|each|every|all|an?|input|given|original|of|two|array|string|binary|linked|singly)[- ])+| array$";
    SEPARATOR = r", and |, | and ";
    PATH = r"^(\w+)((?:\[\w+\])*)$";
    /// Names of lists of lists that are not lists of edges, even if their rows are short in the
    /// examples.
    NOT_EDGES = r"^(?:quer|grid|graph|mat|board|image|rooms)";
}

/// One thing that a sentence is about. Its strings are in the notation of problem.toml.
#[derive(Default)]
pub struct Subject {
    pub text: String,
    /// The index of its parameter, whose name is in `list`.
    pub param: Option<usize>,
    pub list: String,
    /// The list of all its values: `nums` for `nums[i]`, and `cells(grid)` for `grid[i][j]`.
    pub all: String,
    /// How many subscripts it has.
    pub depth: usize,
    /// It is one item of each row, as `edges[i][0]` is.
    pub is_column: bool,
}

impl Reader<'_> {
    /// The subjects in a phrase such as "s and words[i]". Returns None if any of them is unknown.
    pub(super) fn subjects(&self, phrase: &str) -> Option<Vec<Subject>> {
        let one = |words: &str| -> Option<Vec<Subject>> {
            let named = |name: &str| -> Option<Vec<Subject>> {
                self.names.meanings(name).iter().map(|it| self.subject(it)).collect()
            };
            let noun = FILLER.replace_all(words, "");
            let kind = match &*noun.to_lowercase() {
                "tree" | "trees" | "bst" => Subjects::Nodes,
                "list" | "lists" | "linked-list" if !self.all_of(Subjects::Nodes).is_empty() => {
                    Subjects::Nodes
                }
                "list" | "array" | "arrays" => Subjects::Lists,
                "string" | "strings" | "input" => Subjects::Text,
                "matrix" | "grid" | "board" => Subjects::Tables,
                "graph" | "edges" => Subjects::Edges,
                _ => return named(&noun),
            };
            named(&noun).or_else(|| Some(self.all_of(kind)).filter(|all| !all.is_empty()))
        };
        let each = SEPARATOR.split(phrase).map(one).collect::<Option<Vec<_>>>()?;
        Some(each.into_iter().flatten().collect())
    }

    fn subject(&self, text: &str) -> Option<Subject> {
        let (parts, params) = (PATH.captures(text)?, &self.names.signature.params);
        let param = params.iter().position(|(name, _)| *name == parts[1])?;
        let (list, ty) = &params[param];
        let indices: Vec<&str> = parts[2].split(['[', ']']).filter(|it| !it.is_empty()).collect();
        let is_column = indices.iter().any(|index| index.parse::<usize>().is_ok());
        let all = match (&indices[..], ty.lists() + usize::from(ty.holds(&Type::LinkedList))) {
            ([_, column], _) if is_column => format!("column({list}, {column})"),
            ([_, _], _) => format!("cells({list})"),
            // "`words[i]` are unique" is about the whole list of words. For a list of lists,
            // "`rows[i]` are unique" is about the numbers within each row.
            ([_], 0 | 1) if !is_column => list.clone(),
            ([], 2) if !self.is_edges(param) => format!("cells({list})"),
            _ => text.to_owned(),
        };
        Some(Subject {
            text: text.to_owned(),
            param: Some(param),
            list: list.clone(),
            all,
            depth: indices.len(),
            is_column,
        })
    }

    /// The parameters of one kind. For `Subjects::Nothing` there is one empty subject, so that the
    /// wording is still applied once.
    pub(super) fn all_of(&self, kind: Subjects) -> Vec<Subject> {
        let is_of_kind = |(at, (_, ty)): &(usize, &(String, Type))| match kind {
            Subjects::Nothing => false,
            Subjects::Sequences => ty.depth() > 0,
            Subjects::Lists => ty.depth() > 0 && !matches!(ty, Type::String | Type::Tree),
            Subjects::Tables => ty.depth() == 2,
            Subjects::Edges => self.is_edges(*at),
            Subjects::Text => ty.scalar() == Type::Char && ty.depth() > ty.lists(),
            Subjects::Nodes => ty.has_nodes(),
        };
        let params = self.names.signature.params.iter().enumerate().filter(is_of_kind);
        let subjects = params.filter_map(|(_, (name, _))| self.subject(name));
        subjects.chain((kind == Subjects::Nothing).then(Subject::default)).collect()
    }

    /// Whether the parameter looks like a list of edges: in the examples, all its rows have the
    /// same length, from 2 to 4.
    fn is_edges(&self, param: usize) -> bool {
        let (name, ty) = &self.names.signature.params[param];
        let mut widths =
            self.examples.iter().flat_map(|it| it.input[param].rows()).map(|row| row.len());
        let width = widths.next().unwrap_or(2);
        ty.lists() == 2
            && ty.scalar() != Type::Char
            && !NOT_EDGES.is_match(name)
            && (2..=4).contains(&width)
            && widths.all(|it| it == width)
    }
}
