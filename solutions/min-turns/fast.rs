//! Search breadth first over straight corridors instead of cells. The corridors through the start
//! take 0 turns, those that cross them take 1, and so on. Each row is kept as bits, so that one step
//! moves up to 64 cells.
//!
//! Cost: O(R·C), since each cell is swept once along its row and once along its column.

/// The position of a word of the maze, and some of its 64 cells.
type Cells = (usize, u64);

pub fn min_turns(maze: Vec<Vec<i32>>) -> i32 {
    // A row of walls above and below, and a word of them after each row, save every bounds test.
    let (rows, cols) = (maze.len(), maze[0].len());
    let width = cols.div_ceil(64) + 1;
    let mut open = vec![0; (rows + 2) * width];
    for (row, words) in maze.iter().zip(open.chunks_mut(width).skip(1)) {
        for (cells, word) in row.chunks(64).zip(words) {
            *word = cells.iter().rev().fold(0, |bits, cell| bits << 1 | u64::from(*cell == 0));
        }
    }
    let (exit_word, exit_bit) = (rows * width + (cols - 1) / 64, 1 << ((cols - 1) % 64));
    if open[exit_word] & exit_bit == 0 {
        return -1;
    }

    let (mut unswept_across, mut unswept_down) = (open.clone(), open);
    let (mut turn_across, mut turn_down) = (vec![(width, 1)], vec![(width, 1)]);
    let mut turns = 0;
    while !turn_across.is_empty() || !turn_down.is_empty() {
        (turn_down, turn_across) = (
            sweep_across(&mut unswept_across, turn_across),
            sweep_down(&mut unswept_down, turn_down, width),
        );
        if unswept_across[exit_word] & unswept_down[exit_word] & exit_bit == 0 {
            return turns;
        }
        turns += 1;
    }
    -1
}

/// Follows the row of each of these cells both ways up to a wall. Returns the cells that it passes.
fn sweep_across(unswept: &mut [u64], mut starts: Vec<Cells>) -> Vec<Cells> {
    let mut swept = Vec::new();
    while let Some((word, mut edge)) = starts.pop() {
        let before = unswept[word];
        edge &= before;
        while edge != 0 {
            unswept[word] &= !edge;
            edge = (edge << 1 | edge >> 1) & unswept[word];
        }
        let passed = before ^ unswept[word];
        if passed != 0 {
            swept.push((word, passed));
            let beyond = [(word - 1, passed << 63), (word + 1, passed >> 63)];
            starts.extend(beyond.into_iter().filter(|(_, cells)| *cells != 0));
        }
    }
    swept
}

/// Follows the column of each of these cells both ways up to a wall. Returns the cells that it passes.
fn sweep_down(unswept: &mut [u64], mut starts: Vec<Cells>, width: usize) -> Vec<Cells> {
    let mut swept = Vec::new();
    while let Some((word, cells)) = starts.pop() {
        let passed = cells & unswept[word];
        if passed != 0 {
            unswept[word] &= !passed;
            swept.push((word, passed));
            starts.extend([(word - width, passed), (word + width, passed)]);
        }
    }
    swept
}
