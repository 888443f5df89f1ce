//! Writing files so that nothing is lost: an output replaces only an earlier one of its kind, and only when complete.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::files::folder_of;
use super::{Error, Result, text};

/// How much of an earlier file is read to tell its kind.
const HEAD_BYTES: u64 = 64 << 10;

#[derive(Clone, Copy)]
pub struct OutputKind {
    /// As in "a saved game".
    pub what: &'static str,
    /// Whether a file that starts with this text is of the kind.
    pub starts: fn(&str) -> bool,
}

pub struct OutputFile {
    path: PathBuf,
    kind: OutputKind,
    target: Target,
}

enum Target {
    Draft(BufWriter<AtomicWriteFile>),
    /// A pipe or a device, which can only be written directly.
    Stream(BufWriter<Box<dyn Write + Send>>),
}

impl OutputFile {
    /// Fails at once if the path cannot be written, or has another kind of file. `-` is standard output.
    pub fn create(path: &Path, kind: OutputKind) -> Result<Self> {
        let target = Target::open(path).map_err(|cause| cannot_write(path, &cause))?;
        if matches!(target, Target::Draft(_)) && has_contents(path) {
            let head = read_head(path).map_err(|cause| cannot_write(path, &cause))?;
            if !(kind.starts)(&head) {
                let error = Error::new(format!("`{}` is there already, and is not {}", path.display(), kind.what));
                return Err(error.help("choose another name, or delete that file first"));
            }
        }
        Ok(Self { path: path.into(), kind, target })
    }

    pub fn is_standard_output(&self) -> bool {
        self.path == Path::new("-")
    }

    /// Whether finishing one of the two would replace the other, or mix with it.
    pub fn collides_with(&self, other: &Self) -> bool {
        let folder = |file: &Self| fs::canonicalize(folder_of(&file.path)).ok();
        (matches!(self.target, Target::Draft(_)) || self.is_standard_output())
            && self.path.file_name() == other.path.file_name()
            && folder(self) == folder(other)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match &mut self.target {
            Target::Draft(writer) => writer.write_all(bytes),
            Target::Stream(writer) => writer.write_all(bytes),
        };
        written.map_err(|cause| cannot_write(&self.path, &cause))
    }

    pub fn finish(self) -> Result<()> {
        let done = match self.target {
            Target::Draft(writer) => writer.into_inner().map_err(io::Error::from).and_then(AtomicWriteFile::commit),
            Target::Stream(mut writer) => writer.flush(),
        };
        done.map_err(|cause| cannot_write(&self.path, &cause))
    }

    /// For the output of a run that was cut short. If an earlier file is in its place, this goes beside that as
    /// `NAME.partial.EXT`, and the path is returned.
    pub fn finish_partial(mut self) -> Result<Option<PathBuf>> {
        let draft = match &mut self.target {
            Target::Draft(draft) if has_contents(&self.path) => draft,
            _ => {
                self.finish()?;
                return Ok(None);
            }
        };
        let mut path = self.path.with_extension("partial");
        path.add_extension(self.path.extension().unwrap_or_default());
        let mut beside = Self::create(&path, self.kind)?;
        if let Target::Draft(copy) = &mut beside.target {
            let copied = draft.rewind().and_then(|()| io::copy(draft.get_mut(), copy));
            copied.map_err(|cause| cannot_write(&path, &cause))?;
        }
        beside.finish()?;
        Ok(Some(path))
    }
}

impl Target {
    fn open(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::Stream(BufWriter::new(Box::new(io::stdout()))));
        }
        // `/dev/stdout` can lead to an ordinary file, which is the shell's to open and not ours to replace.
        let is_open_already = path.is_symlink() && (path.starts_with("/dev") || path.starts_with("/proc"));
        if is_open_already || (path.exists() && !path.is_file()) {
            return Ok(Self::Stream(BufWriter::new(Box::new(File::options().append(true).open(path)?))));
        }
        let target = if path.is_symlink() { fs::canonicalize(path)? } else { path.into() };
        Ok(Self::Draft(BufWriter::new(AtomicWriteFile::options().read(true).open(target)?)))
    }
}

fn has_contents(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() > 0)
}

/// Reads the start of a file. It opens the file for writing too, so that a read-only one is refused.
fn read_head(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::options().read(true).write(true).open(path)?.take(HEAD_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    let error = Error::new(format!("cannot write `{}`: {}", path.display(), text::io_cause(cause)));
    match cause.kind() {
        io::ErrorKind::BrokenPipe => Error::from_output(cause.kind().into()),
        io::ErrorKind::NotFound => error.help(format!("make the folder `{}` first", folder_of(path).display())),
        _ => error,
    }
}
