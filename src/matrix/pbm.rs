//! Portable bitmaps, binary (P4) and plain (P1). A black pixel is 1.

use super::{Entries, Matrix, require_size};
use crate::algebra::binary::BitMatrix;
use crate::base::diagnostic::{Diagnostic, Problem};

/// Also true of grey and coloured images, so that they are refused by name. A table may begin with a
/// heading or a row's name such as `P1`, so the size must follow, and no row `P2`.
pub fn is_pbm(bytes: &[u8]) -> bool {
    let has_named_rows = || {
        bytes.starts_with(b"P1")
            && bytes.split(|byte| *byte == b'\n').skip(1).any(|line| line.starts_with(b"P2"))
    };
    matches!(bytes, [b'P', b'2'..=b'6', b'\n' | b'\r', ..]) || (header(bytes).is_some() && !has_named_rows())
}

fn skip_space(mut rest: &[u8]) -> &[u8] {
    loop {
        rest = rest.trim_ascii_start();
        if !rest.starts_with(b"#") {
            return rest;
        }
        rest = &rest[rest.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(rest.len())..];
    }
}

/// The width, the height, and what follows them.
fn header(bytes: &[u8]) -> Option<(usize, usize, &[u8])> {
    let mut rest = bytes
        .strip_prefix(b"P4")
        .or(bytes.strip_prefix(b"P1"))
        .filter(|rest| !rest.first().is_some_and(u8::is_ascii_digit))?;
    let mut number = || {
        let text = skip_space(rest);
        let (digits, after) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
        rest = after;
        str::from_utf8(digits)
            .ok()
            .filter(|digits| !digits.is_empty())
            .map(|digits| digits.parse().unwrap_or(usize::MAX))
    };
    Some((number()?, number()?, rest))
}

pub fn read_pbm(bytes: &[u8]) -> Result<Matrix, Problem> {
    if !matches!(bytes, [b'P', b'1' | b'4', ..]) {
        return Err(Diagnostic::nowhere("this is a grey or coloured image (PGM or PPM)")
            .hint("save it in black and white, as PBM, or save its numbers as a table"));
    }
    let no_size =
        || Diagnostic::nowhere("this PBM image has no size").hint("after `P4` come its width and its height");
    let (width, height, rest) = header(bytes).ok_or_else(no_size)?;
    require_size(height, width, 0)?;
    let wrong_length = |found: usize, wanted: usize, unit: &str| {
        let problem = Diagnostic::nowhere(format!(
            "a PBM image {width} wide and {height} high has {wanted} {unit}, but this has {found}"
        ));
        problem.hint("it may have been cut short, or changed by being copied as text")
    };
    let bits = if bytes.starts_with(b"P4") {
        let (pixels, stride) = (rest.get(1..).unwrap_or_default(), width.div_ceil(8));
        let wanted = stride.saturating_mul(height);
        if pixels.len() != wanted && (pixels.get(wanted..) != Some(b"\n") || rest.starts_with(b"\r")) {
            return Err(wrong_length(pixels.len(), wanted, "bytes of pixels"));
        }
        from_packed(pixels, height, width)
    } else {
        let (mut pixels, mut rest) = (Vec::new(), skip_space(rest));
        while let [digit, after @ ..] = rest {
            if !b"01".contains(digit) {
                return Err(Diagnostic::nowhere(format!("pixel {} is neither 0 nor 1", pixels.len() + 1))
                    .hint("for other numbers, save a table"));
            }
            pixels.push(*digit == b'1');
            rest = skip_space(after);
        }
        if pixels.len() != width.saturating_mul(height) {
            return Err(wrong_length(pixels.len(), width.saturating_mul(height), "pixels"));
        }
        from_plain(&pixels, height, width)
    };
    Ok(Matrix { height, width, entries: Entries::Bits(bits), notes: Vec::new() })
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
                let Entries::Bits(bits) = read_pbm(&file).unwrap().entries else { panic!("not bits") };
                assert!((0..70).all(|row| bits.ones(row).eq((0..width).filter(|at| is_black(row, *at)))));
            }
        }
    }
}
