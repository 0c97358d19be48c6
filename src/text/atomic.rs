//! Replaces a file in one step, or not at all. `Output` uses this for every file that it writes.
//!
//! The new content goes to a *draft*: a temporary file in the same folder. When it is complete, the
//! draft is synced and renamed over the target. Where Linux offers `O_TMPFILE`, the draft has no
//! name until then, so even a killed process leaves nothing behind. Otherwise it has a hidden name,
//! which [`remove_drafts`]
//! cleans up after a signal or a crash.

use std::ffi::CString;
use std::fs::{self, File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rustix::fs::Access;
use tempfile::{Builder, TempPath};

/// The mode of a new file, before the umask is applied.
const NEW_FILE_MODE: u32 = 0o666;
const GROUP_BITS: u32 = 0o070;
const OTHER_BITS: u32 = 0o007;
const MOST_LINKS: usize = 40;

/// The names of all named drafts so far, for [`remove_drafts`].
static DRAFTS: Mutex<Vec<CString>> = Mutex::new(Vec::new());

/// A draft that is to replace `target`. If it is dropped without a commit, the old file stays as it
/// was.
pub struct Replacement {
    pub target: PathBuf,
    /// The path of the draft, or `None` if it has no name.
    draft: Option<TempPath>,
}

/// Opens a draft of `path`, or `path` itself for appending if it is a device, a FIFO or an open
/// descriptor such as `/dev/stdout`.
pub fn create(path: &Path) -> io::Result<(File, Option<Replacement>)> {
    let existing = fs::metadata(path).ok();
    let target = follow_links(path)?;
    let Some(target) = target.filter(|_| existing.as_ref().is_none_or(Metadata::is_file)) else {
        return Ok((File::options().append(true).open(path)?, None));
    };
    let (file, replacement) = match unnamed::create(folder_of(&target)) {
        Some(file) => (file, Replacement { target, draft: None }),
        None => named_draft(target)?,
    };
    if let Some(existing) = existing {
        // A rename would get around the file's own write protection.
        rustix::fs::access(&replacement.target, Access::WRITE_OK)?;
        inherit(&file, &existing)?;
    }
    Ok((file, Some(replacement)))
}

/// Gives `draft` the owner, group and mode of `old`. Only root may give a file away, and only a
/// member may give it to a group.
fn inherit(draft: &File, old: &Metadata) -> io::Result<()> {
    let has_group = fchown(draft, Some(old.uid()), Some(old.gid()))
        .or_else(|_| fchown(draft, None, Some(old.gid())))
        .is_ok();
    // If the old group cannot be kept, the new group gets only the rights that everybody had.
    let for_any_group = old.mode() & !GROUP_BITS | (old.mode() & OTHER_BITS) << 3;
    draft.set_permissions(Permissions::from_mode(if has_group {
        old.mode()
    } else {
        for_any_group
    }))
}

pub fn named_draft(target: PathBuf) -> io::Result<(File, Replacement)> {
    let (file, draft) = draft_names().tempfile_in(folder_of(&target))?.into_parts();
    let name = CString::new(draft.as_os_str().as_encoded_bytes())?;
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner).push(name);
    Ok((file, Replacement { target, draft: Some(draft) }))
}

/// Removes the unfinished files, for a process that is about to end without dropping anything.
pub fn remove_drafts() {
    // The thread that crashed may hold the lock.
    for name in DRAFTS.try_lock().iter().flat_map(|drafts| drafts.iter()) {
        let _ = rustix::fs::unlink(name.as_c_str());
    }
}

impl Replacement {
    pub fn commit(self, file: &File) -> io::Result<()> {
        // Without this, a crash could leave the new name on a file whose content never reached the
        // disk.
        file.sync_data()?;
        let draft = match self.draft {
            Some(draft) => draft,
            None => draft_names()
                .make_in(folder_of(&self.target), |name| unnamed::link(file, name))?
                .into_temp_path(),
        };
        Ok(draft.persist(&self.target)?)
    }
}

/// A name that is equal for all paths to one file, hard links aside. The file need not exist yet.
pub fn full_name(path: &Path) -> PathBuf {
    let target = follow_links(path).ok().flatten().unwrap_or_else(|| path.to_owned());
    let folder = folder_of(&target).canonicalize().ok();
    folder
        .zip(target.file_name())
        .map_or_else(|| target.clone(), |(folder, name)| folder.join(name))
}

fn draft_names() -> Builder<'static, 'static> {
    let mut names = Builder::new();
    names.prefix(".pipelab-").permissions(Permissions::from_mode(NEW_FILE_MODE));
    names
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The name that a chain of symbolic links ends in, which need not exist. Returns `None` for an
/// open descriptor such as `/dev/stdout`, because whoever opened it would not see a replacement.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if path.starts_with("/proc") || path.starts_with("/dev/fd") {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(next) => path = folder_of(&path).join(next),
            Err(_) => return Ok(Some(path)),
        }
    }
    Err(rustix::io::Errno::LOOP.into())
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    use super::{File, NEW_FILE_MODE, Path, PathBuf, io};

    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from_raw_mode(NEW_FILE_MODE)).ok()?);
        // Giving the file a name later needs /proc.
        handle_of(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, handle_of(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle_of(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

/// Other systems cannot give a name to a file that has none.
#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::{File, Path, io};

    pub fn create(_folder: &Path) -> Option<File> {
        None
    }

    pub fn link(_file: &File, _name: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
