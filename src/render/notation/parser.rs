//! Reads the longest formula at each place in a sentence.

use super::tokens::{Kind, SUPERSCRIPTS, Token, tokens};
use super::{Atom, Span};

/// Brackets and exponents that are nested more deeply stay text. TeX allows 255 groups in all.
const DEEPEST: usize = 24;

const WORD_OPERATORS: [&str; 3] = ["mod", "div", "xor"];

/// Before one of these, "a", "A" and "I" are names and not English.
const AFTER_A_NAME: [&str; 12] =
    ["is", "and", "or", "in", "from", "to", "by", "on", "be", "has", "never", "modulo"];

/// What was read, and the place of the token after it.
type Read = Option<(Vec<Atom>, usize)>;

pub struct Parser<'t> {
    tokens: Vec<Token<'t>>,
    /// Brackets that are known to hold no formula. Trying them again would take exponential time.
    is_hopeless: Vec<bool>,
}

impl Parser<'_> {
    pub fn spans(sentence: &str) -> Vec<Span> {
        let tokens = tokens(sentence);
        let mut parser = Parser { is_hopeless: vec![false; tokens.len()], tokens };
        let (mut spans, mut at) = (Vec::new(), 0);
        while at < parser.tokens.len() {
            let formula = parser.expression(at, 0).filter(|(atoms, end)| parser.is_mathematics(atoms, *end));
            let token = &parser.tokens[at];
            spans.extend((!token.is_joined()).then(|| Span::Text(token.space.into())));
            let (span, end) = match (formula, &token.kind) {
                (Some((atoms, end)), _) => (Span::Math(atoms), end),
                (_, Kind::Infix(sign @ Atom::Relation(_))) => (Span::Math(vec![sign.clone()]), at + 1),
                _ => (Span::Text(token.text.into()), at + 1),
            };
            spans.extend((!token.text.is_empty()).then_some(span));
            at = end;
        }
        spans
    }

    /// A word, a number or an aside such as "(twice)" is only prose.
    fn is_mathematics(&self, atoms: &[Atom], end: usize) -> bool {
        let next = self.tokens.get(end).filter(|next| !next.is_joined());
        let before = end.checked_sub(2).map(|at| &self.tokens[at]);
        match atoms {
            [Atom::Letter('a' | 'A' | 'I')] => next.is_none_or(|next| AFTER_A_NAME.contains(&next.text)),
            [Atom::Letter(_)] => before.is_none_or(|before| before.text != "(") || self.text(end) != ")",
            [_] => matches!(atoms[0], Atom::Power { .. }),
            [Atom::Open('('), Atom::Letter(_) | Atom::Name(_) | Atom::Number(_), Atom::Close(_)] => false,
            _ => true,
        }
    }

    fn text(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    fn joined(&self, at: usize) -> Option<&Token<'_>> {
        self.tokens.get(at).filter(|token| token.is_joined())
    }

    fn expression(&mut self, at: usize, depth: usize) -> Read {
        let (mut atoms, mut at) = self.signed(at, depth)?;
        while let Some(infix) = self.infix(at, depth) {
            let Some((operand, end)) = self.signed(at + 1, depth) else { break };
            match infix {
                Atom::Dots => atoms.extend([Atom::Comma, Atom::Dots, Atom::Comma]),
                _ => atoms.push(infix),
            }
            atoms.extend(operand);
            at = end;
        }
        if let Some((modulus, end)) = self.modulus(at, depth) {
            for atom in &mut atoms {
                match atom {
                    Atom::Relation(sign @ '=') => *sign = '≡',
                    Atom::Relation(sign @ '≠') => *sign = '≢',
                    _ => {}
                }
            }
            atoms.extend([Atom::Space, Atom::Open('('), Atom::Name("mod".into()), Atom::Space]);
            atoms.extend(modulus.into_iter().chain([Atom::Close(')')]));
            at = end;
        }
        Some((atoms, at))
    }

    /// "(mod 3)"
    fn modulus(&mut self, at: usize, depth: usize) -> Read {
        if (self.text(at), self.text(at + 1)) != ("(", "mod") || self.is_hopeless[at] || depth > DEEPEST {
            return None;
        }
        let read = self.expression(at + 2, depth + 1).filter(|(_, end)| self.text(*end) == ")");
        self.is_hopeless[at] = read.is_none();
        read.map(|(atoms, end)| (atoms, end + 1))
    }

    fn infix(&self, at: usize, depth: usize) -> Option<Atom> {
        let [left, token, right] = self.tokens.get(at - 1..at + 2)? else { return None };
        let is_long = |token: &Token<'_>| token.kind == Kind::Word && token.letter().is_none();
        match &token.kind {
            Kind::Word if WORD_OPERATORS.contains(&token.text) => Some(Atom::WordOperator(token.text.into())),
            // "by −1" subtracts nothing.
            Kind::Infix(Atom::Operator('+' | '−' | '±')) if !token.is_joined() && right.is_joined() => {
                None
            }
            // Nor do "nim-sum" and "k-th".
            Kind::Infix(_) if depth == 0 && token.text == "-" && token.is_joined() && is_long(right) => None,
            Kind::Infix(_) if token.text == "/" && token.is_joined() && is_long(left) && is_long(right) => {
                None
            }
            Kind::Infix(atom) => Some(atom.clone()),
            _ => None,
        }
    }

    fn signed(&mut self, at: usize, depth: usize) -> Read {
        let token = self.tokens.get(at)?;
        let Kind::Infix(Atom::Operator(sign @ ('+' | '−' | '±'))) = token.kind else {
            return self.power(at, depth);
        };
        let follows_a_word =
            token.is_joined() && at > 0 && matches!(self.tokens[at - 1].kind, Kind::Word | Kind::Number);
        self.joined(at + 1).filter(|_| !follows_a_word)?;
        let (operand, end) = self.power(at + 1, depth)?;
        Some(([vec![Atom::Sign(sign)], operand].concat(), end))
    }

    fn power(&mut self, at: usize, depth: usize) -> Read {
        let (mut atoms, at) = self.operand(at, depth)?;
        let exponent = match self.tokens.get(at).map(|token| &token.kind) {
            Some(Kind::Caret) => self.signed(at + 1, depth + 1),
            Some(Kind::Superscript) => {
                let digit = |raised| (b'0'..).zip(SUPERSCRIPTS).find(|(_, own)| *own == raised);
                let digits = self.text(at).chars().filter_map(digit).map(|(digit, _)| char::from(digit));
                Some((vec![Atom::Number(digits.collect())], at + 1))
            }
            _ => None,
        };
        let Some((mut exponent, end)) = exponent else { return Some((atoms, at)) };
        if let [Atom::Open('('), inner @ .., Atom::Close(')')] = &exponent[..] {
            exponent = inner.to_vec();
        }
        // In "2m^3" the factor stays outside.
        let base = atoms.split_off(usize::from(matches!(atoms[..], [Atom::Number(_), _, ..])));
        atoms.push(Atom::Power { base, exponent });
        Some((atoms, end))
    }

    fn operand(&mut self, at: usize, depth: usize) -> Read {
        let token = self.tokens.get(at).filter(|_| depth <= DEEPEST)?;
        let next = self.joined(at + 1);
        let head = match (&token.kind, token.letter()) {
            (Kind::Open(open, _), _) => return self.group(at, depth, *open != '('),
            (Kind::Number, _) => Atom::Number(token.text.into()),
            (_, Some(letter)) => Atom::Letter(letter),
            (Kind::Word, _) if !WORD_OPERATORS.contains(&token.text) => Atom::Name(token.text.into()),
            _ => return None,
        };
        match (&head, next.map(|next| (&next.kind, next.letter()))) {
            (Atom::Number(_), Some((_, Some(letter)))) => Some((vec![head, Atom::Letter(letter)], at + 2)),
            (_, Some((Kind::Open('(', _), _))) => Some(match self.group(at + 1, depth, true) {
                Some((inside, end)) if head == Atom::Name("abs".into()) => {
                    ([&[Atom::Open('|')], &inside[1..inside.len() - 1], &[Atom::Close('|')]].concat(), end)
                }
                Some((inside, end)) => ([vec![head], inside].concat(), end),
                None => (vec![head], at + 1),
            }),
            _ => Some((vec![head], at + 1)),
        }
    }

    /// Formulas in brackets. With `allows_words`, as in "count(… for i in board)", they need no commas.
    fn group(&mut self, start: usize, depth: usize, allows_words: bool) -> Read {
        let Kind::Open(open, close) = self.tokens[start].kind else { return None };
        if std::mem::replace(&mut self.is_hopeless[start], true) {
            return None;
        }
        let (mut atoms, mut at) = (vec![Atom::Open(open)], start + 1);
        while !self.text(at).starts_with(close) {
            let (item, end) = match self.text(at) {
                "," => (vec![Atom::Comma], at + 1),
                "…" => (vec![Atom::Dots], at + 1),
                _ => self.expression(at, depth + 1)?,
            };
            if !matches!(atoms.last(), Some(Atom::Open(_) | Atom::Comma)) && item != [Atom::Comma] {
                atoms.push(allows_words.then_some(Atom::Space)?);
            }
            atoms.extend(item);
            at = end;
        }
        self.is_hopeless[start] = false;
        atoms.push(Atom::Close(close));
        Some((atoms, at + 1))
    }
}
