//! Portable bitmaps, binary (P4) and plain (P1), as pbm(5) defines them. A black pixel is 1.

use super::{Choices, Entries, Matrix, Reading, require_size};
use crate::algebra::binary::BitMatrix;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::int::Int;

/// What a comment in the header stands for. pbm(5) says nothing, even within a number or before the pixels;
/// Netpbm's own programs take it for a line break. The length of the pixels tells which the writer meant.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Comment {
    Nothing,
    LineBreak,
}

/// Also true of grey and coloured images, so that they are refused by name. A table's first row may be named
/// `P1`, but then the next row has a name too.
pub fn is_pbm(bytes: &[u8], choices: &Choices) -> bool {
    let has_named_rows = || {
        let mut lines = bytes
            .split(|byte| b"\r\n".contains(byte))
            .map(<[u8]>::trim_ascii)
            .filter(|line| !line.is_empty());
        lines.next().is_some_and(|first| first.starts_with(b"P1") && first.len() > 2)
            && lines.next().is_some_and(|second| second[0].is_ascii_alphabetic() || !second[0].is_ascii())
    };
    let has_header = || header(bytes, Comment::Nothing).or(header(bytes, Comment::LineBreak)).is_some();
    !choices.has(Reading::Table)
        && (matches!(bytes, [b'P', b'1'..=b'7', b'\n' | b'\r', ..]) || (has_header() && !has_named_rows()))
}

/// As C's `isspace`, which unlike Rust's test includes the vertical tab.
fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == b'\x0B'
}

fn next_byte(rest: &mut &[u8], comment: Comment) -> Option<u8> {
    loop {
        let byte = *rest.split_off_first()?;
        if byte != b'#' {
            return Some(byte);
        }
        *rest = rest.splitn(2, |byte| b"\r\n".contains(byte)).nth(1).unwrap_or_default();
        if comment == Comment::LineBreak {
            return Some(b'\n');
        }
    }
}

/// The width, the height, and what follows the one space after them.
fn header(bytes: &[u8], comment: Comment) -> Option<(usize, usize, &[u8])> {
    let mut rest = bytes.strip_prefix(b"P4").or(bytes.strip_prefix(b"P1"))?;
    next_byte(&mut rest, comment).filter(|byte| is_space(*byte))?;
    let mut number = || {
        let mut word = std::iter::from_fn(|| next_byte(&mut rest, comment))
            .skip_while(|byte| is_space(*byte))
            .peekable();
        word.peek()?;
        word.take_while(|byte| !is_space(*byte)).try_fold(0, |number: usize, byte| {
            Some(number.saturating_mul(10).saturating_add(char::from(byte).to_digit(10)? as usize))
        })
    };
    Some((number()?, number()?, rest))
}

/// Reads a bitmap, plain or raw.
pub fn read_pbm(bytes: &[u8], choices: &Choices) -> Result<Matrix, Problem> {
    if !matches!(bytes, [b'P', b'1' | b'4', ..]) {
        return Err(Diagnostic::nowhere("this is a grey or coloured image (PGM, PPM or PAM)")
            .hint("save it in black and white, as PBM, or save its numbers as a table"));
    }
    choices.refuse_table_readings("a PBM image")?;
    let bits = image(bytes, Comment::Nothing)
        .or_else(|problem| image(bytes, Comment::LineBreak).or(Err(problem)))?;
    let (height, width) = (bits.height(), bits.width());
    Ok(Matrix { height, width, entries: Entries::Bits(bits), modulus: Some(Int::TWO), notes: Vec::new() })
}

fn image(bytes: &[u8], comment: Comment) -> Result<BitMatrix, Problem> {
    let no_size = || {
        Diagnostic::nowhere("this PBM image has no size")
            .hint("after `P1` or `P4` come its width and its height")
    };
    let (width, height, mut rest) = header(bytes, comment).ok_or_else(no_size)?;
    require_size(height, width, 0)?;
    let wrong_length = |found: usize, wanted: usize, unit: &str| {
        let problem = Diagnostic::nowhere(format!(
            "a PBM image {width} wide and {height} high has {wanted} {unit}, but this has {found}"
        ));
        problem.hint("it may have been cut short, or changed by being copied as text")
    };
    let several =
        || Diagnostic::nowhere("this PBM file holds several images").hint("save each in a file of its own");
    if bytes.starts_with(b"P4") {
        let wanted = width.div_ceil(8).saturating_mul(height);
        // After a Windows line break, one byte too many is that break's second half.
        let may_end_in_a_break = bytes[bytes.len() - rest.len() - 1] != b'\r';
        return match rest.get(wanted..) {
            Some([]) => Ok(from_packed(rest, height, width)),
            Some(b"\n") if may_end_in_a_break => Ok(from_packed(rest, height, width)),
            Some(further) if header(further.trim_ascii_start(), comment).is_some() => Err(several()),
            _ => Err(wrong_length(rest.len(), wanted, "bytes of pixels")),
        };
    }
    let (mut pixels, wanted, mut is_after_a_space) = (Vec::new(), width.saturating_mul(height), true);
    while let Some(byte) = next_byte(&mut rest, Comment::LineBreak) {
        match byte {
            b'0' | b'1' => pixels.push(byte == b'1'),
            _ if is_space(byte) => {}
            b'P' if matches!(rest, [b'1' | b'4', after, ..] if is_space(*after)) => return Err(several()),
            // Any text may follow the pixels after a space.
            _ if pixels.len() == wanted && is_after_a_space && !byte.is_ascii_digit() => break,
            _ => {
                return Err(Diagnostic::nowhere(format!("pixel {} is neither 0 nor 1", pixels.len() + 1))
                    .hint("for other numbers, save a table"));
            }
        }
        is_after_a_space = is_space(byte);
    }
    if pixels.len() != wanted {
        return Err(wrong_length(pixels.len(), wanted, "pixels"));
    }
    Ok(from_plain(&pixels, height, width))
}

/// In P4 a row fills whole bytes, each with its leftmost pixel in the highest bit.
fn from_packed(pixels: &[u8], height: usize, width: usize) -> BitMatrix {
    let (mut bits, stride) = (BitMatrix::zeros(height, width), width.div_ceil(8));
    for row in 0..height {
        let (words, (whole, rest)) = (bits.row_mut(row), pixels[row * stride..][..stride].as_chunks());
        for (word, bytes) in words.iter_mut().zip(whole) {
            *word = u64::from_be_bytes(*bytes).reverse_bits();
        }
        if let Some(last) = words.last_mut() {
            for (index, byte) in rest.iter().enumerate() {
                *last |= u64::from(byte.reverse_bits()) << (8 * index);
            }
            // The bits that fill the last byte may be anything.
            *last &= u64::MAX >> (width.next_multiple_of(64) - width);
        }
    }
    bits
}

fn from_plain(pixels: &[bool], height: usize, width: usize) -> BitMatrix {
    let mut bits = BitMatrix::zeros(height, width);
    for row in 0..height {
        for (word, pixels) in bits.row_mut(row).iter_mut().zip(pixels[row * width..][..width].chunks(64)) {
            *word = pixels.iter().rfold(0, |word, pixel| word << 1 | u64::from(*pixel));
        }
    }
    bits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_forms_put_each_pixel_in_its_column_and_ignore_the_filling() {
        for width in [1_usize, 7, 8, 9, 63, 64, 65, 128, 139] {
            let is_black = |row: usize, column: usize| column >= width || (row + column * column) % 7 < 3;
            let [mut plain, mut packed] = [1, 4].map(|form| format!("P{form}\n{width} 70\n").into_bytes());
            for row in 0..70 {
                let pixels =
                    |start, count| (start..start + count).map(|column| u8::from(is_black(row, column)));
                plain.extend(pixels(0, width).map(|pixel| b'0' + pixel));
                let byte = |start| pixels(start, 8).fold(0, |byte, pixel| byte << 1 | pixel);
                packed.extend((0..width).step_by(8).map(byte));
            }
            for file in [plain, packed] {
                let bits = image(&file, Comment::Nothing).unwrap();
                assert!((0..70).all(|row| bits.ones(row).eq((0..width).filter(|at| is_black(row, *at)))));
            }
        }
    }
}
