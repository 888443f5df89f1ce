//! `.xlsx` and `.ods` files become a grid of text.
//!
//! A cell's format says whether 0.75 is the card `75%` or `3/4`, and the crates that read workbooks leave formats out.

mod format;
mod ods;
mod package;
mod xlsx;

use self::package::Package;
use super::grid::{Form, Grid};
use crate::base::Result;

/// Both kinds are zip files.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// The first sheet that has anything on it.
pub fn read_workbook(name: &str, bytes: &[u8]) -> Result<Grid> {
    let mut package = Package::open(name, bytes)?;
    let mut grid = Grid::new(name, Form::Workbook);
    if package.has("content.xml") {
        ods::read(&mut package, &mut grid)?;
    } else {
        xlsx::read(&mut package, &mut grid)?;
    }
    Ok(grid)
}
