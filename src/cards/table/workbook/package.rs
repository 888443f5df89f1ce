//! A zip file of XML parts, read within a limit on what it unpacks to.

use std::io::{Cursor, Read};

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::base::{Error, Result, limits};

/// A piece of an XML part. Names are without their prefixes.
pub enum Xml<'a> {
    Open(&'a str, Attributes<'a>),
    Text(&'a str),
    Close(&'a str),
}

pub struct Attributes<'a>(&'a BytesStart<'a>);

impl Attributes<'_> {
    pub fn get(&self, name: &str) -> Option<String> {
        let mut attributes = self.0.attributes();
        // The check for doubled attributes is off, because its time grows with the square of their number.
        let attribute =
            attributes.with_checks(false).flatten().find(|attribute| attribute.key.local_name().as_ref() == name)?;
        Some(quick_xml::escape::unescape(&attribute.value).ok()?.into_owned())
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        self.get(name)?.parse().ok()
    }
}

pub struct Package<'a> {
    name: &'a str,
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// How much more may be unpacked.
    room: usize,
}

impl<'a> Package<'a> {
    pub fn open(name: &'a str, bytes: &'a [u8]) -> Result<Self> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| damaged(name))?;
        Ok(Self { name, archive, room: limits::UNPACKED_BYTES })
    }

    pub fn has(&self, part: &str) -> bool {
        self.archive.index_for_name(part).is_some()
    }

    /// Hands over each piece of a part, in order.
    pub fn walk(&mut self, part: &str, mut visit: impl FnMut(Xml<'_>) -> Result<()>) -> Result<()> {
        let text = self.unpack(part)?;
        let damaged = || damaged(self.name);
        let mut reader = quick_xml::Reader::from_str(&text);
        reader.config_mut().expand_empty_elements = true;
        loop {
            match reader.read_event().map_err(|_| damaged())? {
                Event::Start(tag) => visit(Xml::Open(tag.local_name().into_inner(), Attributes(&tag)))?,
                Event::End(tag) => visit(Xml::Close(tag.local_name().into_inner()))?,
                Event::Text(text) => visit(Xml::Text(&text))?,
                Event::CData(text) => visit(Xml::Text(&text))?,
                Event::GeneralRef(entity) => match entity.resolve_char_ref().map_err(|_| damaged())? {
                    Some(letter) => visit(Xml::Text(letter.encode_utf8(&mut [0; 4])))?,
                    None => visit(Xml::Text(resolve_predefined_entity(&entity).ok_or_else(damaged)?))?,
                },
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    /// The size that a zip file states may be false, so the bytes are counted as they come.
    fn unpack(&mut self, part: &str) -> Result<String> {
        let file = self.archive.by_name(part).map_err(|_| damaged(self.name))?;
        let mut bytes = Vec::new();
        file.take(self.room as u64 + 1).read_to_end(&mut bytes).map_err(|_| damaged(self.name))?;
        self.room = self.room.checked_sub(bytes.len()).ok_or_else(|| {
            let error = Error::new(format!(
                "`{}` is too large: a workbook may unpack to {} MB",
                self.name,
                limits::UNPACKED_BYTES >> 20
            ));
            error.help("copy the cards to a workbook of their own, or save that sheet as CSV")
        })?;
        String::from_utf8(bytes).map_err(|_| damaged(self.name))
    }
}

fn damaged(name: &str) -> Error {
    Error::new(format!("`{name}` is not a workbook that can be read"))
        .help("save it again as `.xlsx`, `.ods` or CSV, with no password")
}
