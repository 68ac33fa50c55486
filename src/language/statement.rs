//! Divides the tokens into statements, and reads each into its place in the rules.

use itertools::Itertools;

use super::cursor::{Cursor, Parsed};
use super::lexer::{Kind, Token};
use super::syntax::{
    Board, Circle, Expr, Form, Octal, Parameter, ParameterSet, Play, Question, Rules, Shape, Size, Track,
    Values,
};
use super::words;
use crate::base::diagnostic::{Diagnostic, Span};

const MOST_PARAMETERS: usize = 1000;

const REPEATABLE: [&str; 6] = ["let", "track", "move", "tile", "ask", "claim"];

fn keyword(token: &Token) -> Option<&'static str> {
    let Kind::Word(word) = &token.kind else { return None };
    words::STATEMENTS.into_iter().find(|keyword| token.starts_line && keyword == word)
}

pub fn read_all(source: &str, tokens: &[Token]) -> Parsed<Rules> {
    if tokens.is_empty() {
        return Err(Diagnostic::nowhere("the puzzle is empty").hint("`invarium examples hexagon` prints one"));
    }
    let mut rules = Rules::default();
    let mut seen: Vec<(&str, Span)> = Vec::new();
    for statement in tokens.chunk_by(|_, next| keyword(next).is_none()) {
        let mut cursor = Cursor::new(source, statement);
        let Some(keyword) = keyword(&statement[0]) else {
            let problem = Diagnostic::at(
                cursor.span(),
                format!("`{}` begins no statement", cursor.quote(cursor.span())),
            );
            let hint = if cursor.is(1, "=") {
                format!("did you mean `let {} = …`?", cursor.quote(cursor.span()))
            } else {
                format!("a statement begins with {}; a comment with `#`", words::STATEMENTS.iter().join(", "))
            };
            return Err(problem.suggest(cursor.span().text(source), words::STATEMENTS, hint));
        };
        let start = cursor.advance();
        if let Some((_, earlier)) = seen.iter().find(|entry| entry.0 == keyword) {
            return Err(Diagnostic::at(start, format!("a puzzle has only one `{keyword}`")).hint(format!(
                "there is another on line {}: join them, or remove one",
                earlier.line(source)
            )));
        }
        if !REPEATABLE.contains(&keyword) {
            seen.push((keyword, start));
        }
        cursor.statement(keyword, start, &mut rules)?;
        cursor.finish()?;
    }
    Ok(rules)
}

impl Cursor<'_> {
    fn statement(&mut self, keyword: &str, start: Span, rules: &mut Rules) -> Parsed<()> {
        match keyword {
            "title" => rules.title = Some(self.prose(keyword)?),
            "story" => rules.story = Some(self.prose(keyword)?),
            "let" if rules.parameters.len() == MOST_PARAMETERS => {
                let message = format!("there are more than {MOST_PARAMETERS} parameters, the limit");
                return Err(Diagnostic::at(start, message).hint("write the numbers where they are used"));
            }
            "let" => {
                let name = self.name("a name")?;
                self.expect("=", "write a parameter like `let n = 5`")?;
                rules.parameters.push(Parameter {
                    name,
                    value: self.expression()?,
                    uses: ParameterSet::new(),
                });
            }
            "board" => rules.board = Some(self.board(start, &rules.parameters)?),
            "track" => {
                let names = self.list(|cursor| cursor.name("a name"))?;
                self.expect("as", "say what values they take, as in `track red, green as counts`")?;
                let values = self.values()?;
                if matches!(values, Values::Squares) {
                    return Err(Diagnostic::at(self.since(start), "only a board can be of `squares`")
                        .hint("track numbers as `counts`, `integers`, `mod 3` or a range like `0..9`"));
                }
                rules.tracks.extend(names.into_iter().map(|name| Track { name, values: values.clone() }));
            }
            "move" | "tile" => rules.moves.push(self.move_rule(start, keyword == "tile")?),
            "start" => rules.start = Some(self.position(start)?),
            "goal" => rules.goal = Some(self.goal(start)?),
            "play" => rules.play = Some(self.play()?),
            "heaps" => rules.heaps = Some(self.number_list()?),
            "octal" => rules.octal = Some(self.octal(start)?),
            "circle" => rules.circle = Some(self.circle(start)?),
            _ => rules.questions.push(self.question(start, keyword == "claim")?),
        }
        Ok(())
    }

    fn prose(&mut self, keyword: &str) -> Parsed<String> {
        self.eat(":");
        self.text().ok_or_else(|| self.expected("a string", &format!("put it in quotes: `{keyword} \"…\"`")))
    }

    fn board(&mut self, start: Span, parameters: &[Parameter]) -> Parsed<Board> {
        let shape = if self.eat("drawn") { None } else { Some(self.shape(parameters)?) };
        let without = if self.eat("without") { self.list(Self::operand)? } else { Vec::new() };
        self.expect("of", "say what the cells hold, as in `board grid 5 x 5 of lamps`")?;
        let values = self.values()?;
        let shape = match shape {
            Some(shape) => shape,
            None => {
                self.eat(":");
                Shape::Drawn(self.picture()?)
            }
        };
        Ok(Board { shape, without, values, span: self.since(start) })
    }

    fn shape(&mut self, parameters: &[Parameter]) -> Parsed<Shape> {
        let word =
            ["row", "ring", "grid", "torus", "triangle", "graph"].into_iter().find(|word| self.eat(word));
        match word {
            Some("row" | "ring") => Ok(Shape::Box { sizes: vec![self.size()?], wraps: word == Some("ring") }),
            Some("grid" | "torus") => Ok(Shape::Box { sizes: self.two_sizes(parameters)?, wraps: word == Some("torus") }),
            Some("triangle") => Ok(Shape::Triangle(self.sum()?)),
            Some(_) => {
                let count = self.sum()?;
                Ok(Shape::Graph(count, if self.eat("with") { self.list(Self::edge)? } else { Vec::new() }))
            }
            None => Err(self.expected(
                "a shape",
                "write `row 5`, `ring 6`, `grid 4 x 4`, `torus 4 x 4`, `triangle 5`, `graph 3 with 1-2` or `drawn`",
            )),
        }
    }

    fn two_sizes(&mut self, parameters: &[Parameter]) -> Parsed<Vec<Size>> {
        let is_parameter = |key: &str| parameters.iter().any(|parameter| parameter.name.key == key);
        let written = self.span().text(self.source);
        if matches!(self.peek(), Kind::Word(word) if !is_parameter(word))
            && let Some((cut, _)) = written
                .match_indices(['x', 'X'])
                .take(8)
                .find(|(cut, _)| is_parameter(&words::fold(&written[..*cut])))
        {
            self.split_word(cut)?;
        }
        self.cross_separates = true;
        let rows = self.size()?;
        self.cross_separates = false;
        // The Cyrillic letter is what a Russian keyboard offers for the cross.
        let written = self.span().text(self.source);
        let after_by =
            written.strip_prefix("by").filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        if let Some(rest) = written.strip_prefix(['x', 'X', 'х', 'Х']).or(after_by)
            && !rest.is_empty()
        {
            self.split_word(written.len() - rest.len())?;
        }
        if !["x", "by", "×", "х"].into_iter().any(|cross| self.eat(cross)) {
            return Err(
                self.expected("`x` and the number of columns", "give rows, then columns, as in `grid 4 x 5`")
            );
        }
        Ok(vec![rows, self.size()?])
    }

    fn size(&mut self) -> Parsed<Size> {
        let bound = self.sum()?;
        Ok(if self.eat("..") {
            Size { first: Some(bound), last: self.sum()? }
        } else {
            Size { first: None, last: bound }
        })
    }

    fn edge(&mut self) -> Parsed<[Expr; 2]> {
        let from = self.operand()?;
        self.expect("-", "write the edges like `1-2, 2-3`")?;
        Ok([from, self.operand()?])
    }

    fn values(&mut self) -> Parsed<Values> {
        match words::KINDS_OF_VALUE.into_iter().find(|word| self.eat(word)) {
            Some("lamps") => return Ok(Values::Lamps),
            Some("signs") => return Ok(Values::Signs),
            Some("integers") => return Ok(Values::Integers),
            Some("pegs") => return Ok(Values::Pegs),
            Some("counts") => return Ok(Values::Counts),
            Some("squares") => return Ok(Values::Squares),
            Some(_) => return Ok(Values::Mod(self.sum()?)),
            None => {}
        }
        let hint =
            "write `lamps`, `signs`, `mod 3`, `integers`, `counts`, `pegs`, `squares` or a range like `0..9`";
        let unknown = self.expected("a kind of value", hint);
        if *self.peek() == Kind::End {
            return Err(unknown);
        }
        let least = self.sum()?;
        if !self.eat("..") {
            return Err(unknown);
        }
        let is_open = *self.peek() == Kind::End || self.is(0, ":");
        Ok(Values::Between(least, if is_open { None } else { Some(self.sum()?) }))
    }

    fn play(&mut self) -> Parsed<Play> {
        let rules = [
            ("last move wins", Play::LastMoveWins),
            ("last move loses", Play::LastMoveLoses),
            ("goal wins", Play::GoalWins),
        ];
        let play = rules.into_iter().find(|entry| self.eat(entry.0)).map(|entry| entry.1);
        play.ok_or_else(|| {
            self.expected("who wins", "write `last move wins`, `last move loses` or `goal wins`")
        })
    }

    fn octal(&mut self, start: Span) -> Parsed<Octal> {
        let hint = "an octal code looks like `0.77`: 0 or 4, a point, and digits from 0 to 7";
        if *self.peek() != Kind::Decimal {
            return Err(self.expected("an octal code", hint));
        }
        let span = self.advance();
        let (whole, fraction) = span.text(self.source).split_once('.').unwrap_or_default();
        if !["", "0", "4"].contains(&whole) || fraction.contains(['8', '9']) {
            return Err(Diagnostic::at(span, "this is not an octal code").hint(hint));
        }
        let first = if whole == "4" { 4 } else { 0 };
        let digits = [first].into_iter().chain(fraction.bytes().map(|digit| digit - b'0')).collect();
        Ok(Octal { digits, span: self.since(start) })
    }

    fn circle(&mut self, start: Span) -> Parsed<Circle> {
        let hint = "write it like `circle 41 remove every 3 counting from 1`, or `… starting with 1`";
        let seats = self.size()?;
        self.expect("remove every", hint)?;
        let step = self.sum()?;
        let first_leaves = self.eat("starting with");
        if !first_leaves {
            self.expect("counting from", hint)?;
        }
        Ok(Circle { seats, step, first: self.sum()?, first_leaves, span: self.since(start) })
    }

    fn question(&mut self, start: Span, is_claim: bool) -> Parsed<Question> {
        self.eat(":");
        // `which` and `for` are free words: they open a form only before a binder.
        let has_binders =
            matches!(self.ahead(1), Kind::Word(word) if !words::OPERATORS.contains(&word.as_str()));
        let opening = ["which", "for"].into_iter().find(|word| has_binders && self.eat(word));
        let form = match (is_claim, opening) {
            (true, Some("which")) => {
                return Err(Diagnostic::at(self.since(start), "a claim cannot ask which")
                    .hint("write `ask which …: CONDITION` or `claim for …: CONDITION`"));
            }
            (true, _) => Form::Claim,
            (false, Some("which")) => Form::Which,
            (false, Some(_)) => Form::Table,
            (false, None) if self.begins_binder(1) => {
                self.eat("which");
                self.eat("for");
                return Err(self.expected(
                    "`which` or `for`",
                    "write `ask which n in 1..9: …` or `ask for n in 1..9: …`",
                ));
            }
            (false, None) => Form::Ask,
        };
        let (mut binders, mut every_start) = (Vec::new(), false);
        if opening.is_some() {
            let at = self.span();
            every_start = self.eat("every start");
            if !every_start {
                binders = self.binders()?;
                every_start = self.eat(",");
                if every_start {
                    self.expect("every start", "after a comma comes another binder, like `k in 1..n`")?;
                }
            }
            if every_start && !is_claim {
                return Err(Diagnostic::at(self.since(at), "only a claim can run over every start")
                    .hint("write `claim for every start: …`, or `ask solvable starts`"));
            }
            self.expect(
                ":",
                "a colon ends the binders; state any restriction after it, with `and` or `implies`",
            )?;
        }
        Ok(Question { form, binders, every_start, body: self.expression()?, span: self.since(start) })
    }
}
