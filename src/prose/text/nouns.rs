//! Nouns with their number, and the words that a story may replace.

use super::{Slot, Text, say};
use crate::base::gather::Gather;
use crate::puzzle::{self, Look, Rules};

/// What holds things inside it, and what things stand at. They lie on anything else.
const CONTAINERS: &str = "bag barrel basket bin bottle bowl box bucket cage can cell chest city column compartment cup \
    drawer envelope field glass group heap hole house jar jug nest pile pit pocket pot room row sack sector slot stack \
    town urn vase village";
const POINTS: &str = "corner end node place point position station stop vertex";

/// A word of a template that `call` may replace.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct StoryWord {
    /// As the template has it, without an article.
    usual: String,
    has_article: bool,
    pub is_capital: bool,
}

/// A noun phrase in the singular and the plural. In a slot it is singular.
#[derive(Clone, Debug)]
pub struct Noun {
    pub one: Text,
    pub many: Text,
}

pub(super) fn capital(words: &str) -> String {
    let mut chars = words.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).gather()
}

fn article(noun: &str) -> &'static str {
    let noun = noun.to_lowercase();
    let begins = |beginnings: &[&str]| beginnings.iter().any(|beginning| noun.starts_with(beginning));
    let sounds_open = begins(&["a", "e", "i", "o", "u", "hour", "hono", "heir"])
        && !begins(&["uni", "use", "eu", "ewe", "one"]);
    if sounds_open { "an" } else { "a" }
}

/// As "you" and "the girls" do.
fn takes_a_plural_verb(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_plural = name.ends_with('s') && !name.ends_with("ss") && !name.ends_with("us");
    ["i", "you", "we", "they"].contains(&&*name)
        || name.contains(" and ")
        || (name.starts_with("the ") && is_plural)
}

impl StoryWord {
    pub fn written(words: &str) -> StoryWord {
        let usual = words.to_lowercase();
        let bare = usual.strip_prefix("a ");
        StoryWord {
            usual: bare.unwrap_or(&usual).into(),
            has_article: bare.is_some(),
            is_capital: usual != words,
        }
    }

    /// These words are never replaced. They mark a sentence that leaves something to the machine.
    pub fn is_of_the_machine(&self) -> bool {
        ["checker", "certificate", "exhaustive"].contains(&&*self.usual)
    }

    pub fn in_story(&self, rules: Option<&Rules>) -> String {
        let word = rules.and_then(|rules| self.replacement(rules)).unwrap_or(&self.usual);
        let words = match rules.and_then(|rules| self.about_a_player(rules.story.players.as_ref()?)) {
            Some(words) => words,
            None if self.has_article => format!("{} {word}", article(word)),
            None => word.into(),
        };
        if self.is_capital { capital(&words) } else { words }
    }

    /// A player's name, with the verb before or after it made to agree.
    fn about_a_player(&self, names: &[String; 2]) -> Option<String> {
        let mut players = ["the first player", "the second player"].into_iter().zip(names);
        let ((before, after), name) =
            players.find_map(|(usual, name)| Some((self.usual.split_once(usual)?, name)))?;
        let agreeing = |verb: &str| match verb.trim() {
            _ if !takes_a_plural_verb(name) => verb.to_owned(),
            "does" => verb.replace("does", "do"),
            "has" => verb.replace("has", "have"),
            _ => verb.trim_end_matches('s').into(),
        };
        Some(format!("{}{name}{}", agreeing(before), agreeing(after)))
    }

    fn replacement<'r>(&self, rules: &'r Rules) -> Option<&'r str> {
        let (story, singular) = (&rules.story, self.usual.trim_end_matches('s'));
        let is_a_box = rules.board().is_some_and(|board| board.shape.dimensions() == 3);
        let noun = match singular {
            "in" => {
                let last = story.cell.as_ref()?.one.rsplit(' ').next()?;
                let is_among = |words: &str| words.split(' ').any(|word| word.eq_ignore_ascii_case(last));
                return Some(if is_among(CONTAINERS) {
                    "in"
                } else if is_among(POINTS) {
                    "at"
                } else {
                    "on"
                });
            }
            _ if self.is_of_the_machine() => return None,
            "peg" | "counter" => &story.piece,

            "seat" if rules.board().is_some() || rules.heaps().is_some() => return None,
            "square" if story.cell.is_none() && is_a_box => {
                return Some(if singular == self.usual { "cube" } else { "cubes" });
            }
            "cell" if story.cell.is_none() => {
                let [one, many] = match rules.look() {
                    _ if rules.blackboard().is_some() => ["entry", "entries"],
                    Look::Lamps => ["lamp", "lamps"],
                    Look::Pegs => ["hole", "holes"],
                    Look::Squares if is_a_box => ["cube", "cubes"],
                    Look::Squares => ["square", "squares"],
                    Look::Signs | Look::Counts | Look::Numbers | Look::States(_) => return None,
                };
                return Some(if singular == self.usual { one } else { many });
            }
            _ if singular.contains("player") => return None,
            _ => &story.cell,
        };
        noun.as_ref().map(|noun| if singular == self.usual { &*noun.one } else { &*noun.many })
    }
}

impl Noun {
    /// After an adjective, unless that is empty.
    pub fn with(&self, adjective: impl Slot) -> Noun {
        let before =
            Some(adjective.text()).filter(|adjective| !adjective.is_empty()).map(|adjective| adjective + " ");
        Noun { one: say!("{}{}", before, self.one), many: say!("{}{}", before, self.many) }
    }
}

/// From a word such as "move", or one that the story may replace, such as `<heap>`.
impl From<&'static str> for Noun {
    fn from(one: &'static str) -> Noun {
        let many = match one.strip_prefix('<').and_then(|word| word.strip_suffix('>')) {
            Some(word) => Text::of(super::Span::Story(StoryWord::written(&format!("{word}s")))),
            None => Text::verbatim(puzzle::Noun::regular(one).many),
        };
        Noun { one: one.into(), many }
    }
}

impl From<&Noun> for Noun {
    fn from(noun: &Noun) -> Noun {
        noun.clone()
    }
}

impl Slot for Noun {
    fn text(&self) -> Text {
        self.one.clone()
    }
}
