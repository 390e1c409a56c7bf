//! Tells what a file is when it is not what was asked for.

use crate::{Error, ErrorCode};

/// The first bytes of a blob.
pub(crate) const MAGIC: [u8; 4] = *b"BWLD";

const SIGNATURES: [(&[u8], &str); 11] = [
    (&MAGIC, "a Basewright world"),
    (b"PK\x03\x04", "a zip archive"),
    (b"\x1f\x8b\x08", "a gzip archive"),
    (b"7z\xbc\xaf", "a 7-Zip archive"),
    (b"Rar!", "a RAR archive"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"UnityFS", "a Unity asset bundle"),
    (b"\xef\xbb\xbf", "a text file"),
    (b"\xff\xfe", "a text file"),
    (b"\xfe\xff", "a text file"),
];

/// Names the kind of file, if it is text or starts with a known signature.
pub(crate) fn name_of_file(bytes: &[u8]) -> Option<&'static str> {
    let signed = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)).map(|(_, name)| *name);
    signed.or_else(|| is_text(bytes).then_some("a text file"))
}

pub(crate) fn wrong_format(name: &str, expected: &str, found: Option<&str>) -> Error {
    let found = found.map(|found| format!(": it looks like {found}")).unwrap_or_default();
    Error::new(ErrorCode::WrongFormat, format!("{name} is not {expected}{found}"))
}

fn is_text(bytes: &[u8]) -> bool {
    // Tab, line feed and return are also version numbers, and a save's date can be printable.
    let too_short_to_tell = bytes.len() < 12 && bytes.first().is_none_or(|&first| first < b' ');
    !too_short_to_tell && bytes.iter().take(512).all(|&byte| byte >= b' ' || b"\t\n\r".contains(&byte))
}
