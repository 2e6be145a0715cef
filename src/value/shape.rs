//! Combines a type with its bounds, to give a finite space of values to generate from.

use std::ops::RangeInclusive;

use super::{Bounds, Domain, Type};

#[derive(Clone, Debug)]
pub enum Shape {
    Scalar(Domain),
    Optional(Box<Shape>),
    Sequence(Sequence),
    Grid(Grid),
    /// The sequence's length is the number of nodes, and its items are the nodes' values.
    Tree(Sequence),
}

#[derive(Clone, Debug)]
pub struct Sequence {
    pub ty: Type,
    pub lengths: RangeInclusive<usize>,
    pub item: Box<Shape>,
    pub distinct: bool,
    pub sorted: bool,
}

#[derive(Clone, Debug)]
pub struct Grid {
    /// Every allowed (rows, columns), fewest cells first. Never empty.
    pub sizes: Vec<(usize, usize)>,
    pub cell: Box<Shape>,
}

/// Thousands of inputs are generated and kept, so each has to be small.
pub const MAX_GENERATED_SCALARS: usize = 2_500;

impl Shape {
    /// The error says why no values can be generated, as in "declares no `length`".
    pub fn new(ty: &Type, bounds: &Bounds) -> Result<Shape, String> {
        Shape::at_depth(ty, bounds, 0, MAX_GENERATED_SCALARS)
    }

    /// An upper bound on the number of values with this shape. It saturates at `u64::MAX`.
    pub fn most_values(&self) -> u64 {
        let power = |base: u64, exponent: usize| base.saturating_pow(exponent.min(64) as u32);
        match self {
            Shape::Scalar(domain) => domain.count(),
            Shape::Optional(inner) => inner.most_values().saturating_add(1),
            Shape::Sequence(it) | Shape::Tree(it) => {
                // There are fewer than 4^n trees of n nodes.
                let layouts = if matches!(self, Shape::Tree(_)) { 4 } else { 1 };
                let each = it.item.most_values().saturating_mul(layouts);
                it.lengths.clone().map(|length| power(each, length)).fold(0, u64::saturating_add)
            }
            Shape::Grid(it) => {
                let of_size =
                    |(rows, cols): &(usize, usize)| power(it.cell.most_values(), rows * cols);
                it.sizes.iter().map(of_size).fold(0, u64::saturating_add)
            }
        }
    }

    /// `room` is the most scalars that a value may hold. The least allowed length can force more.
    fn at_depth(ty: &Type, bounds: &Bounds, depth: usize, room: usize) -> Result<Shape, String> {
        match (ty, ty.item()) {
            (Type::Tree, _) => {
                Sequence::new(&Type::list(Type::Int), &Type::Int, bounds, depth, room)
                    .map(Shape::Tree)
            }
            (Type::Option(inner), _) => {
                Ok(Shape::Optional(Box::new(Shape::at_depth(inner, bounds, depth, room)?)))
            }
            (Type::Grid(_), _) if depth > 0 => Err("holds grids".to_owned()),
            (Type::Grid(cell), _) => {
                let cell = Box::new(Shape::at_depth(cell, bounds, 2, 1)?);
                Ok(Shape::Grid(Grid { sizes: grid_sizes(bounds)?, cell }))
            }
            (_, Some(item)) => Sequence::new(ty, &item, bounds, depth, room).map(Shape::Sequence),
            (_, None) if bounds.scalars.spelled_out(ty) == Domain::Any => {
                Err("declares no `range` or `values`".to_owned())
            }
            (_, None) => Ok(Shape::Scalar(bounds.scalars.spelled_out(ty))),
        }
    }
}

impl Sequence {
    fn new(
        ty: &Type,
        item: &Type,
        bounds: &Bounds,
        depth: usize,
        room: usize,
    ) -> Result<Sequence, String> {
        let lengths = match bounds.lengths.get(depth) {
            Some(Some(lengths)) => lengths,
            Some(None) => {
                return Err(format!("declares no `{}`", ["length", "item_length"][depth]));
            }
            None => return Err("nests more than two deep".to_owned()),
        };
        if *lengths.start() > room {
            return Err(too_large());
        }
        // For a list of lists, both levels get the square root of the room, such as 50 by 50.
        let share = if item.depth() > 0 { room.isqrt() } else { room };
        let longest = (*lengths.end()).min(share).max(*lengths.start());
        Ok(Sequence {
            ty: ty.clone(),
            lengths: *lengths.start()..=longest,
            item: Box::new(Shape::at_depth(item, bounds, depth + 1, room / longest.max(1))?),
            distinct: depth == 0 && bounds.distinct,
            sorted: if depth == 0 { bounds.sorted } else { bounds.item_sorted },
        })
    }
}

fn too_large() -> String {
    format!(
        "is too large to generate: its search bounds allow no size of at most {MAX_GENERATED_SCALARS} values"
    )
}

fn grid_sizes(bounds: &Bounds) -> Result<Vec<(usize, usize)>, String> {
    let cells = bounds.cells.clone();
    if cells.is_none() && bounds.lengths.contains(&None) {
        return Err("declares no `rows` and `cols`, or `cells`".to_owned());
    }
    let cells = cells.unwrap_or(0..=usize::MAX);
    let most = MAX_GENERATED_SCALARS.min(*cells.end());
    let [rows, cols] = bounds.lengths.clone().map(|side| side.unwrap_or(1..=most));
    let mut sizes = Vec::new();
    for height in *rows.start()..=most.min(*rows.end()) {
        if height == 0 {
            sizes.push((0, 0));
            continue;
        }
        let widths = *cols.start()..=(most / height).min(*cols.end());
        sizes.extend(widths.map(|width| (height, width)));
    }
    sizes.retain(|(height, width)| {
        cells.contains(&(height * width)) && (!bounds.square || height == width)
    });
    sizes.sort_by_key(|&(height, width)| (height * width, height));
    if sizes.is_empty() {
        return Err(too_large());
    }
    Ok(sizes)
}
