//! `.xlsx` and `.ods` files become a grid of what their cells show.
//!
//! The crates that read workbooks do not say which rows and columns are hidden or which text is raised, and put no limit
//! on what a file unpacks to. So the XML is read here, and only number formats are left to a library.

mod format;
mod ods;
mod package;
mod rich_text;
mod sheet;
mod xlsx;

use std::sync::Arc;

pub use self::package::{Package, Xml};
use super::grid::{Form, Grid, Workbook};
use crate::base::Result;

/// Both kinds are zip files.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// The sheet called `wanted`, or else the first that is not hidden and has anything on it.
pub fn read_workbook(name: &str, bytes: Arc<[u8]>, wanted: Option<&str>) -> Result<Grid> {
    let mut package = Package::open(name, &bytes)?;
    let mut choice = sheet::Choice::new(name, wanted);
    if package.has("content.xml") {
        ods::read(&mut package, &mut choice)?;
    } else {
        xlsx::read(&mut package, &mut choice)?;
    }
    let (rows, hidden) = choice.finish()?;
    let mut grid = Grid::new(name, Form::Workbook(Workbook { bytes, sheet: wanted.map(String::from), hidden }));
    for row in rows {
        grid.push(row)?;
    }
    Ok(grid)
}
