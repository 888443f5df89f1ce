//! `.xlsx` and `.ods` files become a grid of text.

use super::grid::{Form, Grid};
use super::{ods, xlsx};
use crate::cards::table::Package;

/// The first sheet that has anything on it.
pub fn read_workbook(bytes: &[u8]) -> Option<Grid> {
    let mut package = Package::open("", bytes).ok()?;
    let mut grid = Grid::new(Form::Workbook);
    if package.has("content.xml") {
        ods::read(&mut package, &mut grid).ok()?;
    } else {
        xlsx::read(&mut package, &mut grid).ok()?;
    }
    Some(grid)
}
