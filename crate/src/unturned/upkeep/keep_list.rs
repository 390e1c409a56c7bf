//! A list of owners and groups, as people type it or export it from a spreadsheet or a plugin.

use crate::Error;
use crate::unturned::NamedFile;
use crate::unturned::text::{TextError, decode, lines};

/// Steam's ids have 17 or 18 digits. Beside one, a shorter number is a rank, a date or part of a name.
const LONG_ID: usize = 15;
/// What a row of headings is made of. A spreadsheet may name its separator above it, with `sep=`.
const HEADINGS: [&str; 10] = ["sep=", "id", "steam", "64", "owner", "group", "name", "player", "note", "keep"];

/// The ids in a text file, whatever stands between them. A line with no id is given whole, as a group's name.
/// Empty lines, comments after `#` or `//`, and a row of headings are left out.
pub fn read_keep_list(file: &NamedFile) -> Result<Vec<String>, Error> {
    let (text, mut list) = (decode(&file.path, &file.bytes)?, Vec::new());
    for (line, number) in lines(&text) {
        let content = without_comment(line);
        let words: Vec<&str> = content.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        if words.iter().any(|word| is_rounded(word, content)) {
            let message = "a spreadsheet has rounded this id. Format the column as text, and enter the ids again";
            return Err(TextError::at(number, message).to_error(&file.path));
        }
        let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
        let long: Vec<&str> = words.iter().copied().filter(|word| is_number(word) && word.len() >= LONG_ID).collect();
        let first_cell = content.split([',', ';', '\t']).next().unwrap_or_default().trim_matches([' ', '"', '\'']);
        if !long.is_empty() {
            list.extend(long.into_iter().map(String::from));
        } else if words.iter().all(is_number) {
            list.extend(words.into_iter().map(String::from));
        } else if !(list.is_empty() && is_heading(first_cell)) {
            let is_id = !first_cell.is_empty() && is_number(&first_cell);
            list.push(if is_id { first_cell } else { content.trim_matches([' ', '"', ',', ';', '\t']) }.into());
        }
    }
    if list.is_empty() { Err(Error::invalid(format!("{} names nobody to keep", file.path))) } else { Ok(list) }
}

/// A mark inside a word, as in a profile's address, starts no comment.
fn without_comment(line: &str) -> &str {
    let marks = line.match_indices('#').chain(line.match_indices("//")).map(|(at, _)| at);
    let starts_comment = |&at: &usize| !line[..at].ends_with(|it: char| it == ':' || it.is_alphabetic());
    &line[..marks.filter(starts_comment).min().unwrap_or(line.len())]
}

/// As in `7.65612E+16`, where the word is `65612E`.
fn is_rounded(word: &str, line: &str) -> bool {
    let digits = word.strip_suffix(['E', 'e']).filter(|digits| digits.parse::<u64>().is_ok());
    digits.is_some() && line.contains(&format!("{word}+1"))
}

fn is_heading(cell: &str) -> bool {
    let rest = HEADINGS.iter().fold(cell.to_lowercase(), |rest, heading| rest.replace(heading, ""));
    rest.chars().all(|it| it == 's' || !it.is_alphanumeric())
}
