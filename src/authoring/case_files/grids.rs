//! Several grids in one file, each with or without a title above it.

use anyhow::{Context, Result, bail};

use super::{Column, PartialCase, has_open_bracket, plain_lines};
use crate::authoring::NewCase;
use crate::problem::{Problem, Source};

#[derive(Default)]
struct Block {
    title: Option<String>,
    first_line: usize,
    text: String,
}

/// A grid ends at a title or a blank line. If the problem allows only one size, a grid ends once it
/// is complete instead, since a sudoku may have blank lines between its boxes or be on a single
/// line.
pub fn read(problem: &Problem, file: &Source) -> Result<Vec<NewCase>> {
    let notation = &problem.params[0].notation;
    let reader = notation.reader();
    let is_fixed = (0..2).all(|level| notation.legal.fixed_length(level).is_some());
    let is_whole = |text: &str| {
        reader.text(text).is_ok_and(|grid| notation.legal.check(&grid, &notation.ty).is_ok())
    };
    let (mut blocks, mut block) = (Vec::new(), Block::default());
    let mut end = |block: &mut Block| {
        if reader.text(&block.text).is_ok_and(|grid| grid.len() == 0) {
            block.text.clear();
        } else {
            blocks.push(std::mem::take(block));
        }
    };
    for (line, number) in plain_lines(&file.text).iter().zip(1..) {
        let is_in_brackets = has_open_bracket(&block.text);
        let is_blank = line.trim_matches([',', ';', ' ']).is_empty();
        if is_blank || !is_in_brackets && reader.is_title(line) {
            if !is_in_brackets && (!is_blank || !is_fixed) {
                end(&mut block);
            }
            // Of two titles in a row the second is kept, since the first is the title of the whole
            // file.
            if !is_blank {
                block.title = Some(line.trim_matches(['#', ':', ',', ';', '"', ' ']).to_owned());
            }
            continue;
        }
        if block.text.is_empty() {
            block.first_line = number;
        }
        block.text += &format!("{line}\n");
        let is_closed =
            block.text.starts_with('[') && block.text.trim_end_matches([',', '\n']).ends_with("]]");
        if is_closed
            || (is_fixed || line.starts_with("[\"") || line.contains('/')) && is_whole(&block.text)
        {
            end(&mut block);
        }
    }
    end(&mut block);
    if let Some(title) = block.title {
        bail!("{}: the title `{title}` has no grid under it", file.label);
    }
    let case = |Block { title, first_line, text }: Block| {
        let place = file.at_line(Some(first_line));
        let mut row = PartialCase::new(problem, &place);
        row.set(Column::Param(0), text.trim_end_matches([',', '\n'])).context(place)?;
        Ok(NewCase { title, ..row.finish()? })
    };
    blocks.into_iter().map(case).collect()
}
