//! The certificate as a file: its version, and its answers, which are read one at a time.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::metered::{Unread, read};
use super::{Datum, Entry};
use crate::base::budget::{Budget, Limit};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::text::{decode, printable};

const VERSION: u64 = 2;

/// The JSON reader copies a string, and quotes it in its errors. The bits of the largest box fit in this.
const LONGEST_STRING: usize = 32 << 20;

/// Decoding any other text makes copies of it, several times as long.
const LONGEST_UNLESS_UTF_8: usize = 64 << 20;

const LONGEST_MESSAGE: usize = 200;

/// Evidence for the answers to a puzzle's questions. It holds no copy or hash of the rules.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct File<A> {
    /// Every later release accepts it. An earlier version is upgraded as it is read.
    #[cfg_attr(test, schemars(extend("const" = VERSION)))]
    version: u64,
    /// One for each question, in order.
    answers: Vec<A>,
}

/// One answer of a certificate. Each is read by itself, so that a damaged one does not spoil the others.
pub struct Written<'j> {
    pub version: u64,
    pub text: &'j str,
}

/// The whole file.
pub fn to_json(answers: Vec<Entry>) -> String {
    serde_json::to_string(&File { version: VERSION, answers }).unwrap_or_default() + "\n"
}

/// Decodes a file, unless it is too long for its encoding.
pub fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>, Problem> {
    if bytes.len() > LONGEST_UNLESS_UTF_8 && (bytes.contains(&0) || str::from_utf8(bytes).is_err()) {
        return Err(not_one(&format!("past {} MiB it must be in UTF-8", LONGEST_UNLESS_UTF_8 >> 20)));
    }
    decode(bytes)
}

/// An error if the text is no certificate; and within that, a limit if it is too large to tell.
pub fn answers_in<'j>(
    json: &'j str,
    budget: &Budget<'_>,
) -> Result<Result<Vec<Written<'j>>, Limit>, Problem> {
    #[derive(Deserialize)]
    struct Header {
        version: u64,
    }
    let known = |version: u64| {
        let problem =
            format!("this certificate has version {version}, and the latest that is known is {VERSION}");
        (1..=VERSION)
            .contains(&version)
            .then_some(())
            .ok_or_else(|| Diagnostic::nowhere(problem).hint("check it with a newer Invarium"))
    };
    let measured =
        budget.keep(json.len()).map_err(Unread::Limit).and_then(|()| measure_strings(json, budget));
    match measured.map(|()| read::<File<&RawValue>>(json, budget)) {
        Ok(Ok(File { version, answers })) => known(version).map(|()| {
            Ok(answers.into_iter().map(|answer| Written { version, text: answer.get() }).collect())
        }),
        Err(Unread::Limit(limit)) | Ok(Err(Unread::Limit(limit))) => Ok(Err(limit)),
        Err(Unread::Malformed(why)) => Err(not_one(&why)),
        Ok(Err(Unread::Malformed(why))) => {
            // A later version may have another shape.
            serde_json::from_str(json).map_or(Ok(()), |Header { version }| known(version))?;
            Err(not_one(&why))
        }
    }
}

impl Entry {
    /// Parses an answer of the present version, charging the budget for it.
    pub fn read(text: &str, budget: &Budget<'_>) -> Result<Entry, Unread> {
        match read::<Entry>(text, budget) {
            Ok(entry) if entry.undecided && entry.value != Datum::Nothing => {
                Err(Unread::Malformed("it is undecided, yet has a value".into()))
            }
            Err(Unread::Malformed(why)) => Err(Unread::Malformed(shortened(&why))),
            read => read,
        }
    }
}

fn measure_strings(json: &str, budget: &Budget<'_>) -> Result<(), Unread> {
    let (mut length, mut is_escaped) = (None, false);
    for chunk in json.as_bytes().chunks(1 << 16) {
        budget.spend(2 * chunk.len()).map_err(Unread::Limit)?;
        for byte in chunk {
            length = match length {
                None => (*byte == b'"').then_some(0),
                Some(_) if *byte == b'"' && !is_escaped => None,
                Some(length) if length < LONGEST_STRING => Some(length + 1),
                Some(_) => {
                    return Err(Unread::Malformed(format!(
                        "a string is longer than {} MiB",
                        LONGEST_STRING >> 20
                    )));
                }
            };
            is_escaped = length.is_some() && *byte == b'\\' && !is_escaped;
        }
    }
    Ok(())
}

/// The JSON reader's messages quote the file, and end in the place.
fn shortened(message: &str) -> String {
    let (what, place) = message.split_at(message.rfind(" at line ").unwrap_or(message.len()));
    let cut = |text: &str| text.chars().take(LONGEST_MESSAGE).collect::<String>();
    let shown = cut(&printable(&cut(what))).replace('\n', " ");
    format!("{shown}{}{}", if shown == what { "" } else { "…" }, printable(&cut(place)))
}

fn not_one(why: &str) -> Problem {
    Diagnostic::nowhere(format!("this is not a certificate: {}", shortened(why)))
        .hint("make one with `invarium prove FILE --certificate CERTIFICATE`")
}
