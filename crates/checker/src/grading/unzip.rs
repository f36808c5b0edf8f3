//! Unpacks a zip into a folder, within size limits, and never writes outside that folder.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use crate::runner::StopToken;
use crate::runner::source_file::unreadable_file_message;
use nqueens_text::amounts::format_bytes;
use nqueens_text::{Message, msg};

/// The limits on files and on bytes apply to a download together with all the zips inside it.
const MAX_FILES: usize = 20_000;
const MAX_BYTES: u64 = 512 << 20;
/// The limit on a zip's central directory. It is enough for the largest number of files allowed.
const MAX_DIRECTORY_BYTES: u64 = 16 << 20;

/// The number of files and bytes that may still be unpacked.
pub struct UnzipBudget {
    files: usize,
    bytes: u64,
}

impl Default for UnzipBudget {
    fn default() -> UnzipBudget {
        UnzipBudget { files: MAX_FILES, bytes: MAX_BYTES }
    }
}

/// Unpacks a zip into `folder`. Returns each file that could not be unpacked, with the reason.
pub fn unzip(
    file: &Path,
    folder: &Path,
    budget: &mut UnzipBudget,
    stop: &StopToken,
) -> Result<Vec<(String, Message)>, Message> {
    let mut archive = File::open(file)
        .and_then(|file| Ok(ZipArchive::new(file)?))
        .map_err(unreadable_file_message)?;
    budget.files =
        budget.files.checked_sub(archive.len()).ok_or(msg!("grade.too-many", most = MAX_FILES))?;
    let mut failures = Vec::new();
    let raw_names = raw_names(&mut archive);
    // A zip from Korean Windows has its names in CP949, and does not say so. A short CP949 name can
    // also be valid UTF-8, so one encoding is chosen for all the names.
    let is_utf8 = raw_names.iter().all(|name| str::from_utf8(name).is_ok());
    let encoding = if is_utf8 { encoding_rs::UTF_8 } else { encoding_rs::EUC_KR };
    let decoded = |name: &[u8]| encoding.decode(name).0.replace('\\', "/");
    // The zip reader keeps only the last entry of each name. Each lost entry is reported under a
    // numbered name, since it may be another student's file.
    let repeated =
        repeated_names(file, archive.central_directory_start()).map_err(unreadable_file_message)?;
    for (index, name) in repeated.iter().map(|name| decoded(name)).enumerate() {
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        failures.push((
            format!("{stem} ({}){extension}", index + 1),
            msg!("grade.same-name", file = &*name),
        ));
    }
    for (index, name) in raw_names.iter().map(|name| decoded(name)).enumerate() {
        if stop.is_requested() {
            return Err(msg!("program.interrupted"));
        }
        if name.ends_with('/') {
            // An empty folder is a student who submitted nothing. If a folder cannot be created,
            // the error is reported for the files in it.
            let _ = destination_path(folder, &name).map(fs::create_dir_all);
            continue;
        }
        let entry = archive.by_index(index).map_err(|error| unreadable_file_message(error.into()));
        let written = entry.and_then(|entry| {
            let destination = destination_path(folder, &name).ok_or(msg!("grade.outside"))?;
            let size = entry.size();
            budget.bytes = budget
                .bytes
                .checked_sub(size)
                .ok_or(msg!("grade.too-much", limit = format_bytes(MAX_BYTES)))?;
            write_entry(&destination, entry, size).map_err(unreadable_file_message)
        });
        if let Err(why) = written {
            failures.push((name, why));
        }
    }
    Ok(failures)
}

/// Returns a file's name for each time that the zip's central directory repeats that name.
fn repeated_names(file: &Path, directory_start: u64) -> io::Result<Vec<Vec<u8>>> {
    // An entry's header holds the lengths of its name, its extra field and its comment, which
    // follow it.
    const SIGNATURE: &[u8] = b"PK\x01\x02";
    const LENGTHS_AT: [usize; 3] = [28, 30, 32];
    const HEADER_BYTES: usize = 46;

    let mut file = File::open(file)?;
    let mut directory = Vec::new();
    file.seek(SeekFrom::Start(directory_start))?;
    file.take(MAX_DIRECTORY_BYTES).read_to_end(&mut directory)?;
    let mut seen = BTreeSet::new();
    let mut repeated = Vec::new();
    let mut rest = &directory[..];
    while rest.starts_with(SIGNATURE) && rest.len() >= HEADER_BYTES {
        let lengths =
            LENGTHS_AT.map(|at| usize::from(u16::from_le_bytes([rest[at], rest[at + 1]])));
        let name = rest.get(HEADER_BYTES..HEADER_BYTES + lengths[0]).unwrap_or_default();
        if !seen.insert(name) && !name.ends_with(b"/") {
            repeated.push(name.to_vec());
        }
        rest = rest.get(HEADER_BYTES + lengths.iter().sum::<usize>()..).unwrap_or_default();
    }
    Ok(repeated)
}

/// Returns the undecoded name of each entry. An entry that is too damaged to have a name is named
/// by its number.
fn raw_names(archive: &mut ZipArchive<File>) -> Vec<Vec<u8>> {
    let count = archive.len();
    let raw_name = |index| match archive.by_index_raw(index) {
        Ok(entry) => entry.name_raw().to_vec(),
        Err(_) => format!("#{}", index + 1).into_bytes(),
    };
    (0..count).map(raw_name).collect()
}

/// Returns the path to which an entry is unpacked, or `None` if its name could lead out of the
/// folder on any system.
fn destination_path(folder: &Path, name: &str) -> Option<PathBuf> {
    let mut destination = folder.to_owned();
    for part in name.split('/').filter(|part| !["", "."].contains(part)) {
        let has_drive = cfg!(windows) && part.contains(':');
        if part.trim_end_matches(['.', ' ']).is_empty() || has_drive {
            return None;
        }
        destination.push(part);
    }
    Some(destination)
}

/// Writes one entry, as a plain file even if it is a link. A file that is damaged, or larger than
/// its declared size, is removed.
fn write_entry(destination: &Path, content: impl Read, size: u64) -> io::Result<()> {
    fs::create_dir_all(destination.parent().unwrap_or(destination))?;
    let mut file = File::create_new(destination)?;
    let copied = io::copy(&mut content.take(size + 1), &mut file);
    drop(file);
    if !copied.as_ref().is_ok_and(|&bytes| bytes == size) {
        fs::remove_file(destination)?;
        return Err(copied.err().unwrap_or(io::ErrorKind::InvalidData.into()));
    }
    Ok(())
}
