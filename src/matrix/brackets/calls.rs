//! The names that may stand in a pasted matrix. Any other could change it, as `transpose` does, and is refused.

use itertools::Itertools;

use super::list::List;
use super::tokens::{Kind, Token};
use super::{Parser, Value};
use crate::base::budget::Budget;
use crate::base::diagnostic::Diagnostic;
use crate::base::int::Int;
use crate::base::primes::is_prime;
use crate::base::text::excerpt;
use crate::matrix::choices::Read;
use crate::matrix::{Reading, require_size};

/// GAP's `Z(p)` is tabulated up to here.
const LARGEST_FIELD: usize = 65_536;

/// Arguments that say how the entries are stored, and not what they are.
const STORAGE: [&str; 3] = ["dtype", "sparse", "immutable"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    /// Holds the entries, perhaps after a ring and sizes.
    Holder,
    /// Takes a ring and sizes, and is then applied to the entries.
    Space,
    /// The integers, or with an argument the integers modulo it.
    Ring,
    Field,
    /// `Mod(1, 2)`
    Residue,
    /// `One(GF(2))`
    One,
    Truth(i64),
}

/// Such as `int` or `np.float64`.
fn is_type(name: &str) -> bool {
    let bare = name
        .rsplit('.')
        .next()
        .unwrap_or_default()
        .trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
    ["int", "uint", "float", "bool"].contains(&bare)
}

fn meaning(name: &str) -> Option<Meaning> {
    let name = name.rsplit(['.', '\\']).next()?.to_lowercase();
    Some(match name.trim_end_matches(|c: char| c.is_ascii_digit()) {
        "array" | "asarray" | "tensor" | "matrix" | "mat" | "vector" | "immutablematrix" | "matrixform"
        | "sym" | "pmatrix" | "int" | "uint" | "float" => Meaning::Holder,
        "matrixspace" | "rmatrixspace" | "kmatrixspace" | "matrixalgebra" | "matrixring" => Meaning::Space,
        _ => match name.as_str() {
            "z" | "zz" | "q" | "qq" | "integers" | "integerring" | "rationals" | "rationalfield" | "zmod"
            | "zmodnz" | "integermodring" | "residueclassring" => Meaning::Ring,
            "gf" | "finitefield" | "galoisfield" => Meaning::Field,
            "mod" | "zmodnzobj" => Meaning::Residue,
            "one" => Meaning::One,
            "true" => Meaning::Truth(1),
            "false" => Meaning::Truth(0),
            _ => return None,
        },
    })
}

impl<'t> Parser<'_, 't> {
    pub(super) fn call(&mut self, name: Token<'t>) -> Read<Value<'t>> {
        let is_called = matches!(self.tokens.peek().kind, Kind::Open(_));
        let is_round = self.tokens.peek().kind == Kind::Open('(');
        self.note_type(name);
        let meaning = match meaning(name.text) {
            None if !is_called => return Ok(Value::Unknown(name)),
            meaning => meaning.ok_or_else(|| self.unexpected(name))?,
        };
        let mut arguments = if is_called { self.arguments()? } else { Vec::new() };
        if meaning == Meaning::Space {
            let next = self.tokens.next();
            let first = if next.kind == Kind::Sign('!') { self.tokens.next() } else { next };
            arguments.push(self.value(first)?);
        }
        let number = |value: Int, is_residue| Ok(Value::Number { value, written: name.text, is_residue });
        if let (Meaning::Residue, [Value::List(_), Value::Number { value, .. }]) = (meaning, &arguments[..])
            && is_round
            && name.text == "Mod"
        {
            // That is PARI's. In Mathematica and MATLAB it only reduces the entries.
            return self.work_modulo(value, false, name).map(|()| arguments.remove(0));
        }
        match (meaning, &arguments[..]) {
            (Meaning::Truth(value), []) => number(value.into(), false),
            (Meaning::Ring, []) => Ok(Value::Ring),
            (Meaning::Ring, [Value::Number { value, .. }]) if name.text == "Z" => {
                self.work_modulo(value, true, name)?;
                number(self.power_of_root(value, name)?, true)
            }
            (Meaning::Ring | Meaning::Field, [Value::Number { value, .. }]) => {
                self.work_modulo(value, meaning == Meaning::Field, name).map(|()| Value::Ring)
            }
            (Meaning::Residue, [Value::Number { value, .. }, Value::Number { value: modulus, .. }]) => {
                self.work_modulo(modulus, false, name)?;
                number(value.clone(), true)
            }
            (Meaning::One, [Value::Ring]) => number(Int::ONE, true),
            (Meaning::Holder, [Value::Number { value, .. }]) if name.text.ends_with(char::is_numeric) => {
                number(value.clone(), false)
            }
            (Meaning::Holder | Meaning::Space, _) => self.held(name, arguments).map(Value::List),
            _ => Err(self.unexpected(name).into()),
        }
    }

    fn note_type(&mut self, token: Token<'t>) {
        if is_type(token.text) && (token.text.contains("bool") || token.text.contains("uint")) {
            self.narrow_type = Some(token);
        }
    }

    fn arguments(&mut self) -> Read<Vec<Value<'t>>> {
        let open = self.tokens.next();
        if open.kind != Kind::Open('(') && open.kind != Kind::Open('[') {
            return Ok(vec![self.value(open)?]);
        }
        let (mut arguments, mut is_skipping) = (Vec::new(), false);
        loop {
            let token = self.tokens.next();
            match token.kind {
                Kind::Close(bracket) if Kind::Open(bracket) == open.kind => return Ok(arguments),
                Kind::End => return Err(self.unclosed(open).into()),
                Kind::Comma => is_skipping = false,
                Kind::EndOfLine => {}
                Kind::Name | Kind::Sign(_) if is_skipping => self.note_type(token),
                Kind::Name if is_type(token.text) && !matches!(self.tokens.peek().kind, Kind::Open(_)) => {
                    self.note_type(token)
                }
                // As in `np.matrix("1 0; 0 1")`.
                Kind::Sign('"' | '\'') if arguments.is_empty() => {
                    arguments.push(Value::List(self.list(token)?))
                }
                Kind::Name if STORAGE.contains(&token.text) => is_skipping = true,
                Kind::Name if self.tokens.peek().kind == Kind::Sign('=') => {
                    return Err(self.unexpected(token).into());
                }
                _ => arguments.push(self.value(token)?),
            }
            require_size(arguments.len(), 0, 0)?;
        }
    }

    /// A ring, up to two sizes, and the entries; only the last are needed.
    fn held(&mut self, name: Token<'t>, arguments: Vec<Value<'t>>) -> Read<List> {
        let mut arguments = arguments.into_iter().peekable();
        let ring = arguments.next_if(|value| matches!(value, Value::Ring | Value::Unknown(_)));
        let size =
            |value: &Value<'_>| if let Value::Number { value, .. } = value { value.to_usize() } else { None };
        let sizes = arguments
            .peeking_take_while(|value| size(value).is_some())
            .filter_map(|value| size(&value))
            .collect_vec();
        let list = |value| match value {
            Value::List(list) => Ok(list),
            Value::Unknown(token) => Err(self.unexpected(token)),
            _ => Err(self.unexpected(name)),
        };
        let list = match arguments.map(list).collect::<Result<Vec<List>, _>>()? {
            lists if lists.is_empty() || sizes.len() > 2 => return Err(self.unexpected(name).into()),
            mut lists if lists.len() == 1 => lists.remove(0),
            lists => List::of_rows(
                lists.into_iter().map(List::into_row).collect::<Result<Vec<_>, _>>()?,
                self.span(name),
            ),
        };
        let refuse =
            |token, message: &str, hint| Err(Diagnostic::at(self.span(token), message).hint(hint).into());
        match ring {
            Some(Value::Unknown(token))
                if self.choices.modulus.is_none() || (!list.has_rows && sizes.len() < 2) =>
            {
                let message = format!("it is not known what `{}` stands for", excerpt(token.text));
                return refuse(
                    token,
                    &message,
                    "write the ring out, as `ZZ` or `GF(2)`, or give --mod; write both sizes as numbers",
                );
            }
            None if name.text.ends_with("Matrix")
                && sizes.is_empty()
                && !list.has_rows
                && list.count() > 1 =>
            {
                let message = "this flat list is a row in some programs and a column in others";
                return refuse(name, message, "put each row in brackets of its own");
            }
            _ => {}
        }
        let size = match sizes[..] {
            [height, width] => [Some(height), Some(width)],
            // Magma has no `matrix` in small letters.
            [size]
                if list.has_rows || name.text == "matrix" || size.checked_mul(size) == Some(list.count()) =>
            {
                [Some(size), None]
            }
            [size] => {
                let doubt = "a single size counts the rows in Sage, but the columns in Magma";
                match self.choices.choose(
                    self.span(name),
                    doubt,
                    [Reading::SizeIsRows, Reading::SizeIsColumns],
                )? {
                    Reading::SizeIsRows => [Some(size), None],
                    _ => [None, Some(size)],
                }
            }
            _ => return Ok(list),
        };
        list.shaped(size, self.choices)
    }

    fn work_modulo(&mut self, modulus: &Int, is_field: bool, name: Token<'t>) -> Read<()> {
        let is_prime =
            || modulus.to_i64().is_some() && is_prime(modulus, &Budget::of_steps(u64::MAX)) == Ok(true);
        let (message, hint) = match &self.modulus {
            Some(known) if known == modulus => return Ok(()),
            Some(_) => ("this modulus differs from the one before", "give all entries one modulus"),
            None if is_field && !is_prime() => (
                "only a field of prime order below 2^63 can be used",
                "a larger field is not the integers modulo its order",
            ),
            None if !modulus.is_positive() => ("a modulus must be at least 1", "write `ZZ` for the integers"),
            None => {
                self.modulus = Some(modulus.clone());
                return Ok(());
            }
        };
        Err(Diagnostic::at(self.span(name), message).hint(hint).into())
    }

    /// GAP's `Z(p)` is the least primitive root modulo p. An exponent may follow it.
    fn power_of_root(&mut self, prime: &Int, name: Token<'t>) -> Read<Int> {
        let prime =
            prime.to_usize().filter(|prime| *prime <= LARGEST_FIELD).ok_or_else(|| self.unexpected(name))?;
        if self.powers_of_root.is_empty() {
            let powers = |root: usize| {
                std::iter::successors(Some(1), move |power| {
                    Some(power * root % prime).filter(|next| *next != 1)
                })
            };
            self.powers_of_root = (1..prime)
                .map(|root| powers(root).collect_vec())
                .find(|cycle| cycle.len() == prime - 1)
                .unwrap_or_default();
        }
        let mut exponent = 1;
        if self.tokens.peek().kind == Kind::Sign('^') {
            let [_, token] = [(); 2].map(|()| self.tokens.next());
            exponent = token.text.parse().map_err(|_| self.unexpected(token))?;
        }
        Ok(self.powers_of_root[exponent % (prime - 1)].into())
    }
}
